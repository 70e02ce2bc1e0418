/** What the exhibit says of the symbol or row under the pointer, and of the selection. */

import { describeCell, symbolIn } from "../domain/cells.ts";
import type { Content, ExhibitRecord, GridCells, Rows } from "../domain/protocol.ts";
import { describeRow } from "../domain/rows.ts";
import { formatCount } from "../domain/words.ts";
import type { Place, Spot } from "../scene/index.ts";

const HINTS = {
  curves: "Point at the curve to read it. Hold Shift and drag along it to select.",
  points: "Point at a dot to read its row.",
  surface: "Point at the sheet to read its row, column and symbol.",
};
const TOUCH_HINT = "Tap to read, drag to move, pinch to zoom.";
const MOST_FEATURES_NAMED = 4;

export class Wording {
  /** Shown while nothing is pointed at or selected. */
  readonly hint: string;
  private readonly rows: Rows | null;
  private readonly grid: GridCells | null;
  private readonly records: readonly ExhibitRecord[];
  private readonly symbols: ArrayLike<string>[];

  constructor({ records, rows, grid, geometry }: Content) {
    this.hint = matchMedia("(pointer: coarse)").matches ? TOUCH_HINT : HINTS[geometry.kind];
    this.rows = rows;
    this.grid = grid;
    this.records = records;
    this.symbols = records.map(({ sequence, separator, length }) => {
      if (separator) return sequence.split(separator);
      // JavaScript counts some characters, such as emoji, as two.
      return sequence.length === length ? sequence : [...sequence];
    });
  }

  readonly symbolAt = (record: number, position: number): string =>
    this.grid ? symbolIn(this.grid, position) : this.symbols[record][position];

  describeSpot({ record, position }: Spot): string {
    if (this.grid) return describeCell(this.grid, position).join(" · ");
    if (this.rows) return describeRow(this.rows, position).join(" · ");
    const { name, features } = this.records[record];
    const here = features.filter(([, start, end]) => start <= position && position < end);
    const names = [...new Set(here.map(([label]) => label))].slice(0, MOST_FEATURES_NAMED);
    return [name, formatCount(position + 1), this.symbolAt(record, position), ...names].join(" · ");
  }

  describePlace({ record, start, end }: Place): string {
    if ((this.rows || this.grid) && end === start + 1)
      return this.describeSpot({ record, position: start });
    if (this.grid) return `Cells ${formatCount(start + 1)} to ${formatCount(end)}, row by row`;
    if (this.rows) return `Rows ${formatCount(start + 1)} to ${formatCount(end)}`;
    const { name, length } = this.records[record];
    return `${name} · ${formatCount(start + 1)} to ${formatCount(((end - 1) % length) + 1)}`;
  }
}
