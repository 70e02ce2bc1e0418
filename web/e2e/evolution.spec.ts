/** Evolving a sequence toward a line that the user draws. */

import { expect, test } from "./fixtures.ts";
import { boxOf, button, downloadedBy, numberBox, sequenceBox, untilState, visit } from "./user.ts";

test("a drawn line is evolved, paused, kept, saved and taken as the input", async ({ page }) => {
  await visit(page);
  await button(page, "Evolve").click();
  const panel = page.getByRole("dialog");
  const press = (name: string) => panel.getByRole("button", { name, exact: true }).click();
  const letters = panel.locator(".evolved-letters");
  await expect(panel).toContainText("not a physical fold");

  const { x, y } = await boxOf(panel.getByLabel("Drawing pad"));
  await page.mouse.move(x + 300, y + 60);
  await page.mouse.down();
  for (const [right, down] of [
    [60, 60],
    [60, 260],
    [300, 260],
  ]) {
    await page.mouse.move(x + right, y + down, { steps: 3 });
  }
  await page.mouse.up();
  await expect(panel.locator("[data-score]")).toHaveText(/^0\.0/);
  await expect(panel.locator("[data-mark=ghost]")).toHaveAttribute("d", /^M.*L/);
  await press("Pause");

  // Python answers in order, so the refusal also shows that the pause has taken hold.
  await panel.getByText("Options").click();
  await numberBox(page, "Length").fill("5");
  await page.keyboard.press("Enter");
  await expect(panel.getByRole("alert")).toContainText("12 to 10,000");
  const best = await letters.innerText();
  await press("Close");
  await page.reload();
  await untilState(page, "done");
  await button(page, "Evolve").click();
  await expect(letters).toHaveText(best);

  const fasta = (await downloadedBy(page, () => press("Save FASTA"))).data.toString();
  expect(fasta).toMatch(/^>evolved --match phase --scan-size 30 /);
  expect(fasta.split("\n").slice(1).join("")).toBe(best);
  await press("Use as input");
  await untilState(page, "done");
  await expect(sequenceBox(page)).toHaveValue(fasta);
  await expect(numberBox(page, "Scan size")).toHaveValue("30");
  await button(page, "Undo").click();
  await expect(sequenceBox(page)).toHaveValue(/CD8A/);
});
