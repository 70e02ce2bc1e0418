import { defineConfig } from "@playwright/test";
import { CHROMIUM, executable } from "./e2e/browsers.ts";
import { DIST } from "./e2e/site.ts";

const IN_FIREFOX = "firefox.spec.ts";

export default defineConfig({
  testDir: "e2e",
  outputDir: `${DIST}/test-results`,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Drawing in software takes every core, so a second browser gains nothing.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { screenshot: "only-on-failure" },
  projects: [
    { name: "chromium", testIgnore: IN_FIREFOX, use: { launchOptions: CHROMIUM } },
    {
      name: "firefox",
      testMatch: IN_FIREFOX,
      use: {
        browserName: "firefox",
        channel: "moz-firefox", // an ordinary Firefox, driven over WebDriver BiDi
        launchOptions: { executablePath: executable("GMS_FIREFOX", "firefox-esr") },
      },
    },
  ],
});
