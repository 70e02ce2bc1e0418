/** The built page, served as a static host would serve it: under a sub-path, with no headers. */

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { preview } from "vite";

export const DIST = resolve(process.env.GMS_DIST ?? `${import.meta.dirname}/../../dist`);
export const OFFLINE_URL = pathToFileURL(`${DIST}/gms.html`).href;

const SUB_PATH = "/some/sub-path/";

export async function serveSite(): Promise<{ url: string; close(): Promise<void> }> {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    base: SUB_PATH,
    build: { outDir: `${DIST}/site` },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const [url] = server.resolvedUrls?.local ?? [];
  return { url, close: () => server.close() };
}
