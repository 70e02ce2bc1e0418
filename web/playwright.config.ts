import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./e2e/browsers.ts";
import { DIST } from "./e2e/site.ts";

export default defineConfig({
  testDir: "e2e",
  outputDir: `${DIST}/test-results`,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Drawing in software takes every core, so a second browser gains nothing.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: "Chromium", testIgnore: ["firefox.spec.ts", "webkit.spec.ts"] },
    { name: "Firefox", testMatch: "firefox.spec.ts" },
    { name: "WebKit", testMatch: "webkit.spec.ts" },
  ],
  use: { launchOptions: CHROMIUM, screenshot: "only-on-failure" },
});
