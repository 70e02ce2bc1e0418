/** An alignment cut into lines of monospaced text. */

import type { Alignment } from "../../domain/protocol.ts";
import type { Range } from "../../domain/sequences.ts";

/** Symbols by column. A string's columns are code points, not UTF-16 units. */
export function columnsOf(symbols: string | string[], count: number): ArrayLike<string> {
  return symbols.length === count ? symbols : [...symbols];
}

/** The characters that a column takes up: one for letters, the longer word and a space for words. */
export function columnWidth({ query, target }: Alignment, column: number, room: number): number {
  if (typeof query.symbols === "string") return 1;
  return Math.min(room, 1 + Math.max(query.symbols[column].length, target.symbols[column].length));
}

/** The columns of each line, with at most `room` characters to a line. */
export function breakLines(alignment: Alignment, room: number): Range[] {
  const lines: Range[] = [];
  let [start, used] = [0, 0];
  for (let column = 0; column < alignment.marks.length; column++) {
    const width = columnWidth(alignment, column, room);
    if (used + width > room) {
      lines.push({ start, end: column });
      [start, used] = [column, 0];
    }
    used += width;
  }
  return [...lines, { start, end: alignment.marks.length }];
}

/** A place in an alignment: one position on either row, or a pair of them either way round. */
export interface Spot {
  x: number;
  y?: number;
}

export function nearestColumn({ query, target }: Alignment, { x, y }: Spot): number {
  const away = (position: number, from: number) =>
    position < 0 ? Infinity : Math.abs(position - from);
  let [nearest, least] = [0, Infinity];
  query.positions.forEach((upper, column) => {
    const lower = target.positions[column];
    const distance =
      y === undefined
        ? Math.min(away(upper, x), away(lower, x))
        : Math.min(away(upper, x) + away(lower, y), away(upper, y) + away(lower, x));
    if (distance < least) [nearest, least] = [column, distance];
  });
  return nearest;
}
