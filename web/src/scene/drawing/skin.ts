/** The lit, two-sided sheet that a surface is drawn as. */

import { DoubleSide, Mesh, type RawShaderMaterial, Vector2 } from "three";
import { resampledSheet, type Sheet, spacing, thinnedLattice } from "../geometry/lattice.ts";
import type { ViewerProps } from "../types.ts";
import { Batch } from "./batch.ts";
import { LETTERING, Lettering } from "./lettering.ts";
import type { Shading } from "./shading.ts";

const VERTEX = /* glsl */ `
in vec3 position;
in vec3 normal;
in vec2 place;   // the row and the column of the grid
out vec3 facing;
out vec2 onGrid;
out float veil;

void main() {
  vec4 seen = viewMatrix * vec4(position, 1.0);
  gl_Position = layered(projectionMatrix * seen, PLAIN);
  facing = mat3(viewMatrix) * normal;
  onGrid = place + 0.5;
  veil = 0.5 * veilAt(abs(seen.z), PLAIN);
}
`;

const FRAGMENT = /* glsl */ `
${LETTERING}
uniform vec2 cells;
in vec3 facing;
in vec2 onGrid;
in float veil;
out vec4 pixel;

void main() {
  ivec2 cell = ivec2(onGrid) % ivec2(cells);
  vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
  int number = cell.x * int(cells.y) + cell.y;
  vec3 colour = colourOf(number);
  vec3 print = vec3(dot(colour, vec3(0.3, 0.6, 0.1)) > 0.5 ? 0.08 : 0.95);
  colour = mix(colour, print, 0.75 * letterAt(onGrid, number));
  // The back is a little darker, so that a fold reads as one. Cloth gleams less than a tube.
  colour *= gl_FrontFacing ? 0.96 : 0.8;
  vec3 shaded = min(lit(colour, normal, 3.0), 1.05 * colour + 0.04);
  pixel = vec4(mix(shaded, background, veil), 1.0);
}
`;

export class Skin {
  readonly batch = new Batch({ position: 3, normal: 3, place: 2 }, 6, 1 << 14);
  readonly object: Mesh<Batch["geometry"], RawShaderMaterial>;
  private readonly lettering = new Lettering();
  private readonly uniforms = { cells: { value: new Vector2() }, ...this.lettering.uniforms };
  private written: { xyz: Float32Array; count: number } | null = null;

  constructor(shading: Shading) {
    const material = shading.material(VERTEX, FRAGMENT, this.uniforms, { side: DoubleSide });
    this.object = new Mesh(this.batch.geometry, material);
  }

  write(sheet: Sheet, mostVertices: number, symbolAt: ViewerProps["symbolAt"]): void {
    const lattice = thinnedLattice(sheet.lattice, mostVertices);
    const [rows, columns] = lattice.size;
    const count = rows * columns;
    // Turning the view changes no vertex.
    if (this.written?.xyz !== sheet.xyz || this.written.count !== count) {
      this.written = { xyz: sheet.xyz, count };
      this.batch.reserve(count);
      writeVertices(this.batch.vertices, { xyz: resampledSheet(sheet, lattice.size), lattice });
      writeTriangles(this.batch.indices, rows, columns);
    }
    this.lettering.write(symbolAt, lattice.cells[0] * lattice.cells[1]);
    this.uniforms.cells.value.set(...lattice.cells);
    this.batch.commit(count, 6 * (rows - 1) * (columns - 1));
  }
}

function writeVertices(vertices: Float32Array, { xyz, lattice }: Sheet): void {
  const [rows, columns] = lattice.size;
  const [rowStep, columnStep] = [spacing(lattice, 0), spacing(lattice, 1)];
  const beside = (at: number, axis: number) => {
    const last = lattice.size[axis] - 1;
    return lattice.closed[axis] ? (at + last) % last : Math.min(Math.max(at, 0), last);
  };
  for (let row = 0, to = 0; row < rows; row++) {
    const [above, below] = [beside(row - 1, 0) * columns, beside(row + 1, 0) * columns];
    for (let column = 0; column < columns; column++) {
      const own = 3 * (row * columns + column);
      const up = 3 * (above + column);
      const down = 3 * (below + column);
      const left = 3 * (row * columns + beside(column - 1, 1));
      const right = 3 * (row * columns + beside(column + 1, 1));
      for (let axis = 0; axis < 3; axis++) {
        const i = (axis + 1) % 3;
        const j = (axis + 2) % 3;
        vertices[to + axis] = xyz[own + axis];
        vertices[to + 3 + axis] =
          (xyz[down + i] - xyz[up + i]) * (xyz[right + j] - xyz[left + j]) -
          (xyz[down + j] - xyz[up + j]) * (xyz[right + i] - xyz[left + i]);
      }
      vertices[to + 6] = row * rowStep;
      vertices[to + 7] = column * columnStep;
      to += 8;
    }
  }
}

function writeTriangles(indices: Uint32Array, rows: number, columns: number): void {
  for (let corner = 0, to = 0; corner < (rows - 1) * columns; corner++) {
    if (corner % columns === columns - 1) continue;
    indices[to++] = corner;
    indices[to++] = corner + columns;
    indices[to++] = corner + columns + 1;
    indices[to++] = corner;
    indices[to++] = corner + columns + 1;
    indices[to++] = corner + 1;
  }
}
