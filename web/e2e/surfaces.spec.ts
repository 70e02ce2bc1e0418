/** Grids folded into sheets. */

import { expect, test } from "./fixtures.ts";
import {
  boxOf,
  button,
  chooseFile,
  copyWith,
  exportAs,
  legend,
  numberBox,
  openExample,
  openFile,
  picture,
  selectionBar,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

test("an alignment is read as a sheet, and comes back from a link and a file", async ({ page }) => {
  const sheet = page.getByLabel("3D surface of the input");
  const labels = page.locator("[data-mark=labels]").first();
  await visit(page);
  await openExample(page, "A simulated protein family");
  await expect(legend(page)).toContainText("Conservation");
  await expect(labels).toContainText(/Variable 5\d–7\d/);
  const open = await picture(page, sheet);

  const flat = await boxOf(page.getByRole("application", { name: /laid flat/ }));
  await page.mouse.click(flat.x + 200, flat.y + 10);
  await expect(selectionBar(page)).toContainText(/[A-Z] at row \d, column \d+ [A-D]\d+/);
  await button(page, "Label").click();
  await page.keyboard.type("Mine\n");
  await button(page, "Clear the selection").click();
  await page.getByRole("checkbox", { name: "Join top and bottom" }).check();
  await setNumber(page, "Decay", 0.8);
  await untilState(page, "done");
  expect(await picture(page, sheet)).not.toBe(open);
  await sheet.hover();
  await expect(page.getByRole("tooltip")).toContainText(/at row \d+, column \d+/);
  expect((await exportAs(page, "SVG")).data.toString()).toContain(">Mine<");

  const saved = await exportAs(page, "GMS file");
  const link = await copyWith(page, "Share");
  for (const reopen of [() => visit(page, link), () => openFile(page, saved.name, saved.data)]) {
    await openExample(page, "21 bases");
    await reopen();
    await expect(numberBox(page, "Decay")).toHaveValue("0.8");
    await expect(page.getByRole("checkbox", { name: "Join top and bottom" })).toBeChecked();
    await expect(labels).toContainText("Mine");
  }
});

test("a picture becomes a sheet, beside its shuffled control", async ({ page }) => {
  await visit(page);
  const base64 = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 30, height: 20 });
    Object.assign(canvas.getContext("2d") ?? {}, { fillStyle: "red" });
    canvas.getContext("2d")?.fillRect(0, 0, 15, 20);
    return canvas.toDataURL().split(",")[1];
  });
  const buffer = Buffer.from(base64, "base64");
  await chooseFile(button(page, "Open"), { name: "flag.png", mimeType: "image/png", buffer });
  await expect(page.getByText("Picture: 30 by 20 pixels, reduced to 2 colours.")).toBeVisible();
  await expect(legend(page)).toContainText("#FF0000");
  await button(page, "Control").click();
  await picture(page, page.getByLabel("Surface of the shuffled control"));
});
