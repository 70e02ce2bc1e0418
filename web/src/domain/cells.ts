import type { GridCells, Place } from "./protocol.ts";
import { formatCount } from "./words.ts";

export function symbolIn({ vocabulary, codes }: GridCells, cell: number): string {
  return vocabulary[codes[cell]];
}

/** A cell's symbol, row and column, and then where that symbol is in its sequence. */
export function describeCell(grid: GridCells, cell: number): string[] {
  const [row, column] = [Math.floor(cell / grid.size[1]), cell % grid.size[1]];
  const position = grid.positions?.[cell];
  const symbol = position === -1 ? "Gap" : symbolIn(grid, cell);
  const lines = [
    `${symbol} at row ${formatCount(row + 1)}, column ${formatCount(column + 1)}`,
    grid.names[row],
    position !== undefined && position >= 0 && `Position ${formatCount(position + 1)}`,
  ];
  return lines.filter((line) => typeof line === "string");
}

/** The symbol that a cell holds, by which a label finds it in any layout. A gap holds none. */
export function placeOfCell({ size, records, positions }: GridCells, cell: number): Place | null {
  const start = positions?.[cell] ?? cell % size[1];
  return start < 0 ? null : { record: records[Math.floor(cell / size[1])], start, end: start + 1 };
}
