/** Each tab's work, its history, the list of recent works, and what a new input takes over. */

import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import {
  button,
  numberBox,
  openExample,
  openFile,
  paste,
  randomDna,
  search,
  sequenceBox,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

const gene = (id: string, seed = 1, length = 1500) => `>${id}\n${randomDna(length, seed)}`;
const heading = (page: Page) => page.locator(".stage-title strong").first();
const recent = (page: Page) => page.getByRole("dialog").locator("li strong");

async function model(page: Page, text: string): Promise<void> {
  await paste(page, text);
  await untilState(page, "done");
}

async function openSection(page: Page, title: string): Promise<void> {
  await page.locator("summary", { hasText: title }).click();
}

test("two tabs keep their own work, even where the browser stores no Blob", async ({
  page,
  context,
}) => {
  await context.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Blob) throw new DOMException("As in a private window", "UnknownError");
      return put.call(this, value, key);
    };
  });
  await visit(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await openFile(page, "first.fa", gene("first", 1, 300));
  await untilState(page, "done");
  const other = await context.newPage();
  await visit(other);
  await expect(heading(other)).toHaveText("first");
  await model(other, gene("second", 2));
  await other.close();

  await page.reload();
  await untilState(page, "done");
  await expect(heading(page)).toHaveText("first");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Recent work").click();
  await expect(recent(page)).toHaveText(["second", "first"]);
});

test("recent works have pictures, and are renamed, reopened and deleted", async ({ page }) => {
  await visit(page);
  await model(page, gene("first"));
  await setNumber(page, "Scan size", 7);
  await untilState(page, "done");
  await model(page, gene("second", 2));
  await button(page, "Recent work").click();
  await expect(page.getByRole("dialog").locator("img")).toHaveCount(2);
  await button(page, "Rename first").click();
  await page.keyboard.type("<b>Mine</b>\n");
  await button(page, "Delete second").click();
  await button(page, "Really delete second").click();
  await expect(recent(page)).toHaveText(["<b>Mine</b>"]);

  await page.reload();
  await expect(sequenceBox(page)).toHaveValue("");
  await button(page, "Recent work").click();
  await expect(recent(page)).toHaveText(["<b>Mine</b>"]);
  await recent(page).click();
  await untilState(page, "done");
  await expect(sequenceBox(page)).toHaveValue(gene("first"));
  await expect(numberBox(page, "Scan size")).toHaveValue("7");
});

test("Undo and Redo step through inputs, settings and names, across a reload", async ({ page }) => {
  await visit(page);
  await model(page, gene("first"));
  await model(page, gene("second", 2));
  await openSection(page, "Records");
  await page.getByLabel("Name of second").fill("Mine");
  await setNumber(page, "Scan size", 7);
  await model(page, gene("third", 3));
  await button(page, "Undo").click();
  await page.reload();
  await expect(heading(page)).toHaveText("Mine");
  await button(page, "Undo").click();
  await expect(numberBox(page, "Scan size")).toHaveValue("12");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(heading(page)).toHaveText("second");
  await button(page, "Undo").click();
  await expect(sequenceBox(page)).toHaveValue(gene("first"));
  for (let step = 0; step < 4; step++) await button(page, "Redo").click();
  await expect(sequenceBox(page)).toHaveValue(gene("third", 3));
});

test("names and settings outlive an edit, another view, and a part modelled alone", async ({
  page,
}) => {
  await visit(page);
  await model(page, gene("ring"));
  await openSection(page, "Records");
  await page.getByLabel("Name of ring").fill("Mine");
  await sequenceBox(page).press("ControlOrMeta+End");
  await sequenceBox(page).press("A");
  await button(page, "Run").click();
  await openSection(page, "More settings");
  await page.getByLabel("Circular").check();
  await setNumber(page, "Scan size", 40);
  await page.getByRole("radio", { name: "Repeats" }).check();
  await untilState(page, "done");
  await page.getByRole("radio", { name: "Published shape" }).check();
  await untilState(page, "done");
  await search(page, "101..300");
  await button(page, "Model alone").click();
  await expect(heading(page)).toHaveText("Mine:101-300");
  await button(page, "Whole input").click();
  await untilState(page, "done");
  await expect(heading(page)).toHaveText("Mine");
  await expect(page.getByLabel("Circular")).toBeChecked();
  await expect(numberBox(page, "Scan size")).toHaveValue("40");
});

test("an untouched example gives way, and Clear forgets the reading", async ({ page }) => {
  await visit(page);
  const letters = randomDna(90);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), letters);
  await sequenceBox(page).click();
  await page.keyboard.press("End");
  await page.keyboard.press("ControlOrMeta+v");
  await expect(sequenceBox(page)).toHaveValue(letters);
  await expect(heading(page)).toHaveText("sequence");

  await openExample(page, "Calmodulin");
  await sequenceBox(page).click();
  await page.keyboard.type("GATTACA");
  await expect(sequenceBox(page)).toHaveValue("GATTACA");

  await page.getByLabel("Read as").selectOption("Protein");
  await button(page, "Clear").click();
  await expect(heading(page)).toBeHidden();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page.getByText("90 bases of DNA")).toBeVisible();
});

test("a setting that is left over, or out of sight, blocks no run", async ({ page }) => {
  await visit(page);
  await setNumber(page, "Scan size", 200);
  await setNumber(page, "Decay", 0.1);
  await untilState(page, "done");
  await model(page, randomDna(60));
  await expect(page.getByText("to suit this input: Scan size.")).toBeVisible();
  await expect(numberBox(page, "Decay")).toHaveValue("0.1");

  await setNumber(page, "Samples", 2);
  await openSection(page, "More settings");
  await setNumber(page, "Clones", 2);
  await untilState(page, "error");
  await page.getByRole("radio", { name: "Repeats" }).check();
  await untilState(page, "done");
  await page.getByRole("radio", { name: "Published shape" }).check();
  await untilState(page, "done");
});
