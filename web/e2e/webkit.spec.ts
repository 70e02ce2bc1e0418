import { expect, served as test } from "./fixtures.ts";
import { SAMPLE } from "./sample.ts";
import { inWebKit } from "./webdriver.ts";

test.skip(process.platform !== "linux", "WebKitGTK runs on Linux.");

const ENTER = "\uE007";
const BOX = '//textarea[@id="sequence"]';
const SEARCH = '//input[@aria-label="Search"]';

/** How many pixels of the curve's canvas differ from its corner, in the next frame it draws. */
function ink(): Promise<number> {
  const canvas = document.querySelector(".viewport canvas") as HTMLCanvasElement;
  canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
  return new Promise((resolve) =>
    requestAnimationFrame(() => {
      const pen = new OffscreenCanvas(200, 200).getContext("2d");
      pen?.drawImage(canvas, 0, 0, 200, 200);
      const colours = new Uint32Array(pen?.getImageData(0, 0, 200, 200).data.buffer ?? []);
      resolve(colours.filter((colour) => colour !== colours[0]).length);
    }),
  );
}

for (const form of ["site", "offline file"]) {
  test(`the ${form} folds, draws and copies in WebKit`, ({ siteUrl, offlineUrl }) =>
    inWebKit(async (page) => {
      const state = () => page.evaluate(() => document.body.dataset.state);
      const words = () => page.evaluate(() => document.body.querySelector("main")?.textContent);
      const pasted = async () => {
        await page.click(BOX);
        await page.control("a");
        await page.control("v");
        return page.evaluate(() => document.querySelector("textarea")?.value);
      };
      await page.goto(form === "site" ? siteUrl : offlineUrl);
      await expect.poll(state).toBe("done");
      await page.click(BOX);
      await page.control("a");
      await page.type(BOX, SAMPLE);
      await page.press("Run");
      await expect.poll(words).toContain(`${SAMPLE.length} bases`);
      await expect.poll(state).toBe("done");
      await expect.poll(() => page.evaluate(ink)).toBeGreaterThan(500);

      await page.type(SEARCH, `11..30${ENTER}`);
      await expect.poll(words).toContain("20 bases");
      await page.press("Copy FASTA");
      await expect.poll(words).toContain("Copied the selection");
      await page.press("Share");
      await expect.poll(words).toContain("Copied a link");
      expect(
        await page.evaluate(() => document.querySelector("[role=alert]")?.textContent),
      ).toBeNull();
      expect(await pasted()).toMatch(/^(http|file):.*#/);
    }));
}

test("a private window of WebKit keeps its work, and starts a second tab", ({ siteUrl }) =>
  inWebKit(async (page) => {
    const seen = () =>
      page.evaluate(() => [
        document.body.dataset.state,
        document.querySelector("[role=alert]")?.textContent,
      ]);
    await page.goto(siteUrl);
    await page.press("Examples");
    await page.click('//strong[.="Phage phiX174"]'); // long enough to be stored as bytes
    const text = () => page.evaluate(() => document.querySelector("textarea")?.value);
    await expect.poll(text).toMatch(/phiX174/i);
    await page.goto(siteUrl);
    await expect.poll(text).toMatch(/phiX174/i);
    await page.openTab();
    await page.goto(siteUrl);
    await expect.poll(seen).toEqual(["done", null]);
    expect(await text()).toMatch(/phiX174/i);
  }));
