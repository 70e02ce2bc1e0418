import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer, type Quality } from "./pacer.ts";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("requestAnimationFrame", (callback: () => void) => setTimeout(callback, 16));
  vi.stubGlobal("cancelAnimationFrame", clearTimeout);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A painter whose frames take `cost` milliseconds to leave the queue. */
function paced(cost: number) {
  const state = { isLive: false, drawn: [] as Quality[], doneAt: 0 };
  const pacer = new Pacer({
    paint(_, quality) {
      state.drawn.push(quality);
      state.doneAt = performance.now() + cost;
      return false;
    },
    isInMotion: () => state.isLive,
    mustYield: () => state.isLive,
    isBusy: () => performance.now() < state.doneAt,
  });
  const keepChanging = (milliseconds: number) => {
    for (let time = 0; time < milliseconds; time += 20) {
      pacer.invalidate();
      vi.advanceTimersByTime(20);
    }
  };
  return { state, pacer, keepChanging };
}

test("a single change is drawn once, finely, and then nothing stays scheduled", () => {
  const { state, pacer } = paced(5);
  pacer.invalidate();
  pacer.invalidate();
  vi.advanceTimersByTime(1000);
  expect(state.drawn).toEqual(["fine"]);
  expect(vi.getTimerCount()).toBe(0);
});

test.each([5, 300])("a run of changes, %i ms a frame, is drafted and finished once", (cost) => {
  const { state, pacer, keepChanging } = paced(cost);
  keepChanging(2000);
  vi.advanceTimersByTime(2000);
  expect(new Set(state.drawn.slice(1, -1))).toEqual(new Set(["draft"]));
  expect([state.drawn.at(-1), pacer.isSettled]).toEqual(["fine", true]);
});

test("live frames are drawn for at most a third of the time, and never finely", () => {
  const { state, keepChanging } = paced(40);
  state.isLive = true;
  keepChanging(4000);
  vi.advanceTimersByTime(2000);
  expect(state.drawn.length).toBeGreaterThan(15);
  expect(state.drawn.length * 40).toBeLessThanOrEqual(4000 / 3);
  expect(state.drawn).not.toContain("fine");
  expect(vi.getTimerCount()).toBe(0);
});
