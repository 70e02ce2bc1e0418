/** The interactive HTML file that `gms model` writes, opened by double click. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { pointAtTheCurve, settled } from "./exhibit.ts";
import { expect, test } from "./fixtures.ts";
import { SAMPLE } from "./sample.ts";
import { boxOf, randomDna } from "./user.ts";

const NAME = "</script><img/src=x/onerror=alert(1)>";

async function openExport(page: Page, input = `>${NAME}\n${SAMPLE}\n`): Promise<Locator> {
  const file = test.info().outputPath("curve.html");
  execFileSync("gms", ["model", "-", "-o", file], {
    input,
    stdio: "pipe",
  });
  await page.goto(pathToFileURL(file).href);
  return page.locator("#exhibit");
}

test("it names the symbol under the pointer, and its text stays text", async ({ page }) => {
  const { readout, position } = await pointAtTheCurve(await openExport(page));
  expect(readout).toBe(`${NAME} · ${position} · ${SAMPLE[position - 1]}`);
  await expect(page.getByRole("heading")).toHaveText(NAME);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.getByRole("figure", { name: "Legend" })).toContainText(`${SAMPLE.length}`);
});

test("a click and a Shift-click select the range between them", async ({ page }) => {
  const exhibit = await openExport(page);
  const ends: number[] = [];
  for (const side of ["left", "right"] as const) {
    ends.push((await pointAtTheCurve(exhibit, side)).position);
    await page.mouse.down();
    await page.mouse.up();
    await page.keyboard.down("Shift");
  }
  await page.mouse.move(0, 0);
  const readout = exhibit.locator(".readout");
  await expect(readout).toHaveText(`${NAME} · ${Math.min(...ends)} to ${Math.max(...ends)}`);
  await page.keyboard.press("Escape");
  await expect(readout).toContainText("Point at the curve");
});

test("it says what its links stand for, and a resting pointer lifts a record out", async ({
  page,
}) => {
  const slight = randomDna(40, 1);
  const gene = [2, 3, 4].map((seed) => randomDna(600, seed)).join(slight);
  const exhibit = await openExport(page, `>a\n${gene}\n>b\n${gene}\n`);
  await expect(exhibit.locator(".remark")).toContainText("Left out of the shape");
  const canvas = exhibit.locator("canvas");
  await settled(exhibit);
  // The labels and the ring round the pointer are an overlay, which would differ by itself.
  await exhibit.locator("svg").evaluate((overlay) => overlay.remove());
  const plain = await canvas.screenshot();
  const box = await boxOf(canvas);
  const readout = exhibit.locator(".readout");
  for (let y = 0; y < box.height && (await readout.getAttribute("data-idle")) !== null; y += 20) {
    await page.mouse.move(box.x + box.width / 2, box.y + y);
  }
  await expect.poll(async () => (await canvas.screenshot()).equals(plain)).toBe(false);
  await page.mouse.move(0, 0);
  await expect.poll(async () => (await canvas.screenshot()).equals(plain)).toBe(true);
});

test("it saves a picture for print", async ({ page }) => {
  await settled(await openExport(page));
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save PNG" }).click();
  const png = readFileSync(await (await download).path());
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBe(3000);
});

test("a lost context is explained, and trying again draws the curve", async ({ page }) => {
  const exhibit = await openExport(page);
  await settled(exhibit);
  await exhibit.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await expect(page.getByRole("alert")).toContainText("graphics memory");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("alert")).toBeHidden();
  await pointAtTheCurve(exhibit);
});

for (const [colorScheme, background] of [
  ["light", "rgb(255, 255, 255)"],
  ["dark", "rgb(15, 20, 27)"],
] as const) {
  test(`it is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    const exhibit = await openExport(page);
    await settled(exhibit);
    await expect(exhibit.locator(".exhibit")).toHaveCSS("background-color", background);
    await expect(page.locator("body")).toHaveCSS("background-color", background);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
}
