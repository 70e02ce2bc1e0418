// One tab of the page for scripts/benchmarks/tab.py. Each line in is a step of timing/steps.ts as
// JSON, [name, ...arguments], and each line out is what that step measured.

import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { runnerImport } from "vite";

const load = async (path) => (await runnerImport(`${import.meta.dirname}/${path}`)).module;
const [{ CHROMIUM }, steps] = await Promise.all([load("browsers.ts"), load("timing/steps.ts")]);

const browser = await chromium.launch(CHROMIUM);
try {
  const page = await browser.newPage();
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...values] = JSON.parse(line);
    console.log(JSON.stringify((await steps[name](page, ...values)) ?? null));
  }
} finally {
  await browser.close();
}
