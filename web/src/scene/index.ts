export { HIGHLIGHT_COLOURS, THEMES } from "./themes.ts";
export type * from "./types.ts";
export { createViewer } from "./viewer.ts";
