/** Playwright needs its own build of Firefox, so Puppeteer drives the one that users have. */

import { launch } from "puppeteer-core";
import { executable } from "./browsers.ts";
import { expect, served as test } from "./fixtures.ts";
import { SAMPLE } from "./sample.ts";

for (const form of ["site", "offline file"]) {
  test(`the ${form} folds and draws a sequence in Firefox`, async ({ siteUrl, offlineUrl }) => {
    const executablePath = executable("GMS_FIREFOX", "firefox-esr");
    const browser = await launch({ browser: "firefox", executablePath });
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(120_000);
      const errors: unknown[] = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(form === "site" ? siteUrl : offlineUrl);
      await page.waitForSelector("body[data-state=done]");

      await page.locator("::-p-aria([name='Sequence'][role='textbox'])").fill(SAMPLE);
      await page.locator("::-p-aria([name='Run'][role='button'])").click();
      await page.waitForSelector(`body[data-state=done] ::-p-text(${SAMPLE.length} bases)`);

      const hasWebGl = (all: HTMLCanvasElement[]) => all.some((each) => each.getContext("webgl2"));
      expect(await page.$$eval("canvas", hasWebGl)).toBe(true);
      expect(await page.$("[role=alert]")).toBeNull();
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
    }
  });
}
