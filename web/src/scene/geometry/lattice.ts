/** A surface's vertices, which lie in rows and columns over the cells of its grid. */

import type { Lattice } from "../../domain/protocol.ts";
import type { Pixel, Vector } from "../types.ts";
import type { Lens } from "./lens.ts";

/** The vertices of a lattice, three numbers each. */
export interface Sheet {
  readonly xyz: Float32Array;
  readonly lattice: Lattice;
}

const CROSSHAIR_CORNERS = 300;

/** Cells from one vertex to the next, down (axis 0) or across (1). */
export function spacing({ size, cells, closed }: Lattice, axis: number): number {
  return (cells[axis] - (closed[axis] ? 0 : 1)) / (size[axis] - 1);
}

/** The row and the column of the vertex nearest to a cell. */
function vertexPlace(lattice: Lattice, cell: number): number[] {
  const width = lattice.cells[1];
  const place = [Math.floor(cell / width), cell % width];
  return place.map((at, axis) => Math.round(at / spacing(lattice, axis)));
}

export function vertexOfCell(lattice: Lattice, cell: number): number {
  const [row, column] = vertexPlace(lattice, cell);
  return row * lattice.size[1] + column;
}

/** The cell at a row and a column of vertices, which may be fractional. */
export function cellAt(lattice: Lattice, ...place: [row: number, column: number]): number {
  const [row, column] = place.map(
    (at, axis) => Math.round(at * spacing(lattice, axis)) % lattice.cells[axis],
  );
  return row * lattice.cells[1] + column;
}

/** The same proportions with at most about `most` vertices. */
export function thinnedLattice(lattice: Lattice, most: number): Lattice {
  const kept = Math.sqrt(most / (lattice.size[0] * lattice.size[1]));
  if (kept >= 1) return lattice;
  const [rows, columns] = lattice.size.map((count) => Math.max(2, Math.round(count * kept)));
  return { ...lattice, size: [rows, columns] };
}

/** The sheet at the vertices of a lattice of another size. */
export function resampledSheet({ xyz, lattice }: Sheet, [rows, columns]: Lattice["size"]) {
  const [height, width] = lattice.size;
  if (rows === height && columns === width) return xyz;
  const result = new Float32Array(3 * rows * columns);
  for (let row = 0, to = 0; row < rows; row++) {
    const y = (row * (height - 1)) / (rows - 1);
    const top = Math.min(Math.floor(y), height - 2);
    for (let column = 0; column < columns; column++) {
      const x = (column * (width - 1)) / (columns - 1);
      const left = Math.min(Math.floor(x), width - 2);
      for (let axis = 0, at = 3 * (top * width + left); axis < 3; axis++, at++) {
        const below = at + 3 * width;
        const upper = xyz[at] + (x - left) * (xyz[at + 3] - xyz[at]);
        const lower = xyz[below] + (x - left) * (xyz[below + 3] - xyz[below]);
        result[to++] = upper + (y - top) * (lower - upper);
      }
    }
  }
  return result;
}

/** The cell under a pixel, on the layer of the sheet that is in front. */
export function pickCell({ xyz, lattice }: Sheet, lens: Lens, at: Pixel) {
  const [height, width] = lattice.size;
  const [xs, ys, depths] = [0, 1, 2].map(() => new Float32Array(height * width));
  for (let vertex = 0; vertex < xs.length; vertex++) {
    lens.lookAtSample(xyz, vertex);
    xs[vertex] = lens.screenX - at.x;
    ys[vertex] = lens.screenY - at.y;
    depths[vertex] = lens.depth > lens.near ? lens.depth : Number.NaN;
  }
  const area = (a: number, b: number) => xs[a] * ys[b] - ys[a] * xs[b];
  let best: { cell: number; point: Vector; depth: number } | null = null;
  for (let a = 0; a < (height - 1) * width; a++) {
    if (a % width === width - 1) continue;
    const c = a + width + 1;
    // The two triangles of a face share its diagonal from a to c.
    for (let half = 0; half < 2; half++) {
      const b = half ? a + 1 : a + width;
      const whole = area(a, b) + area(b, c) + area(c, a);
      const ofB = area(c, a) / whole;
      const ofC = area(a, b) / whole;
      if (!(ofB >= 0 && ofC >= 0 && ofB + ofC <= 1)) continue;
      const depth = (1 - ofB - ofC) * depths[a] + ofB * depths[b] + ofC * depths[c];
      if (!(depth < (best?.depth ?? Number.POSITIVE_INFINITY))) continue;
      const row = Math.floor(a / width) + ofC + (half ? 0 : ofB);
      const cell = cellAt(lattice, row, (a % width) + ofC + (half ? ofB : 0));
      best = { cell, point: [xyz[3 * a], xyz[3 * a + 1], xyz[3 * a + 2]], depth };
    }
  }
  return best;
}

/** The row and the column of a cell as they run over the sheet, as SVG path data. */
export function crosshair({ xyz, lattice }: Sheet, lens: Lens, cell: number): string {
  const [height, width] = lattice.size;
  const [row, column] = vertexPlace(lattice, cell);
  const line = (first: number, stride: number, count: number) => {
    const corners = Math.min(count, CROSSHAIR_CORNERS);
    const pixels = Array.from({ length: corners }, (_, corner) => {
      lens.lookAtSample(xyz, first + stride * Math.round((corner * (count - 1)) / (corners - 1)));
      return lens.depth > lens.near ? `${lens.screenX.toFixed(1)},${lens.screenY.toFixed(1)}` : [];
    }).flat();
    return pixels.length ? `M${pixels.join("L")}` : "";
  };
  return line(row * width, 1, width) + line(column, width, height);
}
