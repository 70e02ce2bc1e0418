import { expect, test } from "vitest";
import { coil, line, shapeOf } from "../testShapes.ts";
import type { CameraState, Pixel } from "../types.ts";
import { Figure } from "./figure.ts";
import { between, FRONT_VIEW, framing, framingOfPlaces, offsetOf } from "./framing.ts";
import { Lens, type Size } from "./lens.ts";

/** The share of the view that some samples reach across, in its tighter direction. */
function filled(figure: Figure, camera: CameraState, size: Size, from = 0, to = figure.count) {
  const lens = new Lens(camera, size);
  let most = 0;
  for (let sample = from; sample < to; sample++) {
    const { x, y } = lens.project(figure.pointAt(sample)) as Pixel;
    most = Math.max(most, Math.abs((2 * x) / size.width - 1), Math.abs((2 * y) / size.height - 1));
  }
  return most;
}

test.each([
  { width: 1200, height: 400 },
  { width: 360, height: 700 },
])("a shape fills a view of $width by $height", (size) => {
  for (const radius of [0.01, 3, 40]) {
    const figure = new Figure(shapeOf({ at: coil(5, radius), length: 9, samples: 500 }));
    expect(filled(figure, framing(figure, FRONT_VIEW, size), size)).toBeCloseTo(0.86);
  }
});

test("a range is framed from the present direction", () => {
  const size = { width: 800, height: 600 };
  const figure = new Figure(shapeOf({ at: line(), length: 10_000, samples: 10_000 }));
  const like: CameraState = { ...FRONT_VIEW, position: [0, 3, 4] };
  const place = { record: 0, start: 7000, end: 7400 };
  const camera = framingOfPlaces(figure, [place], like, size) as CameraState;
  expect(filled(figure, camera, size, place.start, place.end)).toBeCloseTo(0.56, 1);
  expect(offsetOf(camera).angleTo(offsetOf(like))).toBeCloseTo(0);
  expect(framingOfPlaces(figure, [], like, size)).toBeNull();
});

test("a flight zooms by ratio, even to the opposite side", () => {
  const halfway = between(FRONT_VIEW, { ...FRONT_VIEW, position: [0, 0, -100] }, 0.5);
  expect(offsetOf(halfway).length()).toBeCloseTo(10);
});
