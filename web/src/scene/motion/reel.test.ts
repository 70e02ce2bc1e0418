import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { line, shapeOf } from "../testShapes.ts";
import { Reel } from "./reel.ts";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("matchMedia", () => ({ matches: false }));
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const lineAt = (y: number) => shapeOf({ at: line(y), length: 9, samples: 20 + y });

function heightAfter(reel: Reel, milliseconds: number): number {
  vi.advanceTimersByTime(milliseconds);
  reel.advance(performance.now());
  return reel.shown?.xyz[1] ?? Number.NaN;
}

test("the first shape shows at once, and a morph ends on the very shape that was given", () => {
  const reel = new Reel();
  reel.push(lineAt(3), false);
  expect([heightAfter(reel, 0), reel.isMoving]).toEqual([3, false]);
  const next = lineAt(9);
  reel.push(next, false);
  expect([heightAfter(reel, 1000), reel.isMoving]).toEqual([9, false]);
  expect(reel.shown?.xyz).toBe(next.coords);
});

test("a morph that is interrupted goes on from where it is", () => {
  const reel = new Reel();
  reel.push(lineAt(0), false);
  heightAfter(reel, 0);
  reel.push(lineAt(100), false);
  const partWay = heightAfter(reel, 60);
  expect(partWay).toBeGreaterThan(10);
  expect(partWay).toBeLessThan(90);
  reel.push(lineAt(0), false);
  expect(heightAfter(reel, 0)).toBeCloseTo(partWay, 3);
});

test.each([true, false])(
  "shapes that come just before each frame are followed (live: %s)",
  (isLive) => {
    const reel = new Reel();
    let height = 0;
    for (let y = 0; y <= 100; y++) {
      vi.advanceTimersByTime(16);
      reel.push(lineAt(y), isLive);
      height = heightAfter(reel, 0);
    }
    expect(height).toBeGreaterThan(90);
  },
);
