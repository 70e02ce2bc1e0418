/** The limits and quirks of graphics cards. */

import { expect } from "./fixtures.ts";
import { colourAt, locate, settled, showLines, test } from "./viewerPage.ts";

test("colours stay true with more symbols than 4,096 times the largest texture", async ({
  page,
}) => {
  const length = await page.evaluate(() => {
    const gl = viewer.canvas.getContext("webgl2") as WebGL2RenderingContext;
    const length = 4096 * gl.getParameter(gl.MAX_TEXTURE_SIZE) + 1;
    const indices = new Uint8Array(length).fill(1, length / 2);
    const palette = Uint8Array.of(220, 0, 0, 0, 220, 0);
    const shape = Shapes.shapeOf({ at: Shapes.line(0), length, samples: 400 });
    viewer.update({ shape, colouring: { indices, palette } });
    return length;
  });
  const [red, green] = [
    await colourAt(page, await locate(page, 0, 0.4 * length)),
    await colourAt(page, await locate(page, 0, 0.6 * length)),
  ];
  expect(red[0] - red[1]).toBeGreaterThan(100);
  expect(green[1] - green[0]).toBeGreaterThan(100);
});

test("no shader has a flat varying, and depths are sampled at full precision", async ({ page }) => {
  await page.evaluate(() => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    const sources: string[] = [];
    heard.sources = sources;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      sources.push(source);
      shaderSource.call(this, shader, source);
    };
    viewer.destroy(); // it has compiled a shader already
    globalThis.viewer = Scene.createViewer(document.body);
    viewer.update({ shape: Shapes.mapOf([0, 0, 1, 1]) });
  });
  await settled(page);
  await page.evaluate(() => viewer.update({ symbolAt: () => "A" }));
  await showLines(page);
  const sources = await page.evaluate(() => heard.sources as string[]);
  expect(sources.length).toBe(8); // of the cloud, the tube, the badges and the finish
  expect(sources.join()).not.toMatch(/\bflat (in|out)\b/);
  expect(sources.find((source) => source.includes("depths;"))).toContain("highp sampler2D");
});
