/** The page as a whole: accessible, usable on a phone and by keyboard, idle at rest, leak-free. */

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import {
  button,
  curve,
  numberBox,
  openExample,
  picture,
  randomDna,
  search,
  selectionBar,
  sequenceBox,
  untilState,
  visit,
} from "./user.ts";

const PANELS = ["Profile", "Matches", "Scanner", "Dot plot", "Sweep", "Test"];

async function seriousFindings(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visit(page);
    await openExample(page, "Calmodulin");
    await search(page, "DGDG");
    for (const title of await page.locator(".sidebar summary").all()) await title.click();
    for (const name of [...PANELS, "Export", "Recent work", "Help"]) {
      await button(page, name).click();
      expect(await seriousFindings(page), name).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the curve and the box are on the first screen, and nothing overflows", async ({ page }) => {
    await visit(page);
    await expect(curve(page)).toBeInViewport({ ratio: 1 });
    await expect(sequenceBox(page)).toBeInViewport();
    await openExample(page, "Polyubiquitin");
    await expect(curve(page)).toBeInViewport();
    for (const name of ["Letters", "Control", ...PANELS]) {
      await button(page, name).tap();
      expect(await page.evaluate("document.documentElement.scrollWidth"), name).toBe(360);
    }
  });
});

test("the keyboard alone folds, adjusts, searches and turns", async ({ page }) => {
  async function tabTo(target: ReturnType<Page["locator"]>) {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error(`Tab never reached ${target}.`);
  }
  await visit(page);
  await tabTo(sequenceBox(page));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(randomDna(40));
  await tabTo(button(page, "Run"));
  await page.keyboard.press("Enter");
  await untilState(page, "done");
  await tabTo(page.getByRole("slider", { name: "Scan size" }));
  await page.keyboard.press("ArrowLeft");
  await expect(numberBox(page, "Scan size")).toHaveValue("11");
  await untilState(page, "done");
  await tabTo(curve(page));
  const before = await picture(page);
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => picture(page)).not.toBe(before);
  await tabTo(page.getByRole("searchbox"));
  await page.keyboard.type("5..9\n");
  await expect(selectionBar(page)).toContainText("5–9");
});

test("nothing is drawn while nothing changes", async ({ page }) => {
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    Object.assign(window, { requested: 0 });
    window.requestAnimationFrame = (callback) => {
      Reflect.set(window, "requested", Reflect.get(window, "requested") + 1);
      return request(callback);
    };
  });
  await visit(page);
  await picture(page);
  await page.waitForTimeout(500);
  const requested = await page.evaluate("requested");
  await page.waitForTimeout(1500);
  expect(requested).toBeGreaterThan(0);
  expect(await page.evaluate("requested")).toBe(requested);
});

/** Keeps the size of each WebGL buffer, and a mark for each texture, that has not been deleted. */
function watchGraphics(): void {
  const buffers = new Map<unknown, number>();
  const textures = new Set<unknown>();
  const bound = new Map<unknown, unknown>();
  // biome-ignore lint/suspicious/noExplicitAny: the methods that are watched differ in their arguments.
  const watchers: Record<string, (result: unknown, ...args: any[]) => void> = {
    bindBuffer: (_, target, buffer) => bound.set(target, buffer),
    bufferData: (_, target, data) => buffers.set(bound.get(target), data.byteLength ?? data),
    deleteBuffer: (_, buffer) => buffers.delete(buffer),
    createTexture: (texture) => textures.add(texture),
    deleteTexture: (_, texture) => textures.delete(texture),
  };
  for (const [name, watcher] of Object.entries(watchers)) {
    const original = Reflect.get(WebGL2RenderingContext.prototype, name);
    Reflect.set(
      WebGL2RenderingContext.prototype,
      name,
      function (this: unknown, ...args: unknown[]) {
        const result = original.apply(this, args);
        watcher(result, ...args);
        return result;
      },
    );
  }
  Reflect.set(window, "graphics", () => ({
    bufferBytes: [...buffers.values()].reduce((sum, size) => sum + size, 0),
    textures: textures.size,
  }));
}

test("fifty runs hold no more memory than five", async ({ page }) => {
  await page.addInitScript(watchGraphics);
  await visit(page);
  async function heldAfter(runs: number) {
    for (let run = runs; run > 0; run--) {
      await sequenceBox(page).fill(randomDna(300, run));
      await button(page, "Run").click();
      await untilState(page, "done");
    }
    await picture(page);
    const graphics = await page.evaluate<Record<string, number>>("graphics()");
    const heap = await page.workers()[0].evaluate<number>("pyodide._module.HEAPU8.length");
    return { ...graphics, heap };
  }
  const early = await heldAfter(5);
  const late: Record<string, number> = await heldAfter(45);
  for (const [name, size] of Object.entries(early)) {
    expect(size, name).toBeGreaterThan(0);
    expect(late[name], name).toBeLessThanOrEqual(size);
  }
});
