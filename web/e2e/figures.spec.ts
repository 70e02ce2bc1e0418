/** A figure's title, its colours from the user's own table, its PDF and its plot. */

import { expect, test } from "./fixtures.ts";
import {
  button,
  downloadedBy,
  exportAs,
  menuItem,
  numberBox,
  openFile,
  randomDna,
  untilState,
  visit,
} from "./user.ts";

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

test("the curve is saved beside its dot plot", async ({ page }) => {
  await button(page, "Dot plot").click();
  await button(page, "Save plot").click();
  const { name, data } = await downloadedBy(page, () =>
    menuItem(page, "With the curve, SVG").click(),
  );
  expect(name).toMatch(/\.with-(dotplot|identity)\.svg$/);
  expect(data.toString()).toMatch(/<path d="M.*Position in each record/s);
});

test("a point of a map is labelled by its name, and its label is edited and removed", async ({
  page,
}) => {
  const own = page.locator("[data-mark=labels] text[font-weight='700']");
  await page.getByRole("radio", { name: "Record map" }).check();
  await expect(page.getByLabel(/map of the input/)).toBeVisible();
  await untilState(page, "done");
  await page.getByText("Labels", { exact: true }).click();
  await page.getByRole("textbox", { name: "Point to label" }).fill("b");
  await page.keyboard.press("Enter");
  await own.click();
  await button(page, "Edit label").click();
  await page.getByRole("textbox", { name: "Label", exact: true }).fill("Type strain");
  await page.keyboard.press("Enter");
  await expect(own).toHaveText("Type strain");
  expect((await exportAs(page, "SVG")).data.toString()).toContain(">Type strain<");
  await button(page, "Remove label").click();
  await expect(own).toHaveCount(0);
});

test.describe("a newcomer", () => {
  test.use({ isNewcomer: true });

  test("sees one sentence and no sliders, which stay once they are unfolded", async ({ page }) => {
    await expect(page.locator(".remark")).toHaveText(/^All 3 records run together[^.]*\.$/);
    await expect(numberBox(page, "Scan size")).toBeHidden();
    await page.getByText("Tune the shape", { exact: true }).click();
    await expect(numberBox(page, "Scan size")).toBeVisible();
    await page.reload();
    await expect(numberBox(page, "Scan size")).toBeVisible();
  });
});
