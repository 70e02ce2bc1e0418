// Opens an address in a new Chromium and prints the seconds until something matches a selector.

import { chromium } from "@playwright/test";
import { runnerImport } from "vite";

const { module: browsers } = await runnerImport(`${import.meta.dirname}/browsers.ts`);
const browser = await chromium.launch(browsers.CHROMIUM);
try {
  const page = await browser.newPage();
  await page.addInitScript((selector) => {
    window.outcome = new Promise((resolve, reject) => {
      new MutationObserver(() => {
        if (document.querySelector(selector)) resolve(performance.now() / 1000);
        if (document.body.dataset.state === "error")
          reject(new Error(document.querySelector("[role=alert]")?.textContent));
      }).observe(document, { subtree: true, attributeFilter: ["data-state", "data-settled"] });
      setTimeout(reject, 120_000, new Error("The page never finished."));
    });
  }, process.argv[3]);
  await page.waitForTimeout(1000); // the browser's own start is not the page's
  await page.goto(process.argv[2]);
  console.log(String(await page.evaluate("outcome")));
} finally {
  await browser.close();
}
