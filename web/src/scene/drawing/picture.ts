/** A frame with its legend and caption underneath, as a PNG. */

import { FONT_FAMILY, type Theme } from "../themes.ts";
import type { ImageOptions, Legend } from "../types.ts";

/** The legend is laid out as if the picture were this wide, then scaled with it. */
const LAYOUT_WIDTH = 1000;
const MARGIN = 24;
const LINE = 22;
const GAP = 16;
const SWATCH = 11;
const RAMP_WIDTH = 220;
const LONGEST_LABEL = 60;

type Context = OffscreenCanvasRenderingContext2D;

/** One piece of the legend, which is never broken across lines. */
interface Piece {
  readonly width: number;
  draw(x: number, y: number): void;
}

/** Call this straight after drawing, while the canvas still holds the frame. */
export function picture(
  frame: HTMLCanvasElement,
  theme: Theme,
  options: ImageOptions,
): Promise<Blob> {
  const canvas = new OffscreenCanvas(frame.width, frame.height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as Context;
  const text = (words: string, colour: string, weight = 400) =>
    label(context, words, colour, weight);
  const { legend, caption } = options;
  const lines = [
    ...wrapped(
      legend ? [text(legend.title, theme.ink, 600), ...keys(context, legend, theme)] : [],
      GAP,
    ),
    ...wrapped(caption?.split(/\s+/).map((word) => text(word, theme.muted)) ?? [], 4),
  ];

  const scale = frame.width / LAYOUT_WIDTH;
  if (lines.length) canvas.height += Math.ceil((lines.length * LINE + MARGIN) * scale);
  if (!options.transparent) {
    context.fillStyle = theme.background;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context.drawImage(frame, 0, 0);
  context.translate(0, frame.height);
  context.scale(scale, scale);
  context.textBaseline = "middle";
  lines.forEach((line, row) => {
    line.draw(MARGIN, (row + 0.5) * LINE);
  });
  return canvas.convertToBlob();
}

function keys(context: Context, { kind, entries, ramp }: Legend, { ink }: Theme): Piece[] {
  const labels = entries.map((entry) => label(context, entry.label, ink, 400));
  const swatches = entries.map(({ colour }, index) =>
    joined([bar(context, [colour], SWATCH), labels[index]], 6),
  );
  if (kind === "categories") return swatches;
  return [joined([labels[0], bar(context, ramp, RAMP_WIDTH), labels[1]], 8), ...swatches.slice(2)];
}

function label(context: Context, text: string, colour: string, weight: number): Piece {
  const font = `${weight} 13px ${FONT_FAMILY}`;
  const shown = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
  context.font = font;
  return {
    width: context.measureText(shown).width,
    draw(x, y) {
      context.font = font;
      context.fillStyle = colour;
      context.fillText(shown, x, y);
    },
  };
}

function bar(context: Context, colours: readonly string[], width: number): Piece {
  return {
    width,
    draw(x, y) {
      const gradient = context.createLinearGradient(x, 0, x + width, 0);
      colours.forEach((colour, stop) => {
        gradient.addColorStop(stop / Math.max(colours.length - 1, 1), colour);
      });
      context.fillStyle = gradient;
      context.beginPath();
      context.roundRect(x, y - SWATCH / 2, width, SWATCH, SWATCH / 2);
      context.fill();
    },
  };
}

function joined(pieces: readonly Piece[], gap: number): Piece {
  return {
    width: pieces.reduce((sum, { width }) => sum + width + gap, -gap),
    draw(x, y) {
      let left = x;
      for (const piece of pieces) {
        piece.draw(left, y);
        left += piece.width + gap;
      }
    },
  };
}

function wrapped(pieces: readonly Piece[], gap: number): Piece[] {
  const lines: Piece[][] = [];
  let room = 0;
  for (const piece of pieces) {
    if (piece.width > room || !lines.length) {
      lines.push([]);
      room = LAYOUT_WIDTH - 2 * MARGIN;
    }
    lines[lines.length - 1].push(piece);
    room -= piece.width + gap;
  }
  return lines.map((line) => joined(line, gap));
}
