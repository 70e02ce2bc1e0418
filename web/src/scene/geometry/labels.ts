/**
 * Labels as lines and texts on the screen. gms_core lays them out for a camera at rest. While the
 * view turns they keep their offsets, and one that would collide is left out.
 */

import type { Band, Caption, Placed } from "../../domain/protocol.ts";
import type { Pixel } from "../types.ts";
import type { Size } from "./lens.ts";

/** As in gms_core/export/labels, so that a picture looks like the page. */
const BAND_POINTS = 48;
const HEAD = 4.5;
const TANGENT = 1e-4;
const SIDES = { start: -0.5, middle: 0, end: 0.5 };

export interface LabelText extends Pixel {
  readonly caption: Caption;
  readonly own: number | null;
}

/** The lines are SVG path data. Bands are listed by colour, where "" is the theme's ink. */
export interface LabelMarks {
  leaders: string;
  arrows: string;
  readonly bands: Map<string, string>;
  readonly texts: LabelText[];
}

export interface Sight extends Size {
  readonly radius: number;
  readonly lengths: readonly number[];
  locate(record: number, position: number): Pixel | null;
  /** Points of the shape to keep clear of, where the layout was made for another view. */
  readonly obstacles: readonly Pixel[];
}

type Box = readonly [left: number, top: number, right: number, bottom: number];

export function labelMarks(labels: readonly Placed[], sight: Sight): LabelMarks {
  const marks: LabelMarks = { leaders: "", arrows: "", bands: new Map(), texts: [] };
  const taken: Box[] = [];
  for (const { record, position, caption, band, arrow, own } of labels) {
    const anchor = sight.locate(record, position);
    if (!anchor) continue;
    if (arrow) marks.arrows += arrowAt(anchor, record, position, sight);
    const fitting = caption && withRoom(caption, anchor, own !== null, taken, sight);
    if (!fitting) continue;
    taken.push(boxOf(fitting, anchor));
    const x = anchor.x + fitting.dx + SIDES[fitting.align] * (fitting.width - 4);
    marks.texts.push({ x, y: anchor.y + fitting.dy, caption: fitting, own });
    if (fitting.leader) marks.leaders += leaderTo(fitting, anchor, sight.radius);
    const colour = band?.colour ?? "";
    if (band)
      marks.bands.set(colour, (marks.bands.get(colour) ?? "") + bandOf(band, record, sight));
  }
  return marks;
}

/** The caption where it was laid out, or else mirrored about its anchor, if either has room. */
function withRoom(caption: Caption, anchor: Pixel, isOwn: boolean, taken: Box[], sight: Sight) {
  const { width, height, radius, obstacles } = sight;
  const opposite = { start: "end", middle: "middle", end: "start" } as const;
  const sides = [caption];
  if (obstacles.length > 0) {
    const { dx, dy, align } = caption;
    const across = { ...caption, dx: -dx, align: opposite[align] };
    sides.push({ ...caption, dy: -dy }, across, { ...across, dy: -dy });
  }
  const found = sides.find((side) => {
    const box = boxOf(side, anchor);
    if (box[0] < 0 || box[1] < 0 || box[2] > width || box[3] > height) return false;
    if (taken.some((other) => overlap(box, other))) return false;
    return !obstacles.some(({ x, y }) =>
      overlap(box, [x - radius, y - radius, x + radius, y + radius]),
    );
  });
  return found ?? (isOwn ? caption : null);
}

function boxOf({ dx, dy, width, height }: Caption, { x, y }: Pixel): Box {
  return [x + dx - width / 2, y + dy - height / 2, x + dx + width / 2, y + dy + height / 2];
}

function overlap(one: Box, other: Box): boolean {
  return one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];
}

function lineThrough(points: readonly Pixel[]): string {
  return points.map(({ x, y }, at) => `${at ? "L" : "M"}${x.toFixed(1)},${y.toFixed(1)}`).join("");
}

function wayBetween(from: Pixel, to: Pixel): Pixel {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

function moved(point: Pixel, way: Pixel, ahead: number, left = 0): Pixel {
  return { x: point.x + ahead * way.x + left * way.y, y: point.y + ahead * way.y - left * way.x };
}

function headAt(tip: Pixel, way: Pixel): string {
  return lineThrough([
    moved(tip, way, -HEAD, 0.75 * HEAD),
    tip,
    moved(tip, way, -HEAD, -0.75 * HEAD),
  ]);
}

function arrowAt(anchor: Pixel, record: number, position: number, sight: Sight): string {
  const reach = TANGENT * sight.lengths[record];
  const [behind, ahead] = [-reach, reach].map(
    (by) => sight.locate(record, position + by) ?? anchor,
  );
  const way = wayBetween(behind, ahead);
  return headAt(moved(anchor, way, HEAD / 2), way);
}

function leaderTo(caption: Caption, anchor: Pixel, radius: number): string {
  const [left, top, right, bottom] = boxOf(caption, anchor);
  const tip = {
    x: Math.min(Math.max(anchor.x, left), right),
    y: Math.min(Math.max(anchor.y, top), bottom),
  };
  return lineThrough([moved(anchor, wayBetween(anchor, tip), radius), tip]);
}

function bandOf({ tail, head, shift }: Band, record: number, sight: Sight): string {
  const points = Array.from({ length: BAND_POINTS }, (_, at) =>
    sight.locate(record, tail + ((head - tail) * at) / (BAND_POINTS - 1)),
  ).filter((point) => point !== null);
  if (points.length < 2) return "";
  const ways = points.map((point, at) =>
    wayBetween(points[at - 1] ?? point, points[at + 1] ?? point),
  );
  const track = points.map((point, at) => moved(point, ways[at], 0, shift));
  return lineThrough(track) + headAt(track[track.length - 1], ways[ways.length - 1]);
}
