export { turnedLike } from "./geometry/framing.ts";
export { HIGHLIGHT_COLOURS, THEMES } from "./themes.ts";
export { thumbnail } from "./thumbnail.ts";
export type * from "./types.ts";
export { createViewer } from "./viewer.ts";
