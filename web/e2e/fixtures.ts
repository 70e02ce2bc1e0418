import { test as base, expect } from "@playwright/test";
import { OFFLINE_URL, serveSite } from "./site.ts";
import { keepSettingsOpen } from "./user.ts";

export { expect };

/** The two addresses of the built page. */
export const served = base.extend<{ offlineUrl: string; isNewcomer: boolean }, { siteUrl: string }>(
  {
    siteUrl: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
      async ({}, use) => {
        const site = await serveSite();
        await use(site.url);
        await site.close();
      },
      { scope: "worker" },
    ],
    baseURL: ({ siteUrl }, use) => use(siteUrl),
    offlineUrl: OFFLINE_URL,
    isNewcomer: [false, { option: true }],
    context: async ({ context, isNewcomer }, use) => {
      if (!isNewcomer) await context.addInitScript(keepSettingsOpen);
      await use(context);
    },
  },
);

/** These tests also fail on a request that leaves, a policy violation or a page error. */
export const test = served.extend<{ faults: string[] }>({
  faults: [
    async ({ context, siteUrl }, use) => {
      const faults: string[] = [];
      const own = [siteUrl, "file:", "blob:", "data:"];
      context.on("request", (request) => {
        const url = request.url();
        if (!own.some((start) => url.startsWith(start))) faults.push(`request to ${url}`);
      });
      context.on("console", (message) => {
        if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
      });
      context.on("weberror", (event) => faults.push(String(event.error())));
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
