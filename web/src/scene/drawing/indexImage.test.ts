import { expect, test } from "vitest";
import { indexImage } from "./indexImage.ts";

test.each([0, 1, 5, 1023, 1024, 1025, 5000])("%i symbols fit an image of 16 by 16", (count) => {
  const indices = Uint8Array.from({ length: count }, (_, at) => at % 251);
  const { data, rowBits, rows, skipBits } = indexImage(indices, 16);
  expect(Math.max(2 ** rowBits, rows)).toBeLessThanOrEqual(16);
  expect(data.length).toBe(4 * 2 ** rowBits * rows);
  expect(skipBits > 0).toBe(count > 1024);
  const nearest = indices.map((_, at) => indices[(at >> skipBits) << skipBits]);
  expect(indices.map((_, at) => data[at >> skipBits])).toEqual(nearest);
});
