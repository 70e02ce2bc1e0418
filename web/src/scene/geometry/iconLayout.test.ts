import { expect, test } from "vitest";
import { circle, type Drawn, line, shapeOf } from "../testShapes.ts";
import type { Place } from "../types.ts";
import { Figure } from "./figure.ts";
import { FRONT_VIEW, framing } from "./framing.ts";
import { highlightedSpans } from "./highlights.ts";
import { layOutIcons } from "./iconLayout.ts";
import { Lens } from "./lens.ts";

const SIZE = { width: 800, height: 600 };

function lettered(drawn: Omit<Drawn, "samples">, width = 16, selection: Place[] = []) {
  const figure = new Figure(shapeOf({ ...drawn, samples: 500 }));
  const lens = new Lens(framing(figure, FRONT_VIEW, SIZE), SIZE);
  const highlighted = highlightedSpans(figure, { selection, match: null, hits: [] }, new Set());
  const paths = [{ curve: figure.curves[0], samples: [0, 499] }];
  const lettering = { height: 16, textOf: () => "A", widthOf: () => width };
  return layOutIcons(figure, paths, highlighted, lens, lettering).filter(({ text }) => text);
}

test("with room, each symbol has one icon, on a line and on a circle", () => {
  for (const drawn of [{ at: line() }, { at: circle, closed: true }]) {
    const positions = lettered({ ...drawn, length: 21 }).map(({ spot }) => spot.position);
    expect(positions.toSorted((a, b) => a - b)).toEqual([...Array(21).keys()]);
  }
});

test.each([16, 70])("crowded icons %i pixels wide are thinned until they are clear", (width) => {
  const lefts = lettered({ at: line(), length: 130 }, width)
    .map(({ x }) => x)
    .sort((a, b) => a - b);
  const strides = lefts.slice(1).map((left, index) => left - lefts[index]);
  expect(Math.min(...strides)).toBeGreaterThan(width - 4);
  expect(Math.max(...strides)).toBeLessThan(2 * width + 10);
});

test("a selected symbol keeps its icon in a crowd", () => {
  for (const start of [60, 61, 62]) {
    const icons = lettered({ at: line(), length: 130 }, 16, [{ record: 0, start, end: start + 1 }]);
    expect(icons.find(({ highlight }) => highlight)?.spot.position).toBe(start);
  }
});

test("a curve with hardly a pixel for each symbol has none", () => {
  expect(lettered({ at: line(), length: 600 })).toEqual([]);
});
