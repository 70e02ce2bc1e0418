/** The dot plot's layers. The plot is a square; x runs to the right and y down. */

import type { Match } from "../../domain/protocol.ts";
import { placeRanges, type Range, type Sequences } from "../../domain/sequences.ts";
import { HIGHLIGHT_COLOURS } from "../../scene/index.ts";
import { fillRanges, paintRuler, RULER_HEIGHT } from "../axis/painting.ts";
import { lengthOf, scaleOf } from "../axis/spans.ts";
import type { Point } from "../canvas/gestures.ts";
import { highlights, inks } from "../canvas/inks.ts";
import type { Pen } from "../canvas/Layer.tsx";
import { eachLine, type Lines } from "./diagonals.ts";

export interface Square {
  x: Range;
  y: Range;
}

/** Told apart by their slant and place as well as by colour. */
export const KIND_COLOURS = { direct: "#5b6ee1", inverted: "#cc5a9a", tandem: "#009e73" } as const;

/** Evenly spaced colours from an affinity of 0 to one of 1. Chance alone gives DNA a quarter. */
export function affinityRamp(): string[] {
  const { surface, accentSoft, accent, text } = inks.value;
  return [surface, accentSoft, accent, text];
}

/** Move to the plot's corner and keep within it. Returns its scales. */
export function enter(pen: Pen, { x, y }: Square, side: number) {
  pen.translate(RULER_HEIGHT, RULER_HEIGHT);
  pen.beginPath();
  pen.rect(0, 0, side, side);
  pen.clip();
  return [scaleOf(x, side).toPixel, scaleOf(y, side).toPixel];
}

/** The rulers and what is lit: along the top and then, mirrored in the diagonal, down the left. */
export function paintAxes(pen: Pen, all: Sequences, square: Square, side: number): void {
  pen.strokeStyle = inks.value.rule;
  pen.strokeRect(RULER_HEIGHT + 0.5, RULER_HEIGHT + 0.5, side - 1, side - 1);
  for (const axis of ["x", "y"] as const) {
    pen.save();
    if (axis === "y") pen.transform(0, 1, 1, 0, 0, 0);
    pen.translate(RULER_HEIGHT, 0);
    pen.beginPath();
    pen.rect(0, 0, side, side + RULER_HEIGHT);
    pen.clip();
    for (const { ranges, colour } of highlights.value) {
      pen.fillStyle = colour;
      fillRanges(pen, ranges, square[axis], { width: side, top: RULER_HEIGHT - 3, height: 3 });
    }
    paintRuler(pen, all, square[axis], { width: side, height: side + RULER_HEIGHT }, axis === "y");
    pen.restore();
  }
}

export function paintMatches(
  pen: Pen,
  all: Sequences,
  square: Square,
  side: number,
  lines: Lines,
): void {
  const [toX, toY] = enter(pen, square, side);
  const { start, end } = square.x;
  pen.strokeStyle = inks.value.rule;
  pen.beginPath();
  pen.moveTo(toX(start), toY(start));
  pen.lineTo(toX(end), toY(end));
  pen.stroke();
  for (const { query, target, period } of lines.found) {
    for (const array of period ? placeRanges(all, { ...query, end: target.end }) : []) {
      paintArray(pen, square, side, array, period ?? 1);
    }
  }
  pen.lineCap = "round";
  pen.lineWidth = lines.found.length > 200 ? 2 : 2.75;
  for (const [kind, colour] of Object.entries(KIND_COLOURS)) {
    strokeMatches(pen, square, side, lines, (match) => match.kind === kind, colour);
  }
}

/** Every copy in a tandem array matches every other: a line for each period, or a fill if dense. */
function paintArray(pen: Pen, { x, y }: Square, side: number, array: Range, period: number): void {
  const [across, down] = [scaleOf(x, side), scaleOf(y, side)];
  const size = lengthOf(array) * across.cell;
  if (size < 4) return;
  pen.save();
  pen.beginPath();
  pen.rect(across.toPixel(array.start), down.toPixel(array.start), size, size);
  pen.fillStyle = `${KIND_COLOURS.tandem}40`;
  if (period * across.cell < 4) pen.fill();
  else {
    pen.clip();
    pen.beginPath();
    const first = Math.ceil((y.start - x.end) / period) * period;
    for (let offset = first; offset < y.end - x.start; offset += period) {
      pen.moveTo(0, down.toPixel(x.start + offset));
      pen.lineTo(side, down.toPixel(x.end + offset));
    }
    pen.strokeStyle = KIND_COLOURS.tandem;
    pen.stroke();
  }
  pen.restore();
}

export function paintChosen(
  pen: Pen,
  square: Square,
  side: number,
  lines: Lines,
  { chosen, near }: Record<"chosen" | "near", Match | null>,
): void {
  pen.save();
  enter(pen, square, side);
  pen.lineCap = "round";
  pen.lineWidth = 5;
  const lit = [
    [near, inks.value.text],
    [chosen, HIGHLIGHT_COLOURS.target],
  ] as const;
  for (const [wanted, colour] of lit) {
    if (wanted)
      strokeMatches(pen, square, side, lines, ({ index }) => index === wanted.index, colour);
  }
  pen.restore();
}

function strokeMatches(
  pen: Pen,
  { x, y }: Square,
  side: number,
  lines: Lines,
  isWanted: (match: Match) => boolean,
  colour: string,
): void {
  const [toX, toY] = [scaleOf(x, side).toPixel, scaleOf(y, side).toPixel];
  const speckled = new Set<number>();
  pen.beginPath();
  eachLine(lines, (x0, y0, x1, y1, match) => {
    if (!isWanted(match) || Math.max(x0, x1) < x.start || Math.min(x0, x1) > x.end) return;
    if (Math.max(y0, y1) < y.start || Math.min(y0, y1) > y.end) return;
    if (Math.abs(toX(x1) - toX(x0)) < 1) {
      // A genome has many matches smaller than a pixel, so draw at most one in each pixel.
      const pixel = Math.round(toX(x0)) * 4096 + Math.round(toY(y0));
      if (speckled.has(pixel)) return;
      speckled.add(pixel);
    }
    pen.moveTo(toX(x0), toY(y0));
    pen.lineTo(toX(x1) + 0.01, toY(y1));
  });
  pen.strokeStyle = colour;
  pen.stroke();
}

export function offscreenPen(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw the plot.");
  return pen;
}

/** 256 pixels along a gradient through evenly spaced colours. */
export function shadesOf(ramp: readonly string[]): Uint32Array {
  const pen = offscreenPen(256, 1);
  const gradient = pen.createLinearGradient(0, 0, 256, 0);
  for (const [index, colour] of ramp.entries()) {
    gradient.addColorStop(index / (ramp.length - 1), colour);
  }
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 256, 1);
  return new Uint32Array(pen.getImageData(0, 0, 256, 1).data.buffer);
}

export function imageOf(cells: Uint8Array): OffscreenCanvas {
  const columns = Math.sqrt(cells.length);
  const pen = offscreenPen(columns, columns);
  const colours = shadesOf(affinityRamp());
  const image = new ImageData(columns, columns);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < cells.length; cell++) pixels[cell] = colours[cells[cell]];
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

/** Draw the latest affinity map at its own range, so it follows a drag until the next arrives. */
export function paintAffinities(
  pen: Pen,
  square: Square,
  side: number,
  map: Square & { image: OffscreenCanvas },
): void {
  const [toX, toY] = enter(pen, square, side);
  const size = (side * lengthOf(map.x)) / lengthOf(square.x);
  pen.drawImage(map.image, toX(map.x.start), toY(map.y.start), size, size);
}

/** Lines through the point aimed at, and a ring around the one whose letters are aligned. */
export function paintCrosshair(
  pen: Pen,
  square: Square,
  side: number,
  aimed: Point | null,
  pinned: Point | null,
): void {
  const [toX, toY] = enter(pen, square, side);
  if (aimed) {
    pen.fillStyle = inks.value.rule;
    pen.fillRect(toX(aimed.x + 0.5) - 0.5, 0, 1, side);
    pen.fillRect(0, toY(aimed.y + 0.5) - 0.5, side, 1);
  }
  if (pinned) {
    pen.strokeStyle = HIGHLIGHT_COLOURS.target;
    pen.lineWidth = 2;
    pen.beginPath();
    pen.arc(toX(pinned.x + 0.5), toY(pinned.y + 0.5), 6, 0, 2 * Math.PI);
    pen.stroke();
  }
}
