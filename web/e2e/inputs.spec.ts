/** Input as people bring it: pasted, dropped, large, or not a sequence at all. */

import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.ts";
import {
  button,
  exportedRows,
  legend,
  openFile,
  paste,
  randomDna,
  sequenceBox,
  untilState,
  visit,
} from "./user.ts";

test.beforeEach(({ page }) => visit(page));

test("the reader's note is shown, and its guess can be overruled", async ({ page }) => {
  await paste(page, "1 gattaca-ca gattacacat\n21 ccggttaacc");
  await untilState(page, "done");
  await expect(page.getByText("29 bases of DNA")).toBeVisible();
  await expect(page.getByText(/gap/)).toBeVisible();
  await page.getByLabel("Read as").selectOption("Protein");
  await untilState(page, "done");
  await expect(page.getByText("29 residues of protein")).toBeVisible();
});

test("a gzipped file dropped on the page is opened", async ({ page }) => {
  const bytes = [...gzipSync(`>dropped\n${randomDna(300)}\n`)];
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(content)], "gene.fa.gz"));
    return transfer;
  }, bytes);
  await page.dispatchEvent("header", "drop", { dataTransfer });
  await untilState(page, "done");
  await expect(page.getByText("gene.fa.gz")).toBeVisible();
  await expect(page.getByRole("heading", { name: "dropped" })).toBeVisible();
});

test("5 MB pasted stays out of the text box, and opens on its composition", async ({ page }) => {
  await paste(page, `>large\n${randomDna(5_000_000)}`);
  await expect(page.getByText("5,000,000 bases")).toBeVisible();
  await expect(sequenceBox(page)).toHaveValue("");
  await untilState(page, "done");
  await expect(page.getByRole("radio", { name: "Composition" })).toBeChecked();
  await button(page, "Undo").click();
  await untilState(page, "done");
  await expect(sequenceBox(page)).toHaveValue(/CD8A/);
});

test("records can be chosen from among 100,000", async ({ page }) => {
  const letters = randomDna(100_040);
  const records = Array.from(
    { length: 100_000 },
    (_, i) => `>read${i}\n${letters.slice(i, i + 40)}`,
  );
  await openFile(page, "reads.fa", records.join("\n"));
  await expect(page.getByText("100,000 records, 4,000,000 bases")).toBeVisible();
  await page.getByLabel("Filter records").fill("read9999");
  await expect(page.getByText("11 records")).toBeVisible();
  await button(page, "Model these").click();
  await untilState(page, "done");
  await expect(page.getByRole("heading", { name: "read9999 and 10 more" })).toBeVisible();
});

test("a file of the wrong kind is refused, and undo brings the input back", async ({ page }) => {
  await openFile(page, "paper.pdf", "%PDF-1.7\n1 0 obj\n");
  await untilState(page, "error");
  await expect(page.getByRole("alert")).toContainText("PDF");
  await button(page, "Undo").click();
  await untilState(page, "done");
  await expect(sequenceBox(page)).toHaveValue(/CD8A/);
});

test("markup in an id stays text", async ({ page }) => {
  const id = "<img/src=x>";
  await paste(page, `>${id}\n${randomDna(60)}\n>other\n${randomDna(60, 2)}`);
  await untilState(page, "done");
  await expect(legend(page)).toContainText(id);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a table is mapped, and coloured by a label column", async ({ page }) => {
  const rows = Array.from({ length: 90 }, (_, i) => {
    const group = i % 3;
    return [Math.sin(i) + 9 * group, Math.cos(7 * i), group, ["ash", "elm", "oak"][group]].join(
      ";",
    );
  });
  await openFile(page, "trees.csv", ["height;girth;plot;kind", ...rows].join("\r\n"));
  await untilState(page, "done");
  await expect(page.getByText("90 rows")).toBeVisible();
  await expect(legend(page)).toContainText("elm");
  await page.getByLabel("plot", { exact: true }).selectOption("Label");
  await page.getByRole("radio", { name: "t-SNE" }).check();
  await untilState(page, "done");
  await expect(legend(page)).toContainText("plot");
  expect(await exportedRows(page)).toHaveLength(90);
});
