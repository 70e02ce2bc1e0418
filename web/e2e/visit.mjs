// Opens an address in a new Chromium and prints the seconds until <body data-state="done">.

import { chromium } from "@playwright/test";
import { runnerImport } from "vite";

const { module: browsers } = await runnerImport(`${import.meta.dirname}/browsers.ts`);
const browser = await chromium.launch(browsers.CHROMIUM);
try {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.outcome = new Promise((resolve, reject) => {
      new MutationObserver(() => {
        const { state } = document.body.dataset;
        if (state === "done") resolve(performance.now() / 1000);
        if (state === "error")
          reject(new Error(document.querySelector("[role=alert]")?.textContent));
      }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
      setTimeout(reject, 120_000, new Error("The page never finished."));
    });
  });
  await page.waitForTimeout(1000); // the browser's own start is not the page's
  await page.goto(process.argv[2]);
  console.log(String(await page.evaluate("outcome")));
} finally {
  await browser.close();
}
