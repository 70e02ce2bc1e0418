import type { ViewerProps } from "./types.ts";

export const DEFAULTS: ViewerProps = {
  shape: null,
  live: false,
  colouring: null,
  symbolAt: null,
  hidden: [],
  selection: [],
  match: null,
  hits: [],
  hover: null,
  scanner: null,
  theme: "light",
  label: "The model",
};

const OFF_CANVAS: ReadonlySet<keyof ViewerProps> = new Set(["hover", "scanner", "label"] as const);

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
