/** Steps that the tests of the HTML export and of the notebook widget share. */

import { expect, type Locator } from "@playwright/test";
import { boxOf } from "./user.ts";

export async function settled(exhibit: Locator): Promise<void> {
  await expect(exhibit.locator("canvas")).toHaveAttribute("data-settled", "true");
}

/** Sweep the pointer across the view until it is on the curve, and give what the readout says. */
export async function pointAtTheCurve(
  exhibit: Locator,
  from: "left" | "right" = "left",
): Promise<{ readout: string; position: number }> {
  await settled(exhibit);
  const box = await boxOf(exhibit.locator("canvas"));
  for (let offset = 10; offset < box.width; offset += 16) {
    const x = box.x + (from === "left" ? offset : box.width - offset);
    await exhibit.page().mouse.move(x, box.y + box.height / 2);
    const readout = (await exhibit.locator(".readout").textContent()) ?? "";
    const [, position] = / · (\d+) · /.exec(readout) ?? [];
    if (position) return { readout, position: Number(position) };
  }
  throw new Error("The pointer never met the curve.");
}
