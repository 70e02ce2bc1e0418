import { expect, test } from "vitest";
import { coil, line, shapeOf } from "../testShapes.ts";
import type { Pixel, Shape, Vector } from "../types.ts";
import { Figure } from "./figure.ts";
import { aimed, FRONT_VIEW } from "./framing.ts";
import { Lens } from "./lens.ts";
import { pick } from "./picking.ts";

const lens = new Lens(aimed(FRONT_VIEW, [0, 0, 0], 40), { width: 800, height: 600 });
const pixelOf = (point: Vector) => lens.project(point) as Pixel;

function picker(shape: Shape, radius = 3) {
  const figure = new Figure(shape);
  return (at: Pixel) => pick(figure, figure.curves, lens, { at, radius, reach: 12 });
}

test("the symbol beside the pointer is picked, up to the reach and no farther", () => {
  const pickAt = picker(shapeOf({ at: line(), length: 21, samples: 2 }));
  const { x, y } = pixelOf([4, 0, 0]);
  expect(pickAt({ x, y: y + 11 })?.spot).toEqual({ record: 0, position: 14 });
  expect(pickAt({ x, y: y + 13 })).toBeNull();
});

test("where strands cross, the one in front is picked, whichever comes first", () => {
  const [back, front] = [line(0, -3), line(0.05, 3)].map((at) => ({ at, length: 21, samples: 50 }));
  expect(picker(shapeOf(back, front))(pixelOf([0, 0, 0]))?.spot.record).toBe(1);
  expect(picker(shapeOf(front, back))(pixelOf([0, 0, 0]))?.spot.record).toBe(0);
});

test("nothing behind the eye is picked", () => {
  expect(
    picker(shapeOf({ at: line(0, 60), length: 9, samples: 9 }))({ x: 400, y: 300 }),
  ).toBeNull();
});

test.each(["curves", "points"] as const)("among %s it agrees with trying every sample", (kind) => {
  const shape = shapeOf({ at: coil(23, 3), length: 1000, samples: 40_000 });
  const pickAt = picker({ ...shape, kind }, 0);
  const figure = new Figure(shape);
  const pixels = Array.from({ length: figure.count }, (_, sample) =>
    pixelOf(figure.pointAt(sample)),
  );
  for (let probe = 0; probe < 25; probe++) {
    const at = { x: 150 + 19.7 * probe, y: 240 + ((probe * 37) % 120) };
    const gapTo = ({ x, y }: Pixel) => Math.hypot(x - at.x, y - at.y);
    const nearest = pixels.reduce((least, pixel) => Math.min(least, gapTo(pixel)), 12);
    const picked = pickAt(at);
    expect(Math.abs((picked ? gapTo(pixelOf(picked.point)) : 12) - nearest)).toBeLessThan(0.2);
  }
});
