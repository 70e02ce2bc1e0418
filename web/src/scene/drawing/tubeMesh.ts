/** The vertices of a tube around paths. Its radius is left to the shader. */

import type { Path } from "../geometry/chords.ts";
import { type Figure, positionAt } from "../geometry/figure.ts";
import type { Batch } from "./batch.ts";

export interface Strand extends Path {
  readonly role: number;
}

/** `symbol` is the position, then the record's offset and length, then the role. */
export const TUBE_LAYOUT = { position: 3, normal: 3, symbol: 4 };
export const TUBE_INDICES_PER_VERTEX = 6;

/** The sines of the latitudes of a round cap's rings. The last is its pole. */
const CAP = [0.7, 1];

export function writeTube(
  batch: Batch,
  figure: Figure,
  strands: readonly Strand[],
  sides: number,
): void {
  const rings = strands.reduce((sum, { samples }) => sum + samples.length + 2 * CAP.length, 0);
  batch.reserve(rings * sides);
  const writer = new RingWriter(batch.vertices, figure, sides);
  for (const strand of strands) writer.write(strand);

  // Strands are joined too, pole to pole, where the triangles have no area.
  const { indices } = batch;
  let count = 0;
  for (let ring = 0; ring < rings - 1; ring++) {
    for (let side = 0; side < sides; side++) {
      const here = ring * sides + side;
      const beside = ring * sides + ((side + 1) % sides);
      indices[count++] = here;
      indices[count++] = beside;
      indices[count++] = here + sides;
      indices[count++] = beside;
      indices[count++] = beside + sides;
      indices[count++] = here + sides;
    }
  }
  batch.commit(rings * sides, count);
}

class RingWriter {
  private readonly out: Float32Array;
  private readonly figure: Figure;
  private readonly cosines: number[];
  private readonly sines: number[];
  private written = 0;
  /** The direction of the tube, and a direction across it. */
  private readonly along = new Float64Array(3);
  private readonly across = new Float64Array(3);

  constructor(out: Float32Array, figure: Figure, sides: number) {
    const angles = Array.from({ length: sides }, (_, side) => (2 * Math.PI * side) / sides);
    this.out = out;
    this.figure = figure;
    this.cosines = angles.map(Math.cos);
    this.sines = angles.map(Math.sin);
  }

  write(strand: Strand): void {
    const { samples } = strand;
    const last = samples.length - 1;
    this.along.set([1, 0, 0]);
    this.across.set([0, 0, 1]);
    let here = this.figure.pointAt(samples[0]);
    let [inX, inY, inZ] = [0, 0, 0];
    for (let corner = 0; corner <= last; corner++) {
      const next = corner < last ? this.figure.pointAt(samples[corner + 1]) : here;
      const [x, y, z] = [next[0] - here[0], next[1] - here[1], next[2] - here[2]];
      const step = Math.sqrt(x * x + y * y + z * z) || 1;
      this.turnTo(inX + x / step, inY + y / step, inZ + z / step);
      const position = positionAt(strand.curve, samples[corner]);
      if (corner === 0)
        for (const rise of CAP.toReversed()) this.ring(strand, here, position, -rise);
      this.ring(strand, here, position, 0);
      if (corner === last) for (const rise of CAP) this.ring(strand, here, position, rise);
      [inX, inY, inZ] = [x / step, y / step, z / step];
      here = next;
    }
  }

  /** Point the tube a new way with as little twist as possible. */
  private turnTo(x: number, y: number, z: number): void {
    const { along, across } = this;
    if (!setUnit(along, x, y, z)) return;
    const lean = along[0] * across[0] + along[1] * across[1] + along[2] * across[2];
    const [a, b, c] = [lean * along[0], lean * along[1], lean * along[2]];
    if (setUnit(across, across[0] - a, across[1] - b, across[2] - c)) return;
    if (!setUnit(across, -along[1], along[0], 0)) setUnit(across, 1, 0, 0);
  }

  private ring(strand: Strand, centre: ArrayLike<number>, position: number, rise: number): void {
    const { out, along, across, cosines, sines } = this;
    const offset = this.figure.offsetOf(strand.curve.record);
    const length = this.figure.lengthOf(strand.curve.record);
    const girth = Math.sqrt(1 - rise * rise);
    const thirdX = along[1] * across[2] - along[2] * across[1];
    const thirdY = along[2] * across[0] - along[0] * across[2];
    const thirdZ = along[0] * across[1] - along[1] * across[0];
    let at = this.written;
    for (let side = 0; side < cosines.length; side++) {
      const cosine = girth * cosines[side];
      const sine = girth * sines[side];
      out[at++] = centre[0];
      out[at++] = centre[1];
      out[at++] = centre[2];
      out[at++] = cosine * across[0] + sine * thirdX + rise * along[0];
      out[at++] = cosine * across[1] + sine * thirdY + rise * along[1];
      out[at++] = cosine * across[2] + sine * thirdZ + rise * along[2];
      out[at++] = position;
      out[at++] = offset;
      out[at++] = length;
      out[at++] = strand.role;
    }
    this.written = at;
  }
}

/** Write a direction at length 1, unless it is too short to have one. */
function setUnit(out: Float64Array, x: number, y: number, z: number): boolean {
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length < 1e-6) return false;
  out[0] = x / length;
  out[1] = y / length;
  out[2] = z / length;
  return true;
}
