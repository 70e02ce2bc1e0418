/** A figure's title, its colours from the user's own table, and its PDF. */

import { expect, test } from "./fixtures.ts";
import { button, exportAs, openFile, randomDna, untilState, visit } from "./user.ts";

const GENE = randomDna(300);
const FASTA = ["a", "b", "c"].map((id) => `>${id} Orchis ${id} rRNA gene\n${GENE}\n`).join("");

test.beforeEach(async ({ page }) => {
  await visit(page);
  await openFile(page, "genes.fa", FASTA);
  await untilState(page, "done");
});

test("the title is the description until it is edited, and then names the file", async ({
  page,
}) => {
  const heading = page.locator(".stage-title h2").first();
  const retitle = async (text: string, key: string) => {
    await button(page, "Edit the title").click();
    await page.getByRole("textbox", { name: "Title" }).fill(text);
    await page.keyboard.press(key);
  };
  await expect(heading).toHaveText("3 records: rRNA gene");
  await retitle("Dropped", "Escape");
  await expect(heading).toHaveText("3 records: rRNA gene");
  await retitle("Orchids <b>", "Enter");
  await expect(button(page, "Edit the title")).toBeFocused();
  await page.reload();
  await untilState(page, "done");
  await expect(heading).toHaveText("Orchids <b>");
  const { name, data } = await exportAs(page, "PDF");
  expect(name).toMatch(/^Orchids.*\.pdf$/);
  expect(data.toString("latin1")).toMatch(/^%PDF.*\/Title \(Orchids <b>\)/s);
  await retitle("", "Enter");
  await expect(heading).toHaveText("3 records: rRNA gene");
});

test("records take the colours of a column, and hidden ones leave the legend", async ({ page }) => {
  const legend = page.getByRole("figure", { name: "Legend" });
  const sheet = "id,host,site\na,cow,gut\nb,pig,gut\nc,pig,skin\n";
  await page
    .locator(".colour-choice input[type=file]")
    .setInputFiles({ name: "sheet.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
  await expect(legend).toHaveText("hostcowpig");
  await page.getByRole("combobox", { name: "Column" }).selectOption("site");
  await expect(legend).toHaveText("sitegutskin");
  await page.locator("summary", { hasText: "Records" }).click();
  await page.getByRole("checkbox", { name: "Show c" }).uncheck();
  await expect(legend).toHaveText("sitegut");
  await button(page, "Undo").click();
  await expect(legend).toHaveText("sitegutskin");
});
