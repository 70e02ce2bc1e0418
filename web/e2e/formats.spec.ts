/** Every format opens in the page's own Python, whose libraries are trimmed and come late. */

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { expect, test } from "./fixtures.ts";
import { openFile, untilState, visit } from "./user.ts";

const ROOT = `${import.meta.dirname}/../..`;

function samples(folder: string): Record<string, [format: string, symbols: number]> {
  mkdirSync(folder, { recursive: true });
  const [python, script] = [`${ROOT}/.venv/bin/python`, `${ROOT}/tests/reading/samples.py`];
  return JSON.parse(execFileSync(python, [script, folder], { encoding: "utf8" }));
}

test("each format opens in the offline file, and is named", async ({ page, offlineUrl }, info) => {
  await page.goto(offlineUrl);
  const expected = Object.entries(samples(info.outputDir));
  expect(expected.length).toBeGreaterThan(20);
  for (const [index, [name, [format, symbols]]] of expected.entries()) {
    // Neighbours may share a note, so another one comes between them.
    await openFile(page, "between.fa", `>a\n${"A".repeat(index + 20)}`);
    await expect(page.getByText(`FASTA: ${index + 20} bases`)).toBeVisible();
    await openFile(page, name, readFileSync(`${info.outputDir}/${name}`));
    await expect(page.getByText(new RegExp(`^${format}: .*\\b${symbols} `)), name).toBeVisible();
  }
  await untilState(page, "done");
});

test("the site reports a file's encoding, and takes another", async ({ page }) => {
  await visit(page);
  await expect(page.getByLabel("Encoding")).toBeHidden();
  const words = "все счастливые семьи похожи друг на друга";
  const inWindows1251 = [...words].map((c) => (c === " " ? 32 : c.charCodeAt(0) - 0x350));
  await openFile(page, "anna.txt", Buffer.from(inWindows1251));
  await expect(page.getByText("Decoded as Windows-1251 (guessed).")).toBeVisible();
  await page.getByLabel("Encoding").selectOption("UTF-8");
  await expect(page.getByRole("alert")).toContainText("not all text in UTF-8");
  await page.getByLabel("Encoding").selectOption("Cyrillic (1251)");
  await expect(page.getByText("Decoded as Windows-1251.")).toBeVisible();
  await untilState(page, "done");
});
