/** From a sequence to a curve, and what happens when that is stopped or goes wrong. */

import { expect, test } from "./fixtures.ts";
import {
  button,
  curve,
  exportAs,
  exportedRows,
  legend,
  numberBox,
  openExample,
  orbit,
  paste,
  picture,
  randomDna,
  sequenceBox,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

test("the first example is on screen before Python is", async ({ page, context }) => {
  await context.route("**/runtime-*", () => {});
  await page.goto("./");
  await untilState(page, "loading");
  await expect(page.getByText("708 bases")).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Progress" })).toBeVisible();
  await expect(curve(page)).toBeVisible();
  await expect(legend(page)).toContainText("708");
});

test("the state is done only for the input in the box", async ({ page }) => {
  await visit(page);
  await sequenceBox(page).fill("acgt acgg\n ttac gatc gatt");
  await untilState(page, "paused");
  await expect(page.getByText("20 bases of DNA")).toBeVisible();
  const atOnce = await button(page, "Run").evaluate((run: HTMLElement) => {
    run.click();
    return document.body.dataset.state;
  });
  expect(atOnce).toBe("running");
  await untilState(page, "done");
  const rows = await exportedRows(page);
  expect([rows.length, rows[0][1], rows.at(-1)?.[1]].map(Number)).toEqual([25_000, 1, 20]);
});

test("a setting morphs the curve without turning or mirroring it", async ({ page }) => {
  await visit(page);
  const coordinates = async () => (await exportedRows(page)).flatMap((r) => r.slice(3).map(Number));
  const before = await coordinates();
  await page.getByRole("slider", { name: "Decay" }).fill("0.05");
  await untilState(page, "done");
  await expect(page.getByText("halves every 240 bases")).toBeVisible();
  const after = await coordinates();
  const size = before.reduce((sum, x) => sum + x * x, 0);
  const moved = before.reduce((sum, x, i) => sum + (x - after[i]) ** 2, 0) / size;
  expect(moved).toBeGreaterThan(0);
  expect(moved).toBeLessThan(0.1);
});

test("a flat curve, with as many samples as asked for", async ({ page }) => {
  await visit(page);
  await page.getByRole("radio", { name: "2D" }).check();
  await setNumber(page, "Samples", 1234);
  await untilState(page, "done");
  await expect(page.getByLabel("2D curve")).toBeVisible();
  expect(await exportedRows(page)).toHaveLength(1234);
});

test("a long fold can be paused, resumed and cancelled", async ({ page }) => {
  await visit(page);
  await page.getByRole("radio", { name: "Repeats" }).check();
  await page.getByRole("radio", { name: "Published shape" }).check();
  await paste(page, randomDna(400_000));
  const progress = page.getByRole("progressbar", { name: "Progress" });
  const fraction = () => progress.evaluate((bar: HTMLProgressElement) => bar.value);
  await expect.poll(fraction).toBeGreaterThan(0);
  await button(page, "Pause").click();
  await untilState(page, "paused");
  await page.workers()[0].evaluate("0"); // the slice that was under way has ended
  await page.waitForTimeout(500);
  const paused = await fraction();
  await page.waitForTimeout(1000);
  expect(await fraction()).toBe(paused);
  await button(page, "Resume").click();
  await expect.poll(fraction).toBeGreaterThan(paused);
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled, so unfinished")).toBeVisible();
  await untilState(page, "paused");
  await openExample(page, "Calmodulin");
});

test("the view turns, and resets", async ({ page }) => {
  await visit(page);
  const first = await picture(page);
  await orbit(page);
  await expect.poll(() => picture(page)).not.toBe(first);
  await button(page, "Reset view").click();
  await expect.poll(() => picture(page)).toBe(first);
});

test("every export arrives in its format", async ({ page }) => {
  await visit(page);
  const starts = {
    PNG: /^.PNG/,
    SVG: /<svg/,
    HTML: /<!doctype html>/i,
    "GMS file": /^PK/,
    CSV: /record,position,symbol,x,y,z/,
    Profiles: /curvature/,
    GLB: /^glTF/,
    STL: /GMS/,
    mmCIF: /^data_/m,
  };
  for (const [title, start] of Object.entries(starts)) {
    const { data } = await exportAs(page, title);
    expect(data.toString("latin1", 0, 4000), title).toMatch(start);
  }
});

test("each example folds", async ({ page }) => {
  await visit(page);
  await button(page, "Examples").click();
  const titles = await page.locator(".menu:popover-open strong").allTextContents();
  await page.keyboard.press("Escape");
  expect(titles.length).toBeGreaterThan(15);
  for (const title of titles) await openExample(page, title);
});

test("bad input and bad settings are explained, and kept", async ({ page }) => {
  await visit(page);
  await setNumber(page, "Decay", -1);
  await untilState(page, "error");
  await expect(page.getByRole("alert")).toContainText("Decay must be");
  await expect(numberBox(page, "Decay")).toHaveValue("-1");
  await setNumber(page, "Decay", 0.02);
  await untilState(page, "done");
  for (const [text, message] of [
    ["", "empty"],
    ["A", "only one symbol"],
    [">lonely header", "lonely"],
  ]) {
    await sequenceBox(page).fill(text);
    await button(page, "Run").click();
    await untilState(page, "error");
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(sequenceBox(page)).toHaveValue(text);
  }
});

test("without WebGL the page says so, and still models and exports", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string, options: unknown) {
        const isBlocked = kind.startsWith("webgl") && !("allowWebGl" in window);
        return isBlocked ? null : getContext.call(this, kind, options);
      },
    });
  });
  await visit(page);
  await expect(page.getByRole("alert")).toContainText("no WebGL");
  expect((await exportAs(page, "SVG")).data.toString()).toContain("<svg");
  await page.evaluate("window.allowWebGl = true");
  await button(page, "Try again").click();
  await expect(curve(page)).toHaveAttribute("data-settled", "true");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a lost graphics context comes back with the same picture", async ({ page }) => {
  await page.addInitScript(() => {
    const { clear } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function (mask) {
      Object.assign(window, { gl: this });
      clear.call(this, mask);
    };
  });
  await visit(page);
  const before = await picture(page);
  await page.evaluate('gl.getExtension("WEBGL_lose_context").loseContext()');
  await expect(page.getByRole("alert")).toContainText("graphics context");
  await button(page, "Try again").click();
  await expect.poll(() => picture(page)).toBe(before);
});
