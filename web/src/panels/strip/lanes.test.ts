import { expect, test } from "vitest";
import type { Feature } from "../../domain/sequences.ts";
import { layFeatures, MAX_LANES } from "./lanes.ts";

function feature(name: string, strand: 1 | -1, ...edges: [number, number][]): Feature {
  return { kind: "gene", name, strand, ranges: edges.map(([start, end]) => ({ start, end })) };
}

const laid = (...features: Feature[]) =>
  layFeatures(features).map(({ feature, start, end, lane }) => [feature.name, start, end, lane]);

test("overlapping features take the first free lane", () => {
  expect(
    laid(feature("c", 1, [30, 50]), feature("a", 1, [0, 30]), feature("b", 1, [20, 40])),
  ).toEqual([
    ["a", 0, 30, 0],
    ["b", 20, 40, 1],
    ["c", 30, 50, 0],
  ]);
});

test("a gene and its identical coding part are drawn once", () => {
  const gene = feature("a", 1, [0, 30]);
  expect(laid(gene, { ...gene, kind: "CDS" })).toHaveLength(1);
});

test("exons stay together on either strand, and an origin parts them", () => {
  expect(laid(feature("minus", -1, [60, 70], [10, 20]))).toEqual([["minus", 10, 70, 0]]);
  expect(laid(feature("round", 1, [90, 100], [0, 5]))).toEqual([
    ["round", 0, 5, 0],
    ["round", 90, 100, 0],
  ]);
});

test("a pile of features loses none and adds no lanes", () => {
  const pile = layFeatures(Array.from({ length: 9 }, (_, n) => feature(`${n}`, 1, [n, 50])));
  expect(pile).toHaveLength(9);
  expect(Math.max(...pile.map(({ lane }) => lane))).toBe(MAX_LANES - 1);
});
