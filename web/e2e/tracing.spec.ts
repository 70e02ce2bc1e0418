/** From a name, a value or a click to the very letters. */

import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import {
  annotationButton,
  boxOf,
  button,
  chooseFile,
  copyWith,
  fileOf,
  legend,
  numberBox,
  openFile,
  picture,
  randomDna,
  search,
  selectionBar,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

const otherStrand = (letters: string) =>
  [...letters].reduce((other, base) => "TGCA"["ACGT".indexOf(base)] + other, "");

async function open(page: Page, content: string, note: RegExp): Promise<void> {
  await visit(page);
  await openFile(page, "input.txt", content);
  await expect(page.locator(".summary")).toHaveText(note);
  await untilState(page, "done");
}

async function copied(page: Page): Promise<string[]> {
  const [header, ...lines] = (await copyWith(page, "Copy FASTA")).trim().split("\n");
  return [header, lines.join("")];
}

test("a gene, a hit and a track's names and values are traced to their letters", async ({
  page,
}) => {
  const letters = randomDna(600);
  const gene = `     CDS             complement(join(21..50,101..160))\n${" ".repeat(21)}/gene="matK"`;
  const head = `LOCUS       ring 600 bp DNA circular\nFEATURES\n${gene}`;
  await open(page, `${head}\nORIGIN\n        1 ${letters}\n//\n`, /600 bases/);

  await search(page, "matK");
  expect((await boxOf(page.getByText("1 of 1: matK (CDS)"))).width).toBeGreaterThan(50);
  await expect(selectionBar(page)).toContainText("CDS matK, 90 bases in 2 parts, minus strand");
  expect(await copied(page)).toEqual([
    ">matK CDS ring:complement(join(21..50,101..160))",
    otherStrand(letters.slice(20, 50) + letters.slice(100, 160)),
  ]);
  await page.getByRole("button", { name: /as a motif/ }).click();
  await expect(button(page, "1 as a name")).toBeVisible();

  const motif = otherStrand(letters.slice(-10) + letters.slice(0, 10));
  await search(page, motif);
  await expect(selectionBar(page)).toContainText("591–10 20 bases, minus strand");
  expect(await copied(page)).toEqual([">ring:591-10/rc", motif]);

  const symbols = page.getByRole("slider", { name: "Symbols" });
  await chooseFile(annotationButton(page), fileOf("own.bed", "ring\t0\t40\tenhancer\n"));
  await expect(legend(page)).toContainText("enhancer");
  await search(page, "enhancer");
  await expect(selectionBar(page)).toContainText("1–40");
  await symbols.press("Home");
  await expect(page.getByRole("tooltip")).toContainText("enhancer");

  const depths = "ring\t0\t2\t500\nring\t2\t300\t2\nring\t300\t600\t3\n";
  await chooseFile(annotationButton(page), fileOf("depth.bedgraph", depths));
  await expect(legend(page)).toHaveText("depth.bedgraph2500");
  await symbols.press("Home");
  await expect(page.getByRole("tooltip")).toContainText("500 in depth.bedgraph");
  await button(page, "Select the highest value").click();
  await expect(selectionBar(page)).toContainText("1–2 2 bases");
  await setNumber(page, "Colour up to", "2,5");
  await expect(legend(page)).toContainText("≥ 2.5");
  await setNumber(page, "Colour from", 7);
  await expect(numberBox(page, "Colour from")).toHaveAccessibleDescription(/must rise/);
  await page.reload();
  await expect(legend(page)).toContainText("≥ 2.5");

  await untilState(page, "done");
  await search(page, "551..50");
  await expect(selectionBar(page)).toContainText("551–50");
  await button(page, "Model alone").click();
  await expect(page.getByRole("heading", { name: "ring:551-50", exact: true })).toBeVisible();
});

test("a click opens the alignment at its place, and records keep their colours", async ({
  page,
}) => {
  const [left, extra, right] = [randomDna(2000), randomDna(600, 2), randomDna(2000, 3)];
  const records = [randomDna(500, 4), left + extra + right, left + right];
  await open(page, records.map((each, at) => `>r${at}\n${each}\n`).join(""), /3 records/);
  const marked = page.locator(".alignment :is(.query, .target) [aria-current]");

  await search(page, "r1 2,300");
  await expect(selectionBar(page)).toContainText("Aligned with r2");
  await expect(marked).toHaveText([extra[299], "-"]);
  await expect(marked.first()).toBeInViewport();

  const swatches = () =>
    legend(page)
      .locator(".swatch")
      .evaluateAll((all) => all.map((each) => each.style.background));
  const own = await swatches();
  await button(page, "Dot plot").click();
  await page.getByRole("radio", { name: "Matches" }).check();
  const box = await boxOf(page.getByRole("application"));
  const ruler = 17;
  const pixel = (position: number) => ruler + ((box.width - ruler) * position) / 9100;
  await expect(async () => {
    await page.mouse.click(box.x + pixel(500 + 1500), box.y + pixel(5100 + 1500));
    await expect(legend(page)).toContainText("Match", { timeout: 1000 });
  }).toPass();
  expect(await swatches()).toEqual(own.slice(1));
  await expect(marked.first()).toBeInViewport();
  const position = Number(await marked.first().getAttribute("data-position"));
  expect(Math.abs(position - 2000)).toBeLessThan(100);
});

test("the control is in sight after a search has zoomed in, and its score is explained", async ({
  page,
}) => {
  await open(page, `${randomDna(600)}${randomDna(3100, 2)}${randomDna(600)}`, /4,300 bases/);
  await search(page, "2150..2160");
  await button(page, "Clear the selection").click(); // its card would lie over the control
  await button(page, "Test").click();
  await button(page, "Control").click();
  await expect(page.getByLabel("Control score")).toHaveText(/\d/);
  await picture(page, page.getByLabel("Curve of the shuffled control")); // fails on a blank one
  await expect(page.getByText(/^The control fits/)).toBeVisible();
});
