import { expect, test } from "vitest";
import { coil, type Drawn, line, shapeOf } from "../testShapes.ts";
import { simplify } from "./chords.ts";
import { Figure } from "./figure.ts";
import { aimed, FRONT_VIEW } from "./framing.ts";
import { girthOf } from "./girth.ts";
import { Lens } from "./lens.ts";

function radiusOf(at: Drawn["at"], distance: number): number {
  const figure = new Figure(shapeOf({ at, length: 100, samples: 20_000 }));
  const lens = new Lens(aimed(FRONT_VIEW, [0, 0, 0], distance), { width: 800, height: 600 });
  const paths = simplify(figure, figure.wholeSpans(new Set()), lens, {
    tolerance: 1,
    budget: 4000,
  });
  return girthOf(figure, paths, lens).radius;
}

test("a plain curve is a stout tube, from near and from far", () => {
  expect(radiusOf(line(), 40)).toBeGreaterThan(5);
  expect(radiusOf(line(), 400)).toBe(radiusOf(line(), 40));
});

test("a tight coil is a thread that stays visible, and thickens on the way in", () => {
  expect(radiusOf(coil(300, 0.5), 40)).toBe(1);
  expect(radiusOf(coil(300, 0.5), 2)).toBeGreaterThan(3);
});

test("a curve that is out of sight still has a radius", () => {
  expect(radiusOf(line(1000), 40)).toBeGreaterThan(0);
});
