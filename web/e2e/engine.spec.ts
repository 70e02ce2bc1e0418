/** When Python fails, the page says so, keeps the input, and works again after a retry. */

import { gzipSync } from "node:zlib";
import type { Page, Route } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { runTheSample, SAMPLE, sequenceBox, showsTheSample, untilState } from "./sample.ts";

async function explains(page: Page, message: RegExp): Promise<void> {
  await untilState(page, "error");
  await expect(page.getByRole("alert").filter({ hasText: message }).first()).toBeVisible();
  await expect(sequenceBox(page)).toHaveValue(SAMPLE);
}

async function recovers(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Try again" }).click();
  await showsTheSample(page);
}

async function inPython(page: Page, code: string): Promise<void> {
  await page.workers()[0].evaluate(`void pyodide.runPython(${JSON.stringify(code)})`);
}

/** Makes this worker evaluate `fault` in place of its next run. */
function whenFolding(page: Page, fault: string): Promise<void> {
  const imports = "import os, numpy, gms_core.bridge.runs as runs";
  return inPython(page, `${imports}; runs.run = lambda *_, **__: ${fault}`);
}

const BAD_STARTS: Record<string, [string, (route: Route) => Promise<void>]> = {
  "a lost connection": ["runtime", (route) => route.abort()],
  "a missing file": ["package", (route) => route.fulfill({ status: 404 })],
  "a damaged download": ["runtime", (route) => route.fulfill({ body: "damaged" })],
  "an interpreter that does not compile": [
    "wasm",
    (route) => route.fulfill({ body: gzipSync("") }),
  ],
};

for (const [fault, [payload, answer]] of Object.entries(BAD_STARTS)) {
  test(`a start that fails on ${fault}`, async ({ page, context }) => {
    const held = new Promise<Route>((hold) => context.route(`**/${payload}-*`, hold, { times: 1 }));
    await page.goto("./");
    await sequenceBox(page).fill(SAMPLE);
    await answer(await held);
    await explains(page, /could not start/);
    await recovers(page);
  });
}

test("a start that stalls", async ({ page, context }) => {
  await page.clock.install();
  await context.route("**/runtime-*", () => {}, { times: 1 });
  await page.goto("./");
  await sequenceBox(page).fill(SAMPLE);
  await expect(async () => {
    await page.clock.fastForward("01:01");
    expect(await page.locator("body").getAttribute("data-state")).toBe("error");
  }).toPass();
  await explains(page, /nothing happened/);
  await recovers(page);
});

test.describe("once started", () => {
  test.beforeEach(async ({ page }) => {
    await page.goto("./");
    await untilState(page, "done");
  });

  test("an interpreter that crashes", async ({ page }) => {
    await whenFolding(page, "os.abort()");
    await runTheSample(page);
    await explains(page, /stopped unexpectedly/);
    await recovers(page);
  });

  test("a worker that the browser ends", async ({ page }) => {
    await sequenceBox(page).fill(SAMPLE);
    await page.workers()[0].evaluate("void setTimeout(close)");
    await explains(page, /stopped unexpectedly/);
    await recovers(page);
  });

  test("exhausted memory", async ({ page }) => {
    await whenFolding(page, "[numpy.empty(2**30, 'u1') for _ in range(5)]");
    await runTheSample(page);
    await explains(page, /out of memory/);
    await recovers(page);
  });

  test("a heap past 2 GiB still gives right answers", async ({ page }) => {
    await inPython(page, "import numpy; held = [numpy.empty(2**14, 'u1') for _ in range(140_000)]");
    await runTheSample(page);
    await showsTheSample(page);
  });
});
