/** Work is never lost: not by a reload, a replaced input, or a link from someone else. */

import { rm, writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import {
  annotationButton,
  button,
  chooseFile,
  copyWith,
  downloadedBy,
  fileOf,
  legend,
  numberBox,
  openExample,
  openFile,
  paste,
  randomDna,
  sequenceBox,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

const OWN = randomDna(120);
const PROMOTER = "gene\t10\t60\tpromoter\n";

test.beforeEach(({ page }) => visit(page));

test("undo and redo step through replaced inputs", async ({ page }) => {
  await paste(page, OWN);
  await openExample(page, "Calmodulin");
  await button(page, "Undo").click();
  await untilState(page, "done");
  await expect(sequenceBox(page)).toHaveValue(OWN);
  await expect(page.getByRole("radio", { name: "Published shape" })).toBeChecked();
  await button(page, "Redo").click();
  await expect(sequenceBox(page)).toHaveValue(/MADQLTEEQ/);
});

test("a share link leaves the saved work one undo away, even after a reload", async ({ page }) => {
  await openExample(page, "Calmodulin");
  const link = await copyWith(page, "Share");
  await paste(page, OWN);
  await untilState(page, "done");
  await page.goto("about:blank");
  await visit(page, link);
  await expect(sequenceBox(page)).toHaveValue(/MADQLTEEQ/);
  await expect(button(page, "Back to my work")).toBeVisible();
  await page.reload();
  await expect(sequenceBox(page)).toHaveValue(/MADQLTEEQ/);
  await button(page, "Undo").click();
  await untilState(page, "done");
  await expect(sequenceBox(page)).toHaveValue(OWN);
});

test("a link that was cut short says so and changes nothing", async ({ page }) => {
  const link = await copyWith(page, "Share");
  await paste(page, OWN);
  await page.goto(link.slice(0, -40));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expect(sequenceBox(page)).toHaveValue(OWN);
});

test("work that is too long for a link is offered as a file, and survives a reload", async ({
  page,
}) => {
  await openFile(page, "long.fa", `>long\n${randomDna(150_000)}`);
  await untilState(page, "done");
  await button(page, "Share").click();
  const { name } = await downloadedBy(page, () => button(page, "Save .gms file").click());
  expect(name).toBe("long.gms");
  await page.reload();
  await expect(page.getByText("150,000 bases")).toBeVisible();
  await untilState(page, "done");
});

/** Holds the database, so that no save can finish until the page closes or the hold is ended. */
async function stallSaving(page: Page): Promise<() => Promise<void>> {
  const hold = await page.evaluateHandle(() => new AbortController());
  await page.evaluate(
    ({ signal }) =>
      new Promise<void>((held) => {
        const opening = indexedDB.open("gms-works");
        opening.onsuccess = () => {
          const store = opening.result.transaction("holds", "readwrite").objectStore("holds");
          (function keepBusy() {
            store.count().onsuccess = () => {
              held();
              if (!signal.aborted) keepBusy();
            };
          })();
        };
      }),
    hold,
  );
  return () => hold.evaluate((controller) => controller.abort());
}

test("a model that is left before it is saved keeps its picture in the list", async ({ page }) => {
  const resumeSaving = await stallSaving(page);
  for (const length of [90, 100, 110]) {
    await paste(page, randomDna(length, length));
    await untilState(page, "done");
  }
  await resumeSaving();
  await button(page, "Recent work").click();
  await expect(page.getByRole("dialog").locator("img")).toHaveCount(3);
});

test("a reload before the save has finished loses nothing, then or later", async ({ page }) => {
  await openFile(page, "first.fa", `>first\n${randomDna(90)}`);
  await untilState(page, "done");
  await stallSaving(page);
  await paste(page, OWN);
  await setNumber(page, "Scan size", 7);
  await page.reload();
  await expect(sequenceBox(page)).toHaveValue(OWN);
  await expect(numberBox(page, "Scan size")).toHaveValue("7");
  await button(page, "Undo").click();
  await expect(numberBox(page, "Scan size")).toHaveValue("12");
  await button(page, "Undo").click();
  await expect(page.getByText("90 bases")).toBeVisible();
  await untilState(page, "done");
  await page.reload();
  await expect(page.getByText("90 bases")).toBeVisible();
});

test("small files outlive a reload that comes before they are stored", async ({ page }) => {
  await stallSaving(page);
  await openFile(page, "gene.fa", `>gene\n${OWN}`);
  await untilState(page, "done");
  await chooseFile(annotationButton(page), fileOf("parts.bed", PROMOTER));
  await expect(legend(page)).toContainText("promoter");
  await page.reload();
  await expect(legend(page)).toContainText("promoter");
  await expect(page.getByText("120 bases")).toBeVisible();
});

test("files stay as they were opened, whatever becomes of them on disk", async ({ page }, info) => {
  const [gene, parts] = [info.outputPath("gene.fa"), info.outputPath("parts.bed")];
  await writeFile(gene, `>gene\n${OWN}`);
  await writeFile(parts, PROMOTER);
  await chooseFile(button(page, "Open"), gene);
  await untilState(page, "done");
  await chooseFile(annotationButton(page), parts);
  await expect(legend(page)).toContainText("promoter");
  await Promise.all([rm(gene), rm(parts)]);
  await setNumber(page, "Scan size", 7);
  await untilState(page, "done");
  const link = await copyWith(page, "Share");
  await page.goto("about:blank");
  await visit(page, link);
  await expect(legend(page)).toContainText("promoter");
});

test("the browser asks before it leaves a large file that is not stored yet", async ({ page }) => {
  await stallSaving(page);
  await openFile(page, "long.fa", `>long\n${randomDna(300_000)}`);
  await expect(page.getByText("300,000 bases")).toBeVisible();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});

test("a file that does not fit is reported, and later work is still kept", async ({ page }) => {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.byteLength > 2000) throw new DOMException("Full", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await openFile(page, "long.fa", `>long\n${randomDna(3000)}`);
  await expect(page.getByRole("alert")).toContainText("did not let the page keep");
  await paste(page, `>short\n${OWN}`);
  await button(page, "Recent work").click();
  await expect(page.getByRole("dialog").locator("li strong")).toHaveText(["short"]);
});

test("the chosen theme is kept", async ({ page }) => {
  await button(page, "Dark theme").click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.reload();
  await expect(button(page, "Light theme")).toBeVisible();
});
