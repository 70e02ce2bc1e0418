import { expect, test } from "vitest";
import { readNumber } from "./numbers.ts";

test.each([
  ["0,08", false, 0.08],
  ["0,005", false, 0.005],
  [" ,5", false, 0.5],
  ["1.500", false, 1.5],
  ["1e-5", false, 0.00001],
  ["\u22122,5", false, -2.5],
  ["1,234.5", false, 1234.5],
  ["25,000", true, 25_000],
  ["1\u202f250\u202f000", true, 1_250_000],
  ["", true, undefined],
])("%j is read as a number", (text, isWhole, value) => {
  expect(readNumber(text, isWhole)).toEqual({ value });
});

test.each(["30-", "0.08e", "1,2,3", "1 2", "0x10", "Infinity", "1e999", "-", "."])(
  "%j is no number",
  (text) => expect(readNumber(text, false)).toEqual({ fault: `“${text}” is not a number.` }),
);

test("a mark that may part thousands or decimals is asked about", () => {
  expect(readNumber("1,500", false)).toEqual({ fault: "Is “1,500” 1500 or 1.5?" });
  expect(readNumber("25.000", true)).toEqual({ fault: "Is “25.000” 25000 or 25?" });
});
