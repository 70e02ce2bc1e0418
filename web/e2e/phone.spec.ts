/** A phone, whose on-screen keyboard is stood in for by a shrunken viewport. */

import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { SAMPLE, showsTheSample } from "./sample.ts";
import {
  button,
  numberBox,
  openFile,
  randomDna,
  search,
  selectionBar,
  sequenceBox,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 320, height: 800 } });

/** Whether the middle of an element is on the screen, with nothing over it. */
function isUncovered(target: Locator): Promise<boolean> {
  return target.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

async function expectNoSidewaysScroll(page: Page, when: string): Promise<void> {
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), when).toBe(320);
}

test("with the keyboard up, Run takes a tap and a wrong value is explained in sight", async ({
  page,
}) => {
  await visit(page);
  await sequenceBox(page).tap();
  await page.setViewportSize({ width: 320, height: 520 });
  await sequenceBox(page).fill(SAMPLE);
  await untilState(page, "paused");
  await expect(page.getByText(`${SAMPLE.length} bases`).first()).toBeVisible();
  // Run lies where the stage would be, if that stuck to the top again.
  const at = await button(page, "Run").evaluate((run) => {
    scrollBy(0, run.getBoundingClientRect().y - 220);
    return run.getBoundingClientRect();
  });
  expect(at.y).toBeLessThan(230);
  await page.touchscreen.tap(at.x + 20, at.y + 10);
  await showsTheSample(page);

  await setNumber(page, "Scan size", 5000);
  await untilState(page, "error");
  await expect(numberBox(page, "Scan size")).toHaveAccessibleDescription(/Lower the scan size/);
  await expect.poll(() => isUncovered(page.locator(".number-field .fault"))).toBe(true);
});

test("nothing scrolls sideways at 320 pixels, and long ids leave room for positions", async ({
  page,
}) => {
  await visit(page);
  await expectNoSidewaysScroll(page, "at the start");
  const id = "a_very_long_name_of_an_assembly".repeat(3);
  await openFile(page, "two.fa", `>${id}1\n${randomDna(900)}\n>${id}2\n${randomDna(800)}`);
  await expect(button(page, "Differences")).toBeVisible();
  await untilState(page, "done");
  await search(page, `${id}2:101-200`);
  expect(await isUncovered(selectionBar(page).getByText("101–200"))).toBe(true);
  await page.getByText("More settings").click();
  await page.locator("summary", { hasText: "Records" }).click();
  for (const view of ["Letters", "Profile", "Scanner", "Matches", "Differences", "Dot plot"]) {
    await button(page, view).click();
    await expectNoSidewaysScroll(page, view);
  }
});
