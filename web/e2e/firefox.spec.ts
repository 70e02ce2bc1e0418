import { expect, test } from "./fixtures.ts";
import { foldsTheSample } from "./sample.ts";

for (const form of ["site", "offline file"]) {
  test(`the ${form} folds and draws a sequence in Firefox`, async ({ page, offlineUrl }) => {
    await page.goto(form === "site" ? "./" : offlineUrl);
    await foldsTheSample(page);
    expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
    const draws = () =>
      [...document.querySelectorAll("canvas")].some((c) => c.getContext("webgl2"));
    expect(await page.evaluate(draws)).toBe(true);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}
