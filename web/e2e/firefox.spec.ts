import { firefox } from "@playwright/test";
import { launch } from "puppeteer-core";
import { executable } from "./browsers.ts";
import { expect, served as test } from "./fixtures.ts";
import { SAMPLE } from "./sample.ts";

/** The calls used here, which the two drivers share. */
interface Browser {
  newPage(): Promise<{
    setDefaultTimeout(milliseconds: number): void;
    on(event: "pageerror", listener: (error: unknown) => void): unknown;
    goto(url: string): Promise<unknown>;
    waitForSelector(selector: string): Promise<unknown>;
    locator(selector: string): { fill(text: string): Promise<void>; click(): Promise<void> };
    evaluate<T>(script: () => T): Promise<T>;
  }>;
  close(): Promise<void>;
}

/** Playwright drives only its own build of Firefox, and Puppeteer only the one that users have. */
function launchFirefox(): Promise<Browser> {
  const executablePath = executable("GMS_FIREFOX", "firefox-esr");
  return executablePath === firefox.executablePath()
    ? firefox.launch({ executablePath, args: [] })
    : launch({ browser: "firefox", executablePath });
}

for (const form of ["site", "offline file"]) {
  test(`the ${form} folds and draws a sequence in Firefox`, async ({ siteUrl, offlineUrl }) => {
    const browser = await launchFirefox();
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(120_000);
      const errors: unknown[] = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(form === "site" ? siteUrl : offlineUrl);
      await page.waitForSelector("body[data-state=done]");

      await page.locator("#sequence").fill(SAMPLE);
      await page.locator('xpath=//button[normalize-space()="Run"]').click();
      const words = () =>
        page.evaluate(() => document.querySelector("[data-state=done] main")?.textContent);
      await expect.poll(words).toContain(`${SAMPLE.length} bases`);

      const hasWebGl = () =>
        [...document.querySelectorAll("canvas")].some((each) => each.getContext("webgl2"));
      expect(await page.evaluate(hasWebGl)).toBe(true);
      expect(await page.evaluate(() => document.querySelectorAll("[role=alert]").length)).toBe(0);
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
    }
  });
}
