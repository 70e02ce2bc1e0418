import { expect, test } from "vitest";
import { decode, encode, fromBase64 } from "./wire.ts";

test("typed arrays keep their type and place", async () => {
  const value = { a: [new Float32Array([1.5, -2]), null], b: new Uint16Array(0), c: "é😀" };
  expect(decode(await encode(value))).toEqual(value);
});

test("a view sends only its own bytes", async () => {
  const [, bytes] = await encode(new Uint8Array([1, 2, 3, 4]).subarray(1, 3));
  expect([...bytes]).toEqual([2, 3]);
});

test("a file is sent as bytes", async () => {
  const parts = await encode(new File(["ACGT"], "gene.fasta"));
  expect(parts.map((part) => new TextDecoder().decode(part))).toEqual([
    '{"$binary":1,"dtype":"bytes"}',
    "ACGT",
  ]);
});

test("base64 gives every byte back", () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
  expect(fromBase64(btoa(String.fromCharCode(...bytes)))).toEqual(bytes);
});
