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

/** One byte for each cell, row by row, over these ranges of positions. */
export interface AffinityMap {
  x: Range;
  y: Range;
  columns: number;
  cells: Uint8Array;
}

/** Two places column by column. A position is -1 at a gap; `marks` is 2 if equal, 1 if similar. */
export interface Alignment {
  query: Int32Array;
  target: Int32Array;
  marks: Uint8Array;
  /** The target's letters where it is read on the other strand, and otherwise null. */
  complement: string | null;
}

/** What the scanner holds at `time`: for each slot shown, its node's position and amplitude. */
export interface Snapshot {
  time: number;
  scanSize: number;
  slots: Int32Array;
  /** -1 where the window hangs over the end of a linear record. */
  positions: Int32Array;
  /** How far each node is ahead of the window's centre. */
  offsets: Float32Array;
  amplitudes: Float32Array;
}

export interface PanelMethods {
  "panels.profile"(args: { name: ProfileName }): Float32Array;
  "panels.diagonals"(args: Record<string, never>): Diagonals;
  "panels.affinities"(args: { x: Range; y: Range; size: number }): AffinityMap;
  "panels.align_match"(args: { index: number }): Alignment;
  "panels.align_at"(args: { x: number; y: number }): Alignment;
  "panels.match_file"(args: { extension: "paf" | "bedpe" }): string;
  "panels.snapshot"(args: { time: number }): Snapshot;
}
