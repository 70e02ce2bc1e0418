/** A page that holds nothing but a viewer, for the tests of scene/ on shapes of known geometry. */

import type { Page } from "@playwright/test";
import { build, type Rolldown } from "vite";
import type * as scene from "../src/scene/index.ts";
import type * as shapes from "../src/scene/testShapes.ts";
import { test as base, expect } from "./fixtures.ts";

declare global {
  const Scene: typeof scene;
  const Shapes: typeof shapes;
  var viewer: scene.Viewer;
  /** The latest argument of each of the viewer's events. */
  var heard: Record<string, unknown>;
}

async function bundle(name: string, file: string): Promise<string> {
  const entry = `${import.meta.dirname}/../src/scene/${file}`;
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    // This turns on the reports of shaders that fail to compile.
    define: { "import.meta.env.DEV": "true" },
    build: { write: false, minify: false, lib: { name, entry, formats: ["iife"] } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

export const test = base.extend<object, { scripts: string[] }>({
  scripts: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    async ({}, use) =>
      use([await bundle("Scene", "index.ts"), await bundle("Shapes", "testShapes.ts")]),
    { scope: "worker" },
  ],
  viewport: { width: 600, height: 400 },
  page: async ({ page, scripts }, use) => {
    const complaints: string[] = [];
    page.on("console", (message) => {
      if (/THREE.*Error|INVALID_/.test(message.text())) complaints.push(message.text());
    });
    await page.setContent('<body style="margin: 0; height: 100vh">');
    for (const content of scripts) await page.addScriptTag({ content });
    await page.evaluate(() => {
      globalThis.heard = {};
      const events = new Proxy(
        {},
        {
          get: (_, name: string) => (value: unknown) => {
            heard[name] = value;
          },
        },
      );
      globalThis.viewer = Scene.createViewer(document.body, events);
    });
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export async function settled(page: Page): Promise<scene.ViewerStats> {
  await page.waitForFunction(() => viewer.stats().settled);
  return page.evaluate(() => viewer.stats());
}

export async function locate(page: Page, record: number, position: number): Promise<scene.Pixel> {
  await settled(page);
  const pixel = await page.evaluate((spot) => viewer.locate(spot), { record, position });
  if (!pixel) throw new Error(`Position ${position} of record ${record} is not in view.`);
  return pixel;
}

/** The red, green and blue that the canvas shows at a pixel. */
export function colourAt(page: Page, pixel: scene.Pixel): Promise<number[]> {
  return page.evaluate(({ x, y }) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
    viewer.drawNow();
    context.drawImage(viewer.canvas, -Math.floor(x), -Math.floor(y));
    return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  }, pixel);
}

/** Two level lines of 21 symbols. The upper is red, then green from symbol 10; the lower is blue. */
export async function showLines(page: Page): Promise<void> {
  await page.evaluate(() => {
    const drawn = [3, -3].map((y) => ({ at: Shapes.line(y), length: 21, samples: 400 }));
    const indices = new Uint8Array(42).fill(1, 10).fill(2, 21);
    const palette = Uint8Array.of(220, 0, 0, 0, 220, 0, 0, 0, 220);
    viewer.update({ shape: Shapes.shapeOf(...drawn), colouring: { indices, palette } });
  });
  await settled(page);
}
