/** How a model is looked at. */

import { fieldsOf, isIndex, isText, listOf, objectOf, optional } from "./fields.ts";
import type { Place, Range } from "./protocol.ts";

type Vector = readonly [number, number, number];

export interface Camera {
  position: Vector;
  target: Vector;
  up: Vector;
  fov: number;
}

export function isRange(value: unknown): value is Range {
  const { start, end } = fieldsOf(value);
  return isIndex(start) && isIndex(end) && start < end;
}

function isCamera(value: unknown): value is Camera {
  const { position, target, up, fov } = fieldsOf(value);
  const isVector = (v: unknown) => Array.isArray(v) && v.length === 3 && v.every(Number.isFinite);
  return [position, target, up].every(isVector) && typeof fov === "number" && fov > 0 && fov < 180;
}

function isSlide(value: unknown): value is readonly [x: number, y: number] {
  return Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
}

function isLimits(value: unknown): value is [low: number | null, high: number | null] {
  const isEnd = (end: unknown) => end === null || Number.isFinite(end);
  if (!Array.isArray(value) || value.length !== 2 || !value.every(isEnd)) return false;
  return value.includes(null) || value[0] < value[1];
}

/** The user's own, on `start` to `end` of a record. It has an `offset` once it has been dragged. */
export interface OwnLabel extends Place {
  text: string;
  strand?: number;
  offset?: [dx: number, dy: number];
}

/** gms_core checks the rest, and leaves out a label that does not fit the model. */
function isLabel(value: unknown): value is OwnLabel {
  return isText(fieldsOf(value).text) && isIndex(fieldsOf(value).record) && isRange(value);
}

/** A field that is added here is saved, shared and written to `.gms` files. */
export const toView = objectOf({
  /** Null while the view frames the shape by itself. */
  camera: optional(isCamera),
  colouring: optional(isText),
  labels: listOf(isLabel),
  /** The kinds of label that are switched off. */
  unlabelled: listOf(isText),
  /** The values at the ends of the ramp of the user's track. */
  limits: optional(isLimits),
  /** The column that colours the records, if the track is a table of them. */
  column: optional(isText),
  selection: listOf(isRange),
  /** How far a flat map on a torus has been slid round. */
  slide: optional(isSlide),
  /** Null for the one that the input suggests. */
  title: optional(isText),
});

export type View = ReturnType<typeof toView>;

export const PLAIN_VIEW = toView({});
