import type { ThemeName, Vector } from "./types.ts";

export interface Theme {
  readonly background: string;
  readonly ink: string;
  readonly muted: string;
}

export const THEMES: Readonly<Record<ThemeName, Theme>> = {
  light: { background: "#ffffff", ink: "#16202c", muted: "#566373" },
  dark: { background: "#0f141b", ink: "#eef2f7", muted: "#a3afbf" },
};

/** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
export const HIGHLIGHT_COLOURS = {
  selection: "#f0b400",
  query: "#1f8fe0",
  target: "#e8650c",
  hit: "#d6409f",
} as const;

export type Highlight = keyof typeof HIGHLIGHT_COLOURS;

export const FONT_FAMILY = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';

/** A "#rrggbb" colour as three numbers from 0 to 1. */
export function channels(hex: string): Vector {
  const value = Number.parseInt(hex.slice(1), 16);
  return [(value >> 16) / 255, ((value >> 8) & 255) / 255, (value & 255) / 255];
}
