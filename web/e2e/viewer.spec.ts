/** What the viewer draws, and what it does with its resources. */

import type { Page } from "@playwright/test";
import type { ViewerProps } from "../src/scene/index.ts";
import { expect } from "./fixtures.ts";
import { colourAt, locate, settled, showLines, test } from "./viewerPage.ts";

const NAMES = {
  red: [220, 0, 0],
  green: [0, 220, 0],
  blue: [0, 0, 220],
  "pale red": [245, 175, 175],
  "pale blue": [175, 175, 245],
  orange: [232, 101, 12],
  sky: [31, 143, 224],
  pink: [214, 64, 159],
  white: [255, 255, 255],
  night: [15, 20, 27],
};

function nameOf(rgb: number[]): string {
  const gap = ([, known]: [string, number[]]) => Math.hypot(...known.map((v, i) => v - rgb[i]));
  return Object.entries(NAMES).sort((a, b) => gap(a) - gap(b))[0][0];
}

const seen = async (page: Page, record: number, position: number) =>
  nameOf(await colourAt(page, await locate(page, record, position)));
const update = (page: Page, changes: Partial<ViewerProps>) =>
  page.evaluate((props) => viewer.update(props), changes);

test("each symbol has its own colour, and a hidden record is gone", async ({ page }) => {
  await showLines(page);
  expect([await seen(page, 0, 9.3), await seen(page, 0, 9.7)]).toEqual(["red", "green"]);
  expect(await seen(page, 1, 0)).toBe("blue");
  const lower = await locate(page, 1, 5);
  await update(page, { hidden: [1] });
  expect(nameOf(await colourAt(page, lower))).toBe("white");
  await update(page, { theme: "dark" });
  expect(await colourAt(page, lower)).toEqual(NAMES.night);
});

test("a selection keeps its colours while the rest fades; matches and hits have their own", async ({
  page,
}) => {
  await showLines(page);
  await update(page, {
    selection: [{ record: 0, start: 0, end: 3 }],
    match: [
      { record: 0, start: 12, end: 15 },
      { record: 1, start: 12, end: 15 },
    ],
    hits: [{ record: 1, start: 2, end: 3 }],
  });
  expect([await seen(page, 0, 2), await seen(page, 0, 3)]).toEqual(["red", "pale red"]);
  expect([await seen(page, 0, 13), await seen(page, 1, 13)]).toEqual(["sky", "orange"]);
  expect([await seen(page, 1, 2), await seen(page, 1, 6)]).toEqual(["pink", "pale blue"]);
});

test("nothing is drawn while nothing changes, nor for the hover and the scanner", async ({
  page,
}) => {
  await showLines(page);
  const { frames } = await settled(page);
  await update(page, { hover: { record: 0, position: 4 }, hits: [] });
  await update(page, { scanner: { record: 1, position: 7.5, size: 4 } });
  await page.waitForTimeout(400);
  expect((await settled(page)).frames).toBe(frames);
  for (const [mark, at] of [
    ["hover", await locate(page, 0, 4)],
    ["scanner", await locate(page, 1, 7.5)],
  ] as const) {
    const box = await page.locator(`[data-mark=${mark}]`).boundingBox();
    expect(box && [box.x + box.width / 2, box.y + box.height / 2]).toEqual([
      expect.closeTo(at.x, 0),
      expect.closeTo(at.y, 0),
    ]);
  }
});

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`a new shape with motion set to ${reducedMotion}`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion });
    await page.clock.install();
    await showLines(page);
    await page.evaluate(() => viewer.setCamera(viewer.currentCamera()));
    const from = await locate(page, 0, 10);
    await page.clock.pauseAt(Date.now() + 600_000);
    await page.evaluate(() => {
      // Reading the canvas waits for its last frame, which the stopped clock would not.
      viewer.canvas.toDataURL();
      const drawn = [-1, -3].map((y) => ({ at: Shapes.line(y), length: 21, samples: 33 }));
      viewer.update({ shape: Shapes.shapeOf(...drawn) });
    });
    await page.clock.runFor(50);
    const early = await page.evaluate(() => viewer.locate({ record: 0, position: 10 }));
    await page.clock.resume();
    const to = await locate(page, 0, 10);
    const share = ((early?.y ?? 0) - from.y) / (to.y - from.y);
    expect(share).toBeGreaterThan(0);
    expect(share < 0.9).toBe(reducedMotion === "no-preference");
  });
}

test("a million points draw with few vertices, and open up to their letters", async ({ page }) => {
  await page.evaluate(() => {
    const shape = Shapes.shapeOf({ at: Shapes.coil(20_000, 0.002), length: 500_000, samples: 1e6 });
    viewer.update({ shape, symbolAt: (_, position) => "ACGT"[position % 4] });
  });
  expect(await settled(page)).toMatchObject({ icons: 0 });
  expect((await settled(page)).vertices).toBeLessThan(100_000);
  expect(await seen(page, 0, 123_456)).not.toBe("white");

  await update(page, { hits: [{ record: 0, start: 123_456, end: 123_457 }] });
  expect(await seen(page, 0, 123_456)).toBe("pink");
  // Close enough that the coil's turns do not cover each other's letters.
  await page.evaluate(() =>
    viewer.focus([{ record: 0, start: 123_456, end: 123_457 }], { fill: 1.2 }),
  );
  expect((await settled(page)).icons).toBeGreaterThan(20);
});

test("the rows of a table are dots that can be pointed at", async ({ page }) => {
  await page.evaluate(() => {
    const shape = Shapes.mapOf([0, 0, 5, 1, 2, 4]);
    const palette = Uint8Array.of(220, 0, 0, 0, 220, 0);
    viewer.update({ shape, colouring: { indices: Uint8Array.of(0, 1, 0), palette } });
  });
  expect([await seen(page, 0, 0), await seen(page, 0, 1)]).toEqual(["red", "green"]);
  const { x, y } = await locate(page, 0, 2);
  await page.mouse.move(x + 3, y);
  expect(await page.evaluate(() => heard.onHover)).toEqual({ record: 0, position: 2 });
});

test("fifty runs hold no more on the GPU than five", async ({ page }) => {
  const run = (times: number) =>
    page.evaluate((count) => {
      for (let index = 0; index < count; index++) {
        const length = 40 + index;
        viewer.update({
          shape: Shapes.shapeOf({ at: Shapes.coil(2, 3), length, samples: 500 + 100 * index }),
          colouring: { indices: new Uint8Array(length), palette: Uint8Array.of(index, 0, 0) },
          symbolAt: (_, position) => `${index}.${position}`,
        });
        viewer.drawNow();
      }
      const { geometries, textures, programs, bufferBytes } = viewer.stats();
      return { geometries, textures, programs, bufferBytes };
    }, times);
  const five = await run(5);
  expect(await run(45)).toEqual(five);
});

test("a lost context is reported, and the picture comes back with it", async ({ page }) => {
  await showLines(page);
  const switcher = await page.evaluateHandle(() =>
    viewer.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await switcher.evaluate((extension) => extension?.loseContext());
  await page.waitForFunction(() => heard.onFailure === "context-lost");
  await update(page, { theme: "dark" });
  await expect(page.evaluate(() => viewer.image())).rejects.toThrow(/picture/);
  await switcher.evaluate((extension) => extension?.restoreContext());
  await page.waitForFunction(() => "onRestored" in heard);
  expect([await seen(page, 0, 3), await seen(page, 1, 3)]).toEqual(["red", "blue"]);
});

test("missing WebGL is reported, and the viewer can still be used and destroyed", async ({
  page,
}) => {
  const cause = await page.evaluate(() => {
    viewer.destroy();
    HTMLCanvasElement.prototype.getContext = () => null;
    return new Promise((onFailure) => {
      viewer = Scene.createViewer(document.body, { onFailure });
    });
  });
  expect(cause).toBe("no-webgl");
  await showLines(page);
  await page.evaluate(() => viewer.destroy());
  await expect(page.locator("canvas")).toHaveCount(0);
});

test("a picture has the asked width, and its legend underneath", async ({ page }) => {
  await showLines(page);
  const { x, y } = await locate(page, 0, 3);
  const picture = await page.evaluate(
    async ([x, y]) => {
      const key = { x: 28, y: 9, width: 11, height: 11, corner: 3, colours: ["#123456"] };
      const boxes = [{ ...key, outline: null }];
      const footer = { width: 800, bottom: 40, boxes, labels: [], notes: [] };
      const image = await createImageBitmap(
        await viewer.image({ width: 1800, footer, transparent: true }),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext(
        "2d",
      ) as OffscreenCanvasRenderingContext2D;
      context.drawImage(image, 0, 0);
      const below = new Uint32Array(
        context.getImageData(0, 1200, 1800, image.height - 1200).data.buffer,
      );
      return {
        width: image.width,
        onCurve: [...context.getImageData(3 * x, 3 * y, 1, 1).data],
        cornerOpacity: context.getImageData(0, 0, 1, 1).data[3],
        hasKey: below.includes(0xff563412),
        canvasWidth: viewer.canvas.width,
      };
    },
    [x, y],
  );
  expect(picture).toMatchObject({ width: 1800, cornerOpacity: 0, hasKey: true, canvasWidth: 600 });
  expect(nameOf(picture.onCurve)).toBe("red");
});

test("the canvas can be recorded", async ({ page }) => {
  await showLines(page);
  const size = await page.evaluate(async () => {
    const video = document.createElement("video");
    video.muted = true;
    video.srcObject = viewer.canvas.captureStream();
    viewer.drawNow();
    await video.play();
    return [video.videoWidth, video.videoHeight];
  });
  expect(size).toEqual([600, 400]);
});
