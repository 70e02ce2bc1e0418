/** The shortest journey, which the tests of delivery and of failures share. */

import { expect, type Page } from "@playwright/test";

export const SAMPLE = "GATTACACCGTAGGCTTAACG".repeat(3) + "TTGACCATGCAAGT".repeat(3);

export const sequenceBox = (page: Page) =>
  page.getByRole("textbox", { name: "Sequence", exact: true });

export const untilState = (page: Page, state: string) =>
  expect(page.locator("body")).toHaveAttribute("data-state", state);

export async function runTheSample(page: Page): Promise<void> {
  await sequenceBox(page).fill(SAMPLE);
  await page.getByRole("button", { name: "Run", exact: true }).click();
}

/** Python has read the sample, and its model is finished. */
export async function showsTheSample(page: Page): Promise<void> {
  await untilState(page, "done");
  await expect(sequenceBox(page)).toHaveValue(SAMPLE);
  await expect(page.getByText(`${SAMPLE.length} bases`).first()).toBeVisible();
}

export async function foldsTheSample(page: Page): Promise<void> {
  await untilState(page, "done");
  await runTheSample(page);
  await showsTheSample(page);
}
