/** How the viewer answers the mouse, the keyboard and touch. */

import type { Page } from "@playwright/test";
import type { Pixel } from "../src/scene/index.ts";
import { expect } from "./fixtures.ts";
import { locate, settled, showLines, test } from "./viewerPage.ts";

const lastHeard = (page: Page, event: string) => page.evaluate((name) => heard[name], event);

async function drag(page: Page, from: Pixel, to: Pixel): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/** The pixels from the first symbol of the upper line to its last. */
async function breadth(page: Page): Promise<number> {
  return (await locate(page, 0, 20)).x - (await locate(page, 0, 0)).x;
}

test.beforeEach(({ page }) => showLines(page));

test("pointing, clicking and brushing name symbols and leave the camera alone", async ({
  page,
}) => {
  const [from, to] = [await locate(page, 1, 14), await locate(page, 1, 6)];
  await page.mouse.click(from.x, from.y + 4);
  expect(await lastHeard(page, "onHover")).toEqual({ record: 1, position: 14 });
  expect(await lastHeard(page, "onPick")).toEqual({ record: 1, position: 14 });
  await page.mouse.click(300, 200);
  expect([await lastHeard(page, "onHover"), await lastHeard(page, "onPick")]).toEqual([null, null]);

  await page.keyboard.down("Shift");
  await drag(page, from, to);
  expect(await lastHeard(page, "onBrush")).toEqual({ record: 1, start: 6, end: 15 });
  expect(await page.evaluate(() => viewer.getCamera())).toBeNull();
});

test("a drag turns the view, which another viewer can then be given", async ({ page }) => {
  const before = await breadth(page);
  await drag(page, { x: 300, y: 200 }, { x: 360, y: 220 });
  expect(await breadth(page)).toBeLessThan(0.8 * before);
  expect(await lastHeard(page, "onPick")).toBeUndefined();

  const turned = await locate(page, 0, 2);
  await page.evaluate(() => {
    const camera = heard.onCamera as ReturnType<typeof viewer.getCamera>;
    viewer.destroy();
    viewer = Scene.createViewer(document.body);
    viewer.setCamera(camera);
  });
  await showLines(page);
  expect(await locate(page, 0, 2)).toEqual(turned);
});

test("a flat shape is moved by a drag, and faced squarely whatever the view was", async ({
  page,
}) => {
  await drag(page, { x: 300, y: 200 }, { x: 360, y: 220 });
  await page.evaluate(() => viewer.update({ shape: Shapes.mapOf([0, 0, 5, 0, 2, 4]) }));
  const before = await locate(page, 0, 0);
  expect((await locate(page, 0, 1)).y).toBeCloseTo(before.y);
  await drag(page, { x: 20, y: 20 }, { x: 50, y: 10 });
  expect(await locate(page, 0, 0)).toEqual({
    x: expect.closeTo(before.x + 30, 0),
    y: expect.closeTo(before.y - 10, 0),
  });
});

test("the wheel zooms on the symbol near the pointer, which stays put", async ({ page }) => {
  const at = await locate(page, 0, 15);
  const before = await breadth(page);
  await page.mouse.move(at.x, at.y + 20);
  for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, -400);
  await expect.poll(() => breadth(page)).toBeGreaterThan(4 * before);
  expect((await locate(page, 0, 15)).y).toBeCloseTo(at.y, 0);
});

test("the keyboard alone turns, moves, zooms and resets", async ({ page }) => {
  const [home, width] = [await locate(page, 0, 0), await breadth(page)];
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+ArrowRight");
  expect((await locate(page, 0, 0)).x).toBeCloseTo(home.x - 40, 0);
  await page.keyboard.press("+");
  expect(await breadth(page)).toBeCloseTo(1.25 * width, 0);
  await page.keyboard.press("ArrowLeft");
  expect((await locate(page, 0, 0)).y).not.toBeCloseTo((await locate(page, 0, 20)).y, 0);
  await page.keyboard.press("0");
  expect(await locate(page, 0, 0)).toEqual(home);
  expect(await lastHeard(page, "onCamera")).toBeNull();
});

test("a shape that grows under a turned view stays in it", async ({ page }) => {
  await drag(page, { x: 300, y: 200 }, { x: 330, y: 200 });
  const before = await breadth(page);
  await page.evaluate(() => {
    const shape = Shapes.shapeOf(
      ...[3, -3].map((y) => ({ at: Shapes.line(y), length: 21, samples: 9 })),
    );
    viewer.update({ shape: { ...shape, coords: shape.coords.map((value) => 5 * value) } });
  });
  expect(await breadth(page)).toBeCloseTo(before, 0);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true });

  test("a tap picks, and a pinch zooms", async ({ page, context }) => {
    const { x, y } = await locate(page, 0, 5);
    await page.touchscreen.tap(x, y + 15);
    expect(await lastHeard(page, "onPick")).toEqual({ record: 0, position: 5 });

    const before = await breadth(page);
    const session = await context.newCDPSession(page);
    for (const [type, spread] of [
      ["touchStart", 50],
      ["touchMove", 100],
    ] as const) {
      const touchPoints = [-1, 1].map((side) => ({ x: 300 + side * spread, y: 200, id: side + 1 }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await settled(page);
    expect((await breadth(page)) / before).toBeCloseTo(2, 1);
  });
});
