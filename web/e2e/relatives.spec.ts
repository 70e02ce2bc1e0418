/** Reading the shape of related records in the page. */

import { expect, test } from "./fixtures.ts";
import {
  button,
  legend,
  openExample,
  openFile,
  picture,
  randomDna,
  search,
  selectionBar,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

test("a place on a loop tells who takes it, and the list lifts a record out", async ({ page }) => {
  await visit(page);
  await openExample(page, "24 simulated haplotypes");
  await expect(legend(page)).toContainText("inverted");
  const plain = await picture(page);

  await page.getByText(/^Records/).click();
  await button(page, "Lift out sim03").click();
  expect(await picture(page)).not.toBe(plain);
  await button(page, "Lift out sim03").click();
  expect(await picture(page)).toBe(plain);

  await search(page, "sim01:760-760");
  await selectionBar(page)
    .getByText(/^About 4\d0 bases, in all 24 records; run 1 to 3 times$/)
    .click();
  await expect(selectionBar(page).getByRole("term")).toHaveCount(3);
  await expect(
    selectionBar(page).getByRole("definition").filter({ hasText: "sim24" }),
  ).toBeVisible();
});

test("a slight match is left out, in words above the curve, until the control admits it", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await visit(page);
  const [strong, slight] = [randomDna(3000, 1), randomDna(150, 2)];
  const parts = [slight, strong, strong, slight].map(
    (part, index) => part + randomDna(3000, 3 + index),
  );
  await openFile(page, "locus.txt", parts.join(""));
  const remark = page.getByText(/^The curve runs beside itself/);
  await expect(remark).toHaveText(/: 1 direct. More$/);
  await button(page, "More").click();
  await expect(remark).toContainText("Left out of the shape: 1 slight");
  const [words, scene] = [await remark.boundingBox(), await page.locator(".scene").boundingBox()];
  expect((words?.y ?? 0) + (words?.height ?? 0)).toBeLessThanOrEqual(scene?.y ?? 0);
  await setNumber(page, "Weakest drawn match, %", 0);
  await expect(remark).toHaveText(/: 2 direct\.(?! Left out)/);
});

test("the matches and the dot plot of many relatives say that pairs are left out", async ({
  page,
}) => {
  await visit(page);
  await openFile(
    page,
    "same.fasta",
    Array.from({ length: 30 }, (_, index) => `>r${index}\n${randomDna(5000)}\n`).join(""),
  );
  await expect(page.getByRole("heading", { name: "r0 and 29 more" })).toBeVisible();
  await untilState(page, "done");
  for (const name of ["Matches", "Dot plot"]) {
    await button(page, name).click();
    await expect(page.getByRole("region", { name })).toContainText("against one of them");
  }
});
