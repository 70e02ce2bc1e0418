/** The page as it is delivered: hosted under a sub-path, and as one file with no network. */

import { readFileSync, statSync } from "node:fs";
import { expect, test } from "./fixtures.ts";
import { foldsTheSample, sequenceBox, untilState } from "./sample.ts";
import { DIST } from "./site.ts";

test("the site folds a pasted sequence under a sub-path", async ({ page }) => {
  await page.goto("./");
  expect(new URL(page.url()).pathname).not.toBe("/");
  await foldsTheSample(page);
});

test("the offline file folds a pasted sequence and asks for nothing", async ({
  page,
  context,
  offlineUrl,
}) => {
  const asked: string[] = [];
  context.on("request", (request) => asked.push(request.url()));
  await context.setOffline(true);
  await page.goto(offlineUrl);
  await foldsTheSample(page);
  expect(asked.filter((url) => !/^(blob|data):/.test(url))).toEqual([offlineUrl]);
});

test("the site shows progress and a curve while Python loads", async ({ page, context }) => {
  await context.route("**/runtime-*", () => {});
  await page.goto("./");
  await untilState(page, "loading");
  await expect(page.getByRole("progressbar").first()).toBeVisible();
  await expect(page.locator("canvas").first()).toBeVisible();
  await expect(sequenceBox(page)).toBeEditable();
});

test("the site offers the offline file, of at most 18 MB", async ({ page }) => {
  await page.goto("./");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Help" }).click();
  await page.getByRole("link", { name: /offline file/ }).click();
  const path = await (await download).path();
  expect(readFileSync(path).equals(readFileSync(`${DIST}/gms.html`))).toBe(true);
  expect(statSync(path).size).toBeLessThanOrEqual(18_000_000);
});

test("both forms carry the licences of what they bundle", async ({ page, offlineUrl }) => {
  const bundled = ["Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers"];
  bundled.push("three.js authors", "preact", "comlink", "chardet", "openpyxl", "Emscripten");
  for (const url of ["./", offlineUrl]) {
    await page.goto(url);
    const text = await page.locator("#gms-licences").textContent();
    for (const name of bundled) expect(text).toContain(name);
  }
});

test("the policy stops the page and its worker from reaching another origin", async ({
  page,
  faults,
  siteUrl,
}) => {
  await page.goto("./");
  await untilState(page, "done");
  // The test's own server, under another name.
  const elsewhere = siteUrl.replace("127.0.0.1", "localhost");
  for (const scope of [page, page.workers()[0]]) {
    const refusal = (url: string) =>
      new Promise((resolve) => {
        self.addEventListener("securitypolicyviolation", (event) =>
          resolve(event.effectiveDirective),
        );
        const request = new XMLHttpRequest();
        request.open("GET", url);
        request.onload = () => resolve("loaded");
        request.send();
      });
    expect(await (scope as typeof page).evaluate(refusal, elsewhere)).toBe("connect-src");
  }
  // The watch that every other test relies on has seen them.
  await expect.poll(() => faults.length).toBeGreaterThanOrEqual(2);
  faults.length = 0;
});
