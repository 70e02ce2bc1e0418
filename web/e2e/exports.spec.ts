/** What is exported is what is shown, and is the finished model of the input in the box. */

import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import {
  button,
  curve,
  downloadedBy,
  exportAs,
  openFile,
  paste,
  randomDna,
  search,
  sequenceBox,
  untilState,
  visit,
} from "./user.ts";

test.beforeEach(({ page }) => visit(page));

async function expectRefusal(page: Page, reason: string): Promise<void> {
  await button(page, "Export").click();
  await expect(page.locator(".menu:popover-open")).toContainText(reason);
  await expect(page.locator(".menu:popover-open .menu-item")).toHaveCount(0);
  await page.keyboard.press("Escape");
}

test("an outdated or unfinished model is not passed off as the input's", async ({ page }) => {
  await search(page, "10..40");
  await sequenceBox(page).press("A");
  await expect(button(page, "Model alone")).toBeDisabled();
  await expectRefusal(page, "has changed");
  await paste(page, ">lonely header");
  await untilState(page, "error");
  await expectRefusal(page, "no model");

  // Only the published shape takes long enough to be paused.
  for (const name of ["Repeats", "Published shape"])
    await page.getByRole("radio", { name }).check();
  await untilState(page, "error");
  await openFile(page, "long.fa", `>long\n${randomDna(400_000)}`);
  await button(page, "Pause").click();
  await expectRefusal(page, "paused");
  await button(page, "Cancel").click();
  await expectRefusal(page, "cancelled");
  await button(page, "Share").click();
  const saved = await downloadedBy(page, () => button(page, "Run and save .gms file").click());
  expect(saved.name).toBe("long.gms");
  await untilState(page, "done");
});

test("a table's SVG is zoomed as the map on screen is", async ({ page }) => {
  const rows = Array.from({ length: 60 }, (_, i) => `${Math.sin(i)},${Math.cos(7 * i)},${i % 3}`);
  await openFile(page, "trees.csv", ["height,girth,age", ...rows].join("\n"));
  await untilState(page, "done");
  const widthAfter = async (key: string) => {
    await curve(page).press(key);
    const svg = (await exportAs(page, "SVG")).data.toString();
    const columns = [...svg.matchAll(/<circle cx="([^"]+)/g)].map(([, x]) => Number(x));
    return Math.max(...columns) - Math.min(...columns);
  };
  const width = await widthAfter("-");
  expect(await widthAfter("-")).toBeLessThan(0.9 * width);
});
