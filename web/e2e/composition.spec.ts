/** The view of composition, and a long published shape from close up. */

import { expect, test } from "./fixtures.ts";
import {
  boxOf,
  button,
  downloadedBy,
  legend,
  openFile,
  picture,
  randomDna,
  selectionBar,
  untilState,
  visit,
} from "./user.ts";

const ISLAND = randomDna(3000, 2).replace(/[AT]{2}/g, "GC");
const GENOME = `>phage\n${randomDna(15_000)}${ISLAND}${randomDna(12_000, 3)}\n`;

test("a genome opens on its composition, and its published shape is travelled", async ({
  page,
}) => {
  await visit(page);
  await openFile(page, "phage.fasta", GENOME);
  await expect(page.getByText(/^The curve turns aside/)).toBeVisible();
  await button(page, "More").click();
  await expect(page.getByText(/Shown as Composition, since/)).toBeVisible();
  await expect(legend(page)).toContainText(/1[45],\d+–1[78],\d+, GC [78]\d%/);
  await button(page, "Stretches").click();
  await page.getByRole("button", { name: /contrast/ }).click();
  await expect(selectionBar(page)).toContainText(/Rich in\s*[GC]{2}/);
  const bed = await downloadedBy(page, () => button(page, "BED").click());
  expect(bed.data.toString()).toMatch(/^phage\t1[45]\d{3}\t1[78]\d{3}\tstretch_1\t[^\n]+\n$/);
  await button(page, "Clear the selection").click();

  await page.getByRole("radio", { name: "Published shape" }).check();
  await untilState(page, "done");
  await expect(legend(page)).toContainText("Position");
  const start = await picture(page);
  const strip = await boxOf(page.locator(".overview"));
  await page.mouse.click(strip.x + strip.width / 2, strip.y + strip.height / 2);
  const middle = await picture(page);
  await button(page, "Reset view").click();
  expect(new Set([start, middle, await picture(page)]).size).toBe(3);
});
