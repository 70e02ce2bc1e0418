/** Which symbols get an icon: all along a stretch that has room for them, and none where not. */

import type { Highlight } from "../themes.ts";
import type { Curve, Spot, Vector } from "../types.ts";
import type { Path } from "./chords.ts";
import { type Figure, positionAt, sampleAt } from "./figure.ts";
import { type HighlightedSpan, highlightAt } from "./highlights.ts";
import type { Lens } from "./lens.ts";

export interface Icon {
  readonly spot: Spot;
  readonly point: Vector;
  readonly highlight: Highlight | null;
  readonly x: number;
  readonly y: number;
  readonly depth: number;
  /** The symbols before and after it, if they are in view. */
  readonly neighbours: Icon[];
  /** Empty for a bare bead, where the text has no room. */
  text: string;
}

export interface Lettering {
  /** The height of an icon in pixels, which is also its least width. */
  readonly height: number;
  textOf(spot: Spot): string;
  widthOf(text: string): number;
}

/** With less of the curve than this for each symbol, icons would only be clutter. */
const LEAST_PIXELS_PER_SYMBOL = 5;
const MOST_ICONS = 3000;
/** With letters on fewer of the symbols in view, they could not be read in order. */
const LEAST_LETTERED = 2 / 3;
/** Icons are round, so their boxes may overlap by this many pixels. */
const OVERLAP_PIXELS = 3;
/** Beads closer than this many icon heights would make the tube look lumpy. */
const BEAD_STRIDE = 1.1;
const CELL_PIXELS = 4;

/** The icons to draw, farthest first. */
export function layOutIcons(
  figure: Figure,
  paths: readonly Path[],
  highlighted: readonly HighlightedSpan[],
  lens: Lens,
  { height, textOf, widthOf }: Lettering,
): Icon[] {
  const icons = symbolsInView(figure, paths, highlighted, lens);
  const taken = new Occupancy(lens.width, lens.height);
  const widths = new Map(icons.map((icon) => [icon, widthOf(textOf(icon.spot))]));
  const width = (icon: Icon) => (widths.get(icon) ?? height) - OVERLAP_PIXELS;
  // A letter that hid the next symbol would seem to be followed by a later one.
  const hides = (icon: Icon, other: Icon) =>
    (!icon.highlight || other.highlight !== null) &&
    Math.abs(icon.x - other.x) < (width(icon) + width(other)) / 2 &&
    Math.abs(icon.y - other.y) < height - OVERLAP_PIXELS;
  // Highlighted and nearer icons are placed first, since they would hide the others.
  icons.sort((a, b) => Number(!a.highlight) - Number(!b.highlight) || a.depth - b.depth);
  for (const icon of icons) {
    const box = [icon.x, icon.y, width(icon), height - OVERLAP_PIXELS] as const;
    if (icon.neighbours.some((other) => hides(icon, other)) || !taken.isFree(...box)) continue;
    taken.take(...box);
    icon.text = textOf(icon.spot);
  }
  const isLegible = icons.filter(({ text }) => text).length >= LEAST_LETTERED * icons.length;
  // Among letters, a bead stands for each symbol that has none.
  if (isLegible) return icons.reverse();
  for (const icon of icons) if (!icon.highlight) icon.text = "";
  const hasRoom = (icon: Icon) =>
    icon.neighbours.every((other) => apart(icon, other) > BEAD_STRIDE * height);
  return icons.filter((icon) => icon.text || hasRoom(icon)).reverse();
}

function apart(one: Icon, other: Icon): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

function symbolsInView(
  figure: Figure,
  paths: readonly Path[],
  highlighted: readonly HighlightedSpan[],
  lens: Lens,
): Icon[] {
  const runs = paths.map(({ curve, samples }) => ({
    curve,
    first: Math.ceil(positionAt(curve, samples[0]) - 1e-6),
    last: Math.min(
      Math.floor(positionAt(curve, samples[samples.length - 1]) + 1e-6),
      figure.lengthOf(curve.record) - 1,
    ),
  }));
  const count = runs.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  if (count > MOST_ICONS) return [];

  const icons: Icon[] = [];
  let pixels = 0;
  for (const { curve, first, last } of runs) {
    let before: Icon | null = null;
    for (let position = first; position <= last; position++) {
      const icon = iconAt(figure, curve, position, highlighted, lens);
      if (icon) icons.push(icon);
      if (icon && before) {
        icon.neighbours.push(before);
        before.neighbours.push(icon);
        pixels += apart(icon, before);
      }
      before = icon;
    }
  }
  return pixels >= LEAST_PIXELS_PER_SYMBOL * (icons.length - runs.length) ? icons : [];
}

function iconAt(
  figure: Figure,
  curve: Curve,
  position: number,
  highlighted: readonly HighlightedSpan[],
  lens: Lens,
): Icon | null {
  const sample = sampleAt(curve, position);
  const point = figure.pointAt(sample);
  lens.look(...point);
  if (!lens.isOnScreen) return null;
  const spot = figure.spotAt(curve, sample);
  const highlight = highlightAt(highlighted, sample);
  return {
    spot,
    point,
    highlight,
    x: lens.screenX,
    y: lens.screenY,
    depth: lens.depth,
    neighbours: [],
    text: "",
  };
}

/** The parts of the screen that icons already cover. Boxes are given by centre and size. */
class Occupancy {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Uint8Array;

  constructor(width: number, height: number) {
    this.columns = Math.ceil(width / CELL_PIXELS) + 1;
    this.rows = Math.ceil(height / CELL_PIXELS) + 1;
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  isFree(x: number, y: number, width: number, height: number): boolean {
    const [left, right] = cellRange(x, width, this.columns);
    const [top, bottom] = cellRange(y, height, this.rows);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (this.cells[row * this.columns + column]) return false;
      }
    }
    return true;
  }

  take(x: number, y: number, width: number, height: number): void {
    const [left, right] = cellRange(x, width, this.columns);
    const [top, bottom] = cellRange(y, height, this.rows);
    for (let row = top; row < bottom; row++) {
      this.cells.fill(1, row * this.columns + left, row * this.columns + right);
    }
  }
}

function cellRange(centre: number, size: number, limit: number): [number, number] {
  const from = Math.round((centre - size / 2) / CELL_PIXELS);
  return [Math.max(from, 0), Math.min(Math.round((centre + size / 2) / CELL_PIXELS), limit)];
}
