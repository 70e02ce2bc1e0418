/** Labels on the stage, and the user's own. */

import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { boxOf, button, exportAs, openExample, orbit, search, untilState, visit } from "./user.ts";

const labels = (page: Page) => page.locator("[data-mark=labels] text");

test("callouts name the structures, and a label of one's own is moved, kept and removed", async ({
  page,
}) => {
  await visit(page);
  await openExample(page, "24 simulated haplotypes");
  const callout = labels(page).getByText(/^Insertion, 420 bases, in 6 of 24$/);
  await expect(callout).toBeVisible();
  await orbit(page);
  await expect(callout).toBeVisible();

  await search(page, "sim01:200-300");
  await button(page, "Label").click();
  await page.getByRole("textbox", { name: "Label" }).fill("<i>mine</i>");
  await page.keyboard.press("Enter");
  await button(page, "Reset view").click();
  const own = labels(page).getByText("<i>mine</i>");
  await expect(page.locator("canvas[data-settled=true]")).toBeVisible();
  await own.hover();
  const before = await boxOf(own);
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2 + 60, before.y + before.height / 2 + 30);
  await page.mouse.up();

  await page.getByText("Labels", { exact: true }).click();
  await page.getByRole("checkbox", { name: "Main structures" }).uncheck();
  await expect(callout).toHaveCount(0);
  await page.reload();
  await untilState(page, "done");
  await expect.poll(async () => (await boxOf(own)).x - before.x).toBeGreaterThan(45);
  await expect(callout).toHaveCount(0);
  expect((await exportAs(page, "SVG")).data.toString()).toContain("&lt;i&gt;mine&lt;/i&gt;");

  await own.click();
  await button(page, "Remove label").click();
  await expect(own).toHaveCount(0);
});
