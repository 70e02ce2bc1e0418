// Opens an address in a new Chromium and prints the seconds until it is "drawn" or "done".

import { chromium } from "@playwright/test";
import { runnerImport } from "vite";

const { module: browsers } = await runnerImport(`${import.meta.dirname}/browsers.ts`);
const browser = await chromium.launch(browsers.CHROMIUM);
try {
  const page = await browser.newPage();
  await page.addInitScript((moment) => {
    window.outcome = new Promise((resolve, reject) => {
      const reach = (reached) => reached === moment && resolve(performance.now() / 1000);
      // The viewer asks whether a frame has left the graphics queue before it draws the next.
      const gl = WebGL2RenderingContext.prototype;
      gl.getSyncParameter = new Proxy(gl.getSyncParameter, {
        apply(...call) {
          const status = Reflect.apply(...call);
          if (status === gl.SIGNALED) reach("drawn");
          return status;
        },
      });
      new MutationObserver(() => {
        reach(document.body.dataset.state);
        if (document.body.dataset.state === "error")
          reject(new Error(document.querySelector("[role=alert]")?.textContent));
      }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
      setTimeout(reject, 120_000, new Error("The page never finished."));
    });
  }, process.argv[3]);
  await page.waitForTimeout(1000); // the browser's own start is not the page's
  await page.goto(process.argv[2]);
  console.log(String(await page.evaluate("outcome")));
} finally {
  await browser.close();
}
