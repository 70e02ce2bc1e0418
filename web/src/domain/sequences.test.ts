import { expect, test } from "vitest";
import { joinedPlaces, locate, placeRanges, rangePlaces, type Sequences } from "./sequences.ts";

const THREE: Sequences = {
  alphabet: "dna",
  unit: "character",
  ids: ["a", "b", "c"],
  starts: Int32Array.of(0, 10, 15, 35),
  circular: Uint8Array.of(0, 0, 1),
  descriptions: [],
  origins: [],
  codes: new Uint8Array(35),
  vocabulary: ["A"],
  features: [],
};

test.each([
  [0, 0, 1],
  [9, 0, 10],
  [10, 1, 1],
  [15, 2, 1],
  [34, 2, 20],
])("position %i is in record %i at number %i", (position, record, number) => {
  expect(locate(THREE, position)).toEqual({ record, number });
});

test("a range is cut where records meet", () => {
  expect(rangePlaces(THREE, { start: 8, end: 16 })).toEqual([
    { record: 0, start: 8, end: 10 },
    { record: 1, start: 0, end: 5 },
    { record: 2, start: 0, end: 1 },
  ]);
});

test("a place across an origin continues at its record's start", () => {
  expect(placeRanges(THREE, { record: 2, start: 18, end: 23 })).toEqual([
    { start: 33, end: 35 },
    { start: 15, end: 18 },
  ]);
});

test("a place wholly past an origin lies at its record's start", () => {
  expect(placeRanges(THREE, { record: 2, start: 21, end: 24 })).toEqual([{ start: 16, end: 19 }]);
});

test("places that overlap, or meet at the origin of a circle, are joined", () => {
  const all = { starts: Int32Array.of(0, 100, 200), circular: Uint8Array.of(1, 0) } as Sequences;
  const joined = (...rows: number[][]) => {
    const places = rows.map(([record, start, end]) => ({ record, start, end }));
    return joinedPlaces(all, places).map(({ record, start, end }) => [record, start, end].join());
  };
  expect(joined([0, 90, 100], [0, 40, 50], [0, 0, 5])).toEqual(["0,40,50", "0,90,105"]);
  expect(joined([1, 90, 100], [1, 0, 5])).toEqual(["1,0,5", "1,90,100"]);
  expect(joined([0, 10, 50], [1, 20, 30], [0, 20, 60])).toEqual(["0,10,60", "1,20,30"]);
  expect(joined([0, 0, 100])).toEqual(["0,0,100"]);
});
