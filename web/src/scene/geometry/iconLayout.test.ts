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

test.each([16, 70])("icons %i pixels wide never letter every other symbol", (width) => {
  for (let length = 5; length < 140; length += 3) {
    expect([0, length]).toContain(lettered({ at: line(), length }, width).length);
  }
  expect(lettered({ at: line(), length: 130 }, width)).toEqual([]);
});

test("where a curve crowds its symbols, that whole stretch goes without letters", () => {
  const slowing = (share: number) => line()(1 - (1 - share) ** 2);
  const positions = lettered({ at: slowing, length: 24 }).map(({ spot }) => spot.position);
  expect(positions.length).toBeGreaterThan(15);
  expect(positions.length).toBeLessThan(24);
  expect(positions.toSorted((a, b) => a - b)).toEqual([...positions.keys()]);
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
