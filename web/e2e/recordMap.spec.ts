/** Several records as a map of named points, each of which opens its curve. */

import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import {
  boxOf,
  button,
  curve,
  exportAs,
  exportedRows,
  openFile,
  paste,
  picture,
  randomDna,
  untilState,
  visit,
} from "./user.ts";

/** Three families, each with its own length. A member differs from the others in its tail. */
function genes(count: number): string {
  const records = Array.from({ length: count }, (_, index) => {
    const family = index % 3;
    const letters = randomDna(200 + 10 * family, family + 1) + randomDna(20, index + 9);
    return `>gene_${index} family ${family}\n${letters}\n`;
  });
  return records.join("");
}

const heading = (page: Page) => page.locator(".stage-title h2");
const mapChoice = (page: Page) => page.getByRole("radio", { name: "Record map" });

/** Sweep the pointer over the map until it names a record. */
async function pointAtARecord(page: Page): Promise<string> {
  await expect(curve(page)).toHaveAttribute("data-settled", "true");
  const box = await boxOf(curve(page));
  for (let y = box.y + 10; y < box.y + box.height; y += 20) {
    for (let x = box.x + 10; x < box.x + box.width; x += 20) {
      await page.mouse.move(x, y);
      const [name] = await page.getByRole("tooltip").locator("strong").allTextContents();
      if (name) return name;
    }
  }
  throw new Error("The pointer never met a record.");
}

/** A dozen dots without their names cover few pixels. */
const FEW_DOTS = 300;

async function openARecordAndReturn(page: Page): Promise<void> {
  const map = await picture(page, curve(page), FEW_DOTS);
  await pointAtARecord(page);
  await page.waitForFunction(() => new Promise(requestAnimationFrame));
  const name = await page.getByRole("tooltip").locator("strong").innerText();
  const family = Number(name.replace("gene_", "")) % 3;
  await expect(page.getByRole("tooltip")).toContainText(`family ${family}`);
  await page.mouse.down();
  await page.mouse.up();
  await expect(heading(page)).toHaveText(`family ${family} (${name})`);
  await untilState(page, "done");
  await expect(page.getByLabel("3D curve of the input")).toBeVisible();
  await expect(mapChoice(page)).toHaveCount(0);

  await button(page, "Back to the map").click();
  await expect(mapChoice(page)).toBeChecked();
  await untilState(page, "done");
  expect(await picture(page, curve(page), FEW_DOTS)).toBe(map);
}

test("more than 1,000 records open as a map, and a click opens one", async ({ page }) => {
  await visit(page);
  await openFile(page, "genes.fasta", genes(1001));
  await expect(heading(page)).toHaveText("1,001 records");
  await untilState(page, "done");
  expect(await exportedRows(page)).toHaveLength(1001);
  await openARecordAndReturn(page);
});

test("a few records can be switched to a map, which is saved and opened", async ({ page }) => {
  await visit(page);
  await expect(mapChoice(page)).toHaveCount(0);
  await openFile(page, "genes.fasta", genes(12));
  await expect(heading(page)).toHaveText("gene_0 and 11 more");
  await untilState(page, "done");
  await page.locator("summary", { hasText: "Records" }).click();
  await page.getByRole("checkbox", { name: "Show gene_0" }).uncheck();
  await mapChoice(page).check();
  await untilState(page, "done");
  await expect(page.locator(".canvas text").first()).toHaveText(/^gene_\d+$/);
  const rows = await exportedRows(page);
  expect(rows.map((row) => row[1])).toEqual(rows.map((_, index) => `gene_${index}`));
  expect((await exportAs(page, "SVG")).data.toString()).toMatch(/>gene_\d+</);

  await openFile(page, "genes.gms", (await exportAs(page, "GMS file")).data);
  await expect(page.getByText(/^Saved model/)).toBeVisible();
  await untilState(page, "done");
  expect(await exportedRows(page)).toEqual(rows);
  await openARecordAndReturn(page);
});

test("one record that follows a map is drawn as a curve", async ({ page }) => {
  await visit(page);
  await paste(page, genes(4));
  await mapChoice(page).check();
  await untilState(page, "done");
  await paste(page, genes(1));
  await expect(heading(page)).toHaveText("family 0 (gene_0)");
  await expect(page.getByRole("radio", { name: "Published shape" })).toBeChecked();
});
