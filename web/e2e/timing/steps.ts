/** What the benchmark does on the page. A step that is timed returns its seconds. */

import { readFile, writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import {
  button,
  curve,
  downloadedBy,
  keepSettingsOpen,
  menuItem,
  openFile,
  sequenceBox,
  setNumber,
} from "../user.ts";
import { installProbe, rest, timed } from "./probe.ts";

export { untilEndOf } from "./probe.ts";
export * from "./responses.ts";

const LIMIT_MS = 300_000;
const TURNED_FRAMES = 60;

export async function visit(page: Page, address: string): Promise<void> {
  page.setDefaultTimeout(LIMIT_MS);
  await page.addInitScript(installProbe);
  await page.addInitScript(keepSettingsOpen);
  await page.goto(address);
  await rest(page);
}

/** Time an action to its end, which must not be an error. */
async function completed(page: Page, action: () => Promise<unknown>): Promise<number> {
  const seconds = await timed(page, action);
  await rest(page);
  const [fault] = await page.getByRole("alert").allTextContents();
  if (fault) throw new Error(fault);
  return seconds;
}

function pick(page: Page, path: string, within = ".input-tools"): Promise<void> {
  return page.locator(`${within} input[type=file]`).setInputFiles(path);
}

export function annotate(page: Page, path: string): Promise<number> {
  return completed(page, () => pick(page, path, ".colour-choice"));
}

export function open(page: Page, path: string): Promise<number> {
  return completed(page, () => pick(page, path));
}

/** Open a file only as far as the line that says what it holds. */
export async function read(page: Page, path: string): Promise<[seconds: number, note: string]> {
  const seconds = await timed(page, () => pick(page, path), "inputs.read");
  await button(page, "Cancel").evaluate((cancel: HTMLElement) => cancel.click());
  await rest(page);
  return [seconds, await page.locator(".summary [role=status]").innerText()];
}

/** Put a file's text in the box, under these settings alone, ready for Run. */
export async function enter(
  page: Page,
  path: string,
  view: string,
  settings: Record<string, string | number | boolean>,
): Promise<void> {
  // A surface is offered only for enough letters.
  const letters = "GATTACA".repeat(view === "Surface" ? 30 : 1);
  await timed(page, () => openFile(page, "plain.txt", letters));
  await button(page, "Clear").click();
  await page.getByText("More settings").evaluate(({ parentElement }) => {
    parentElement?.setAttribute("open", "");
  });
  // Checking a view that is checked already would not make it the user's own choice.
  for (const name of ["Repeats", view]) await page.getByRole("radio", { name }).check();
  for (const [name, value] of Object.entries(settings)) {
    const field = page.getByLabel(name, { exact: true });
    if (typeof value === "string") await field.selectOption(value);
    else if (typeof value === "boolean") await field.setChecked(value);
    // A box that shows the value already would not report it, so it gets another first.
    else for (const number of [value + 1, value]) await setNumber(page, name, number);
  }
  await rest(page);
  const text = await readFile(path, "utf8");
  await timed(page, () => sequenceBox(page).fill(text), "inputs.read");
}

export function press(page: Page, name: string): Promise<number> {
  const target = button(page, name).or(page.getByRole("radio", { name, exact: true }));
  return completed(page, () => target.click());
}

/** Press a button that asks nothing of Python. */
export async function dismiss(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  await rest(page);
}

/** The script time of one frame while the view turns, and how many labels it has. */
export async function turn(page: Page): Promise<[seconds: number, labels: number]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptSeconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ScriptDuration")?.value ?? Number.NaN;
  };
  await rest(page);
  const labels = await page.locator("[data-mark=labels] text").count();
  const before = await scriptSeconds();
  await curve(page).evaluate(async (canvas, frames) => {
    for (let frame = 0; frame < frames; frame++) {
      const key = frame % 2 ? "ArrowLeft" : "ArrowRight";
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
      await new Promise(requestAnimationFrame);
    }
  }, TURNED_FRAMES);
  return [((await scriptSeconds()) - before) / TURNED_FRAMES, labels];
}

/** From choosing a target until its distance is below `level`, or until the end. */
export async function evolve(page: Page, target: string, level: number) {
  await button(page, "Evolve").click();
  await rest(page);
  // The score of an earlier target may still be on show until Python has begun.
  await timed(page, () => button(page, target).click(), "evolving.begin");
  const reached = await page.waitForFunction((wanted) => {
    const score = Number(document.querySelector("[data-score]")?.textContent);
    const hasEnded = document.querySelector(".evolution[data-phase=done]");
    const seconds = (performance.now() - Number(probe.acted)) / 1000;
    return (score < wanted || hasEnded) && [seconds, score];
  }, level);
  await button(page, "Close").click();
  return reached.jsonValue();
}

export async function untick(page: Page, names: string[]): Promise<void> {
  await page.getByText("Labels", { exact: true }).click();
  for (const name of names) await page.getByRole("checkbox", { name }).uncheck();
}

export function choose(page: Page, label: string, option: string): Promise<number> {
  return completed(page, () => page.getByLabel(label, { exact: true }).selectOption(option));
}

/** Export to `path`. */
export async function save(page: Page, title: string, path: string): Promise<number> {
  await button(page, "Export").click();
  return completed(page, async () => {
    const { data } = await downloadedBy(page, () => menuItem(page, title).click());
    await writeFile(path, data);
  });
}
