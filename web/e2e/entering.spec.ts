/** Numbers, cells and lists of records, as a hurried user enters them. */

import { expect, test } from "./fixtures.ts";
import {
  boxOf,
  button,
  numberBox,
  openFile,
  paste,
  randomDna,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

test("a number box says what is wrong, and a slider keeps its range", async ({ page }) => {
  await visit(page);
  const [size, decay] = [numberBox(page, "Scan size"), numberBox(page, "Decay")];
  await decay.fill("");
  await decay.pressSequentially("0,08\n");
  await expect(decay).toHaveValue("0.08");
  await decay.pressSequentially("e\n");
  await expect(decay).toHaveAccessibleDescription("“0.08e” is not a number. 0.08 is still in use.");
  await expect(decay).toHaveAttribute("aria-invalid", "true");

  await setNumber(page, "Decay", 500);
  await setNumber(page, "Scan size", 200);
  await expect(decay).toHaveAccessibleDescription("Decay must be a number from 0 to 100, not 500.");
  await expect(size).toHaveAttribute("aria-invalid", "false");
  await setNumber(page, "Decay", "");
  await untilState(page, "done");
  await expect(decay).toHaveValue("0.04");

  const slider = page.getByLabel("Scan size slider");
  const { x, y, width, height } = await boxOf(slider);
  await page.mouse.move(x + width - 6, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await expect(slider).toHaveAttribute("max", "200");
  expect(Math.abs(Number(await size.inputValue()) - 100)).toBeLessThan(10);

  await setNumber(page, "Samples", "30-");
  await page.getByText("More settings").click();
  await button(page, "Reset all settings").click();
  await expect(numberBox(page, "Samples")).toHaveValue("25000");
});

test("pasted cells are mapped, and many records are chosen, hidden and shown", async ({ page }) => {
  await visit(page);
  const rows = Array.from({ length: 40 }, (_, row) => `s${row}\t${row % 7},5\t${(3 * row) % 11}`);
  await paste(page, ["name\tmass\tage", ...rows].join("\n"));
  await expect(page.getByLabel("2D map of the input")).toBeVisible();

  const records = Array.from({ length: 1001 }, (_, at) => `>r${at}\n${randomDna(60, at + 1)}\n`);
  await openFile(page, "many.fa", records.join(""));
  const picker = page.getByRole("region", { name: "Choose records" });
  await expect(picker).toContainText("1,001 records");
  await untilState(page, "done");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("Filter records").fill("r1, r20 r300");
  await expect(picker.getByRole("checkbox")).toHaveCount(3);
  await button(page, "Tick all").click();
  await page.getByLabel("Filter records").fill("r99");
  await picker.getByLabel("r995").check();
  await button(page, "Model the 4 ticked").click();

  await page.locator("summary", { hasText: "Records 4" }).click();
  const shown = page.getByRole("checkbox", { name: /^Show/, checked: true });
  await button(page, "Hide all").click();
  await expect(shown).toHaveCount(0);
  await button(page, "Show only r20").click();
  await expect(shown).toHaveAccessibleName("Show r20");
  await page.getByLabel("Find records").fill("r1, r995");
  await button(page, "Show only these").click();
  await expect(shown).toHaveCount(2);
  await expect(page.getByText("4, 2 hidden")).toBeVisible();
});
