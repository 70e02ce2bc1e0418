import { HIGHLIGHT_COLOURS } from "./themes.ts";
import type { Shape, ViewerProps } from "./types.ts";

export const DEFAULTS: ViewerProps = {
  shape: null,
  live: false,
  colouring: null,
  symbolAt: null,
  ghost: null,
  labels: [],
  side: null,
  slide: null,
  hidden: [],
  lifted: [],
  branch: [],
  selection: [],
  match: null,
  matchColours: [HIGHLIGHT_COLOURS.query, HIGHLIGHT_COLOURS.target],
  hits: [],
  hover: null,
  scanner: null,
  theme: "light",
  label: "The model",
};

/** The statistics of a viewer that has no WebGL. */
export const NO_STAGE = {
  frames: 0,
  geometries: 0,
  textures: 0,
  programs: 0,
  bufferBytes: 0,
  vertices: 0,
  icons: 0,
};

export function keysHelp(shape: Shape | null): string {
  const zoom = "plus and minus zoom, 0 resets.";
  if (shape?.dim !== 2) return `Arrow keys turn it, with Shift they move it, ${zoom}`;
  if (shape.kind !== "points" || !shape.period) return `Arrow keys move it, ${zoom}`;
  return `Arrow keys slide the points round, with Shift they move the view, ${zoom}`;
}

const OFF_CANVAS: ReadonlySet<keyof ViewerProps> = new Set([
  "hover",
  "scanner",
  "label",
  "labels",
] as const);

/** Whether the canvas has to be drawn again. A fresh empty list is no change. */
export function needsFrame(before: ViewerProps, after: ViewerProps): boolean {
  const isEmpty = (value: unknown) => Array.isArray(value) && value.length === 0;
  return (Object.keys(after) as (keyof ViewerProps)[]).some(
    (key) =>
      !OFF_CANVAS.has(key) &&
      before[key] !== after[key] &&
      !(isEmpty(before[key]) && isEmpty(after[key])),
  );
}
