import { expect, test } from "vitest";
import { letterRuns, toEvolution, toPlan } from "./evolution.ts";
import { fromFragment, toFragment } from "./link.ts";
import { workOn } from "./work.ts";

test("a link carries the drawing, the plan and the best letters", async () => {
  const outline = { points: Float32Array.of(0, 0, 0, 1, 2, 0), original: null };
  const evolution = {
    plan: toPlan({ name: "Your drawing", outline, length: 1200, seed: 3 }),
    bred: {
      letters: "ACG".repeat(400),
      alphabet: "dna" as const,
      choices: { scanSize: 30, amplifier: "parabola" },
      scores: [0.9, 0.05],
    },
  };
  const link = await toFragment({ ...workOn({ text: "ACGT" }), evolution });
  expect((await fromFragment(link ?? "")).evolution).toEqual(evolution);
});

test("what is unsound gets its default", () => {
  const plan = { name: 3, outline: { points: [1] }, alphabet: "toString", start: { letters: 1 } };
  expect(toEvolution({ plan, bred: { letters: 5 } })).toEqual({ plan: toPlan({}), bred: null });
  expect(toEvolution("ring")).toBeNull();
});

test("letters are counted by code point, and none is new at the start", () => {
  const free = Uint8Array.of(0, 1, 1, 1);
  expect(letterRuns("🧬ABC", "🧬AXY", free)).toEqual([
    { kind: "locked", text: "🧬" },
    { kind: "kept", text: "A" },
    { kind: "changed", text: "BC" },
  ]);
  expect(letterRuns("🧬ABC", "", free)[1]).toEqual({ kind: "kept", text: "ABC" });
});
