import { expect, test } from "vitest";
import type { Lattice } from "../../domain/protocol.ts";
import { cellAt, pickCell, resampledSheet, type Sheet, vertexOfCell } from "./lattice.ts";
import { Lens } from "./lens.ts";

const LATTICE: Lattice = { size: [9, 13], cells: [5, 7], closed: [false, false] };
const LENS = new Lens(
  { position: [0, 0, 30], target: [0, 0, 0], up: [0, 1, 0], fov: 30 },
  { width: 600, height: 600 },
);

/** `place` takes the row and the column of the grid. */
function sheetOf(place: (row: number, column: number) => number[]): Sheet {
  const points = Array.from({ length: 9 * 13 }, (_, at) =>
    place(Math.floor(at / 13) / 2, (at % 13) / 2),
  );
  return { xyz: Float32Array.from(points.flat()), lattice: LATTICE };
}

test("a cell's vertex leads back to the cell, also round a closed axis", () => {
  for (const lattice of [LATTICE, { ...LATTICE, closed: [true, true] } satisfies Lattice]) {
    for (let cell = 0; cell < 35; cell++) {
      const vertex = vertexOfCell(lattice, cell);
      expect(cellAt(lattice, Math.floor(vertex / 13), vertex % 13)).toBe(cell);
    }
  }
});

test("the pointer finds the cell of the front layer, and none beside the sheet", () => {
  // Columns 0 to 3 lie behind, and the rest fold back in front of them.
  const folded = sheetOf((row, column) => [3 - Math.abs(column - 3), -row, 0.1 * column]);
  const at = LENS.project([1.1, -2.2, 0.49]) ?? { x: 0, y: 0 };
  expect(pickCell(folded, LENS, at)?.cell).toBe(2 * 7 + 5);
  expect(pickCell(folded, LENS, { x: 5, y: 5 })).toBeNull();
});

test("resampling keeps a plane where it is", () => {
  const plane = sheetOf((row, column) => [column, row, row + column]);
  expect([...resampledSheet(plane, [2, 3])]).toEqual([
    0, 0, 0, 3, 0, 3, 6, 0, 6, 0, 4, 4, 3, 4, 7, 6, 4, 10,
  ]);
});
