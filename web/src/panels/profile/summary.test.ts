import { expect, test } from "vitest";
import { axisOf, binsOf, peakOf } from "./summary.ts";

const spiked = new Float32Array(100_000).fill(1).fill(500, 31_234, 31_235);

test("one spike among many values survives binning", () => {
  const bins = binsOf(spiked, { start: 0, end: spiked.length }, 200);
  expect(bins).toHaveLength(200);
  expect(bins.filter(({ high }) => high === 500).map(({ centre }) => centre)).toEqual([31_250]);
});

test("missing values are left out", () => {
  expect(
    binsOf(Float32Array.of(Number.NaN, Number.NaN, 2, Number.NaN), { start: 0, end: 4 }, 2),
  ).toEqual([{ centre: 3, low: 2, mean: 2, high: 2 }]);
});

test("the axis ignores a lone spike, and has a height even where all is zero", () => {
  expect(axisOf(spiked)).toEqual({ low: 0, high: 2 });
  expect(axisOf(new Float32Array(5))).toEqual({ low: 0, high: 1 });
});

test("a peak reaches to half its height, within its record", () => {
  const values = Float32Array.of(1, 0, 1, 1, 8, 9, 8, 1, 1);
  expect(peakOf(values, 1, [{ start: 0, end: 9 }])).toEqual({ start: 4, end: 7 });
  expect(
    peakOf(values, 1, [
      { start: 0, end: 6 },
      { start: 6, end: 9 },
    ]),
  ).toEqual({ start: 4, end: 6 });
  expect(peakOf(values, -1, [{ start: 0, end: 9 }])).toEqual({ start: 0, end: 4 });
});
