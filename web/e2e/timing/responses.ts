/** How quickly the page answers the hand, in seconds. */

import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { boxOf, copy, curve, sequenceBox } from "../user.ts";
import { rest, timed } from "./probe.ts";

const DRAG_MS = 3000;

/** From one new shape to the next, while the decay slider is dragged to and fro. */
export async function drag(page: Page): Promise<number> {
  const slider = page.getByRole("slider", { name: "Decay" });
  const seconds = await slider.evaluate(async (handle: HTMLInputElement, duration) => {
    probe.calls.clear();
    const started = performance.now();
    while (performance.now() - started < duration) {
      handle.valueAsNumber = 0.1 + 0.1 * Math.sin((performance.now() - started) / 300);
      handle.dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve, 16));
    }
    const runs = [...probe.calls.values()].filter(({ method }) => method === "runs.run");
    return (performance.now() - started) / 1000 / runs.length;
  }, DRAG_MS);
  await rest(page);
  return seconds;
}

/** The most main-thread script time that any one of the actions takes, drawing included. */
async function worstScriptTime(page: Page, actions: (() => Promise<void>)[]): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return Number(metrics.find(({ name }) => name === "ScriptDuration")?.value);
  };
  let worst = 0;
  for (const action of actions) {
    const before = await spent();
    await action();
    await page.waitForTimeout(400);
    worst = Math.max(worst, (await spent()) - before);
    await rest(page);
  }
  await session.detach();
  return worst;
}

export async function hover(page: Page): Promise<number> {
  const { x, y, width, height } = await boxOf(curve(page));
  const moveTo = (share: number) => () => page.mouse.move(x + share * width, y + height / 2);
  return worstScriptTime(page, [0.3, 0.4, 0.5, 0.6, 0.7].map(moveTo));
}

export async function brush(page: Page): Promise<number> {
  const { x, y } = await boxOf(page.getByRole("slider", { name: "Symbols" }));
  await page.mouse.move(x + 100, y + 30);
  await page.mouse.down();
  const moves = [200, 300, 400].map((to) => () => page.mouse.move(x + to, y + 30));
  const worst = await worstScriptTime(page, moves);
  await page.mouse.up();
  return worst;
}

export function search(page: Page): Promise<number> {
  const find = (motif: string) => async () => {
    await page.getByRole("searchbox", { name: "Search" }).fill(motif);
    await page.waitForTimeout(1000);
  };
  return worstScriptTime(page, ["GAATTC", "TATAWAW", "AC"].map(find));
}

/** The longest freeze from pasting a file's text until the page has read it. */
export async function paste(page: Page, path: string): Promise<number> {
  await sequenceBox(page).fill("");
  await rest(page);
  await copy(page, await readFile(path, "utf8"));
  const watch = await page.evaluateHandle(() => {
    const ticks = [performance.now()];
    return { ticks, timer: setInterval(() => ticks.push(performance.now())) };
  });
  await timed(page, () => sequenceBox(page).press("ControlOrMeta+v"), "inputs.read");
  const longest = await watch.evaluate(({ ticks, timer }) => {
    clearInterval(timer);
    return Math.max(...ticks.slice(1).map((tick, index) => tick - ticks[index]));
  });
  await rest(page);
  return longest / 1000;
}
