/** Tracing a shape to its letters, and testing it. */

import { expect, test } from "./fixtures.ts";
import {
  annotationButton,
  boxOf,
  button,
  chooseFile,
  curve,
  downloadedBy,
  exportAs,
  exportedRows,
  fileOf,
  legend,
  numberBox,
  openExample,
  openFile,
  orbit,
  paste,
  picture,
  randomDna,
  search,
  selectionBar,
  untilState,
  visit,
} from "./user.ts";

test.beforeEach(({ page }) => visit(page));

test("a motif is found on both strands", async ({ page }) => {
  await paste(page, `${randomDna(50)}GGATCCTTAGC${randomDna(50, 2)}GCTAAGGATCC${randomDna(9, 3)}`);
  await untilState(page, "done");
  await search(page, "GGATCYTTAGN");
  await expect(selectionBar(page)).toContainText("51–61");
  await button(page, "Next hit").click();
  await expect(selectionBar(page)).toContainText("112–122");
});

test("a region is modelled alone, and so is a region of that", async ({ page }) => {
  await paste(page, `>gene\n${randomDna(708)}`);
  await untilState(page, "done");
  await search(page, "101..300");
  await button(page, "Model alone").click();
  await untilState(page, "done");
  await search(page, "51..100");
  await button(page, "Model alone").click();
  await untilState(page, "done");
  await expect(page.getByRole("heading", { name: /gene:151-200/ })).toBeVisible();
  await button(page, "Whole input").click();
  await untilState(page, "done");
  await expect(legend(page)).toContainText("708");
});

test("each colouring has its legend and its own picture", async ({ page }) => {
  const choice = page.getByLabel("Colour by", { exact: true });
  const pictures = new Set([await picture(page)]);
  const titles = (await choice.locator("option").allTextContents()).slice(1);
  for (const title of titles) {
    const before = await legend(page).innerHTML();
    await choice.selectOption(title);
    await expect.poll(() => legend(page).innerHTML()).not.toBe(before);
    pictures.add(await picture(page));
  }
  expect(titles.length).toBeGreaterThan(5);
  // CD8A has neither a tandem array nor a distinct stretch, so both of those are all grey.
  expect(titles).toEqual(expect.arrayContaining(["Repeat unit", "Distinct stretches"]));
  expect(pictures.size).toBe(titles.length);
});

test("the user's own annotations colour the curve", async ({ page }) => {
  await paste(page, `>gene\n${randomDna(200)}`);
  await untilState(page, "done");
  await chooseFile(annotationButton(page), fileOf("parts.bed", "gene\t10\t60\tpromoter\n"));
  await expect(legend(page)).toContainText("promoter");
  await page.reload();
  await expect(legend(page)).toContainText("promoter");

  await untilState(page, "done");
  const saved = await exportAs(page, "GMS file");
  await openExample(page, "Calmodulin");
  await openFile(page, saved.name, saved.data);
  await expect(legend(page)).toContainText("promoter");
});

test("long names leave the legend in sight, and the match table its last column", async ({
  page,
}) => {
  const name = "a_name_as_long_as_those_that_databases_give";
  const gene = randomDna(150);
  await paste(page, Array.from({ length: 30 }, (_, n) => `>${name}${n}\n${gene}\n`).join(""));
  await untilState(page, "done");
  await expect(legend(page).getByText(/^30 like/)).toBeInViewport({ ratio: 1 });
  await button(page, "Matches").click();
  await expect(button(page, "E-value")).toBeInViewport({ ratio: 1 });
});

test("records are renamed and hidden", async ({ page }) => {
  await openExample(page, "Human and rat HBB");
  await page.locator("summary", { hasText: "Records" }).click();
  await page
    .getByLabel(/^Name of/)
    .last()
    .fill("Rattus");
  await page.keyboard.press("Enter");
  await expect(legend(page)).toContainText("Rattus");
  const both = await picture(page);
  await page.getByRole("checkbox", { name: /^Show/ }).last().uncheck();
  await expect.poll(() => picture(page)).not.toBe(both);
});

test("clones and rounds of a loop", async ({ page }) => {
  await paste(page, randomDna(96));
  await page.getByText("More settings").click();
  await page.getByLabel("Circular").check();
  for (const name of ["Rounds", "Clones"]) {
    await numberBox(page, name).fill("2");
    await page.keyboard.press("Enter");
  }
  await untilState(page, "done");
  expect((await exportedRows(page)).filter((row) => Number(row[1]) === 1).length).toBeGreaterThan(
    3,
  );
});

test("the control turns with the model, and both are scored", async ({ page }) => {
  await button(page, "Control").click();
  await button(page, "Test").click();
  for (const score of ["Fit score", "Control score"]) {
    await expect(page.getByLabel(score)).toHaveText(/^0\.\d\d$/);
  }
  const control = page.getByLabel("Curve of the shuffled control");
  const before = await picture(page, control);
  await orbit(page);
  await expect.poll(() => picture(page, control)).not.toBe(before);
  await button(page, "Compare starts").click();
  await expect(page.getByLabel("Agreement score")).toHaveText(/^[01]\.\d\d$/);
});

test("a sweep is scrubbed, saved as a video, and applied", async ({ page }) => {
  await paste(page, randomDna(150));
  await untilState(page, "done");
  await button(page, "Sweep").click();
  const scrubber = page.getByRole("slider", { name: "Scrub" });
  await scrubber.fill("0");
  await expect(page.getByLabel("Swept value")).toHaveText("3");
  const first = await picture(page);
  expect((await exportAs(page, "SVG")).data.toString()).toContain("scan size 3,");
  const { name, data } = await downloadedBy(page, () => button(page, "Save video").click());
  expect(name).toMatch(/sweep\.webm$/);
  expect(data.readUint32BE(0)).toBe(0x1a45dfa3);
  expect(data.length).toBeGreaterThan(20_000);
  await expect(page.getByLabel("Swept value")).toHaveText("24");
  await expect.poll(() => picture(page)).not.toBe(first);
  await button(page, "Use this value").click();
  await untilState(page, "done");
  await expect(numberBox(page, "Scan size")).toHaveValue("24");
});

test("pointing at the curve names the symbol, and a click selects it", async ({ page }) => {
  await picture(page);
  const box = await boxOf(curve(page));
  let x = box.x + box.width / 4;
  await expect(async () => {
    x += 6;
    await page.mouse.move(x, box.y + box.height / 2);
    await expect(page.getByRole("tooltip")).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [0] });
  const [, number] =
    /^[ACGT] at (\d+)$/.exec(await page.locator(".readout strong").innerText()) ?? [];
  await page.mouse.click(x, box.y + box.height / 2);
  await expect(selectionBar(page)).toContainText(`${number} 1 base`);
});
