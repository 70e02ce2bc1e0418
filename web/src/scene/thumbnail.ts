/** A small picture of a shape from the front. It needs no WebGL, and suits both themes. */

import { cellAt } from "./geometry/lattice.ts";
import type { Colouring, Shape } from "./types.ts";

const SIDE = 144;
const MARGIN = 6;
/** More vertices than this would fall on the same pixels. */
const MOST_VERTICES = 6000;
/** The share of the picture that a curve would cover if it never crossed itself. */
const INK_SHARE = 0.3;
/** The dots of a sheet overlap, so that it has no holes. */
const SHEET_INK_SHARE = 3;

/** A vertex, the one before it on its curve, and its symbol or row. */
interface Stroke {
  from: number;
  to: number;
  item: number;
}

function strokesOf(shape: Shape, hidden: readonly number[]): Stroke[] {
  const { coords, dim, curves, lengths, lattice } = shape;
  const count = coords.length / dim;
  const step = Math.ceil(count / MOST_VERTICES);
  const strokes: Stroke[] = [];
  if (curves.length === 0) {
    for (let at = 0; at < count; at += step) {
      const width = lattice?.size[1] ?? 1;
      const item = lattice ? cellAt(lattice, Math.floor(at / width), at % width) : at;
      strokes.push({ from: at, to: at, item });
    }
  }
  const starts = [0];
  for (const length of lengths) starts.push(starts[starts.length - 1] + length);
  for (const { record, start, end, first, last } of curves) {
    if (hidden.includes(record)) continue;
    for (let from = start; from < end - 1; from += step) {
      const position = Math.round(first + ((from - start) * (last - first)) / (end - 1 - start));
      const item = starts[record] + (position % lengths[record]);
      strokes.push({ from, to: Math.min(from + step, end - 1), item });
    }
  }
  return strokes;
}

/** A data address, which is empty if there is nothing to draw. */
export function thumbnail(shape: Shape, colouring: Colouring, hidden: readonly number[]): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  const strokes = strokesOf(shape, hidden);
  if (!pen || strokes.length === 0) return "";
  const at = (vertex: number, axis: number) => shape.coords[vertex * shape.dim + axis];
  const [across, up] = [0, 1].map((axis) => {
    const values = strokes.flatMap(({ from, to }) => [at(from, axis), at(to, axis)]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, span: high - low };
  });
  const scale = (SIDE - 2 * MARGIN) / (Math.max(across.span, up.span) || 1);
  const x = (vertex: number) => SIDE / 2 + (at(vertex, 0) - across.middle) * scale;
  const y = (vertex: number) => SIDE / 2 - (at(vertex, 1) - up.middle) * scale;
  const length = strokes.reduce(
    (sum, { from, to }) => sum + Math.hypot(x(to) - x(from), y(to) - y(from)),
    0,
  );
  const area = (shape.lattice ? SHEET_INK_SHARE : INK_SHARE) * SIDE * SIDE;
  pen.lineWidth = Math.min(
    Math.max(length ? area / length : Math.sqrt(area / strokes.length), 1),
    4,
  );
  pen.lineCap = "round";
  if (shape.dim > 2) strokes.sort((one, other) => at(one.from, 2) - at(other.from, 2));
  for (const { from, to, item } of strokes) {
    const colour = 3 * colouring.indices[item];
    pen.strokeStyle = `rgb(${colouring.palette.subarray(colour, colour + 3).join()})`;
    pen.beginPath();
    pen.moveTo(x(from), y(from));
    pen.lineTo(x(to) + 0.01, y(to)); // a line of no length may not be drawn
    pen.stroke();
  }
  return canvas.toDataURL();
}
