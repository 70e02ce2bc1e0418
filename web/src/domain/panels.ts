/** The bridge methods behind the linked 2D views, which gms_core/bridge/panels.py answers. */

import type { Range } from "./sequences.ts";

export type ProfileName = "curvature" | "fit" | "parting";

/** Gapless pieces of every match. Piece i pairs `lengths[i]` positions from `xs[i]` and `ys[i]`. */
export interface Diagonals {
  xs: Int32Array;
  ys: Int32Array;
  lengths: Int32Array;
  /** Each piece's index into the list of matches. */
  owners: Int32Array;
}

/** One entry for each column: characters in a string, or words and lines in a list. */
export interface AlignedRow {
  symbols: string | string[];
  /** -1 at a gap. */
  positions: Int32Array;
}

/** Two places, one above the other. A mark is "|" for equal symbols and "+" for similar ones. */
export interface Alignment {
  query: AlignedRow;
  target: AlignedRow;
  marks: string;
  strand: "+" | "-";
}

/** What the scanner holds at `time`: for each slot shown, its node's position and amplitude. */
export interface Snapshot {
  time: number;
  scanSize: number;
  /** -1 where the window hangs over the end of a linear record. */
  positions: Int32Array;
  /** How far each node is ahead of the window's centre. */
  offsets: Float32Array;
  amplitudes: Float32Array;
}

export interface PanelMethods {
  "panels.profile"(args: { name: ProfileName }): Float32Array;
  "panels.diagonals"(args: Record<string, never>): Diagonals;
  /** `size` rows of `size` cells, from 0 to 255. */
  "panels.affinities"(args: { x: Range; y: Range; size: number }): Uint8Array;
  "panels.align_match"(args: { index: number }): Alignment;
  "panels.align_at"(args: { x: number; y: number; slack: number }): Alignment;
  "panels.match_file"(args: { extension: "paf" | "bedpe" }): string;
  "panels.snapshot"(args: { time: number }): Snapshot;
}
