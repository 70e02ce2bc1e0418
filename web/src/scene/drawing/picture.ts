/** A frame as a PNG, above the legend and caption that gms_core/export/layout.py laid out. */

import type { Footer } from "../../domain/protocol.ts";
import type { LabelMarks } from "../geometry/labels.ts";
import { THEMES } from "../themes.ts";
import type { ImageOptions } from "../types.ts";
import type { Frame } from "./composer.ts";
import { FONT_FAMILY, paintLabels } from "./labelLayer.ts";
import { squareOf } from "./overlay.ts";

const ALIGNMENTS = { start: "left", middle: "center", end: "right" } as const;

type Context = OffscreenCanvasRenderingContext2D;

/** Call this straight after drawing, while the canvas still holds the frame. */
export function picture(
  drawn: HTMLCanvasElement,
  { figure, lens, ratio, props }: Frame,
  { footer, transparent }: ImageOptions,
  labels: LabelMarks,
): Promise<Blob> {
  const theme = THEMES[props.theme];
  const scale = footer ? drawn.width / footer.width : 1;
  const height = drawn.height + Math.ceil((footer?.bottom ?? 0) * scale);
  const canvas = new OffscreenCanvas(drawn.width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as Context;
  if (!transparent) {
    context.fillStyle = theme.background;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context.drawImage(drawn, 0, 0);
  context.save();
  context.clip(new Path2D(`M0,0H${drawn.width}V${drawn.height}H0Z`));
  context.scale(ratio, ratio);
  context.strokeStyle = theme.muted;
  context.stroke(new Path2D(squareOf(figure, lens)));
  paintLabels(context, labels, props);
  context.restore();
  if (footer) {
    context.setTransform(scale, 0, 0, scale, 0, drawn.height);
    paintBoxes(context, footer.boxes);
    paintTexts(context, footer.labels, theme.ink);
    paintTexts(context, footer.notes, theme.muted);
  }
  return canvas.convertToBlob();
}

function paintBoxes(context: Context, boxes: Footer["boxes"]): void {
  for (const { x, y, width, height, corner, colours } of boxes) {
    const gradient = context.createLinearGradient(x, 0, x + width, 0);
    colours.forEach((colour, stop) => {
      gradient.addColorStop(stop / Math.max(colours.length - 1, 1), colour);
    });
    context.fillStyle = gradient;
    context.beginPath();
    context.roundRect(x, y, width, height, corner);
    context.fill();
  }
}

function paintTexts(context: Context, texts: Footer["labels"], colour: string): void {
  context.fillStyle = colour;
  for (const { x, y, text, size, anchor, bold } of texts) {
    context.font = `${bold ? 600 : 400} ${size}px ${FONT_FAMILY}`;
    context.textAlign = ALIGNMENTS[anchor];
    context.fillText(text, x, y);
  }
}
