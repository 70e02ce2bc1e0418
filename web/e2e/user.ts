/** What a user does on the page, and what they see. */

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, type FileChooser, type Locator, type Page } from "@playwright/test";
import { sequenceBox, untilState } from "./sample.ts";

export { sequenceBox, untilState };

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const numberBox = (page: Page, name: string) => page.getByRole("spinbutton", { name });
export const menuItem = (page: Page, title: string) =>
  page.locator(".menu-item").getByText(title, { exact: true });
export const curve = (page: Page) => page.getByLabel(/(curve|map) of the input/);
export const legend = (page: Page) => page.getByRole("figure", { name: "Legend" });
export const selectionBar = (page: Page) => page.getByRole("region", { name: "Selection" });

/** The same letters for the same seed. */
export function randomDna(length: number, seed = 1): string {
  let state = seed * 2654435761;
  const letters = Uint8Array.from({ length }, () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return "ACGT".charCodeAt(state >>> 30);
  });
  return new TextDecoder().decode(letters);
}

/** As for someone who has been here before, and has unfolded the sliders. */
export function keepSettingsOpen(): void {
  try {
    if (localStorage.getItem("gms-settings") === null) localStorage.setItem("gms-settings", "open");
  } catch {
    // A blank page has no storage.
  }
}

export async function visit(page: Page, address = "./"): Promise<void> {
  await page.goto(address);
  await untilState(page, "done");
}

export async function openExample(page: Page, title: string): Promise<void> {
  await button(page, "Examples").click();
  await menuItem(page, title).click();
  await untilState(page, "done");
}

type Chosen = Parameters<FileChooser["setFiles"]>[0];

export const annotationButton = (page: Page) => page.getByRole("button", { name: /your own BED/ });

export function fileOf(name: string, content: string | Buffer): Chosen {
  return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
}

/** Press a button that asks for a file, and give it one or its path. */
export async function chooseFile(opener: Locator, file: Chosen): Promise<void> {
  const chooser = opener.page().waitForEvent("filechooser");
  await opener.click();
  await (await chooser).setFiles(file);
}

export async function openFile(page: Page, name: string, content: string | Buffer): Promise<void> {
  await chooseFile(button(page, "Open"), fileOf(name, content));
}

export async function copy(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
}

export async function paste(page: Page, text: string): Promise<void> {
  await copy(page, text);
  await sequenceBox(page).press("ControlOrMeta+a");
  await sequenceBox(page).press("ControlOrMeta+v");
}

/** Press a button that copies, and give what it copied. */
export async function copyWith(page: Page, name: string): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, name).click();
  await expect(page.getByText(/^Copied/)).toBeVisible();
  await button(page, "Dismiss").click();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function setNumber(page: Page, name: string, value: number | string): Promise<void> {
  await numberBox(page, name).fill(String(value));
  await numberBox(page, name).press("Enter");
}

export async function search(page: Page, query: string): Promise<void> {
  await page.getByRole("searchbox", { name: "Search" }).fill(query);
  await page.keyboard.press("Enter");
}

export async function downloadedBy(page: Page, action: () => Promise<void>) {
  const started = page.waitForEvent("download");
  await action();
  const download = await started;
  return { name: download.suggestedFilename(), data: await readFile(await download.path()) };
}

export async function exportAs(page: Page, title: string) {
  await button(page, "Export").click();
  return downloadedBy(page, () => menuItem(page, title).click());
}

/** The rows of the exported coordinates, without their comments and header. */
export async function exportedRows(page: Page): Promise<string[][]> {
  const lines = (await exportAs(page, "TSV")).data.toString().trim().split("\n");
  return lines
    .filter((line) => !line.startsWith("#"))
    .map((line) => line.split("\t"))
    .slice(1);
}

/** How many pixels of a PNG stand out from the background, which is read near a corner. */
function inkOf(page: Page, png: Buffer): Promise<number> {
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const margin = 4; // leaves out a focus ring
    const [width, height] = [image.width - 2 * margin, image.height - 2 * margin];
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(image, -margin, -margin);
    const colours = new Uint32Array(
      context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0),
    );
    return colours.filter((colour) => colour !== colours[0]).length;
  }, png.toString("base64"));
}

/** A digest of a view's pixels once it has come to rest, without the labels, which come later. */
export async function picture(page: Page, view = curve(page), leastInk = 1000): Promise<string> {
  await page.mouse.move(0, 0);
  await expect(view).toHaveAttribute("data-settled", "true");
  const labels = view.locator("..").locator("[data-mark=labels]");
  await labels.evaluateAll((all) => all.map((each) => each.setAttribute("display", "none")));
  const pixels = await view.screenshot();
  await labels.evaluateAll((all) => all.map((each) => each.removeAttribute("display")));
  expect(await inkOf(page, pixels), "the pixels of a picture that is not blank").toBeGreaterThan(
    leastInk,
  );
  return createHash("sha256").update(pixels).digest("hex");
}

export async function boxOf(target: Locator) {
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not on screen.`);
  return box;
}

export async function orbit(page: Page): Promise<void> {
  const box = await boxOf(curve(page));
  await page.mouse.move(box.x + 40, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + 160, box.y + box.height / 2 + 40, { steps: 4 });
  await page.mouse.up();
  await curve(page).blur();
}
