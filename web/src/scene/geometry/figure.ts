/** A shape made ready to draw, and the way between its samples and the positions of its records. */

import type { Curve, Place, Shape, Spot, Vector } from "../types.ts";
import { type Sheet, vertexOfCell } from "./lattice.ts";

const MOST_MARKED_CELLS = 2000;

/** A stretch of one curve, between two sample numbers that may be fractional. */
export interface Span {
  readonly curve: Curve;
  readonly from: number;
  readonly to: number;
}

export type Bounded = Pick<Figure, "xyz" | "centre" | "radius">;

export class Figure {
  /** Three numbers a sample; z is 0 in two dimensions. */
  readonly xyz: Float32Array;
  readonly count: number;
  readonly curves: Curve[];
  readonly lengths: number[];
  readonly isCloud: boolean;
  /** Set for a surface, whose one record is the cells of its grid. */
  readonly sheet: Sheet | null;
  readonly isFlat: boolean;
  /** For a flat map of points on a torus, the side of its square. */
  readonly period: number | null;
  readonly links: Shape["links"];
  /** The usual distance between neighbouring strands, where records run in bundles. */
  readonly laneGap: number | null;
  /** The centre of the bounding box, and half its diagonal. */
  readonly centre: Vector;
  readonly radius: number;
  private readonly offsets: number[] = [];
  private readonly curvesOfRecord: Curve[][];

  /** `isFlat` is given for a flat shape whose coordinates already have three columns. */
  constructor(shape: Shape, isFlat = shape.dim === 2) {
    this.xyz = shape.dim === 3 ? shape.coords : withZeroDepth(shape.coords);
    this.count = this.xyz.length / 3;
    this.isCloud = shape.kind === "points";
    this.sheet = shape.lattice ? { xyz: this.xyz, lattice: shape.lattice } : null;
    this.isFlat = isFlat;
    this.lengths = shape.lengths;
    this.links = shape.links;
    this.laneGap = shape.laneGap;
    this.curves =
      shape.kind !== "curves"
        ? [{ record: 0, start: 0, end: this.count, first: 0, last: this.count - 1 }]
        : shape.curves;
    this.period = (this.isCloud && isFlat && shape.period) || null;
    const bounds = this.period
      ? {
          centre: [this.period / 2, this.period / 2, 0] as const,
          radius: this.period * Math.SQRT1_2,
        }
      : boundsOf(this.xyz);
    ({ centre: this.centre, radius: this.radius } = bounds);

    let offset = 0;
    for (const length of this.lengths) {
      this.offsets.push(offset);
      offset += length;
    }
    this.curvesOfRecord = this.lengths.map(() => []);
    for (const curve of this.curves) this.curvesOfRecord[curve.record]?.push(curve);
  }

  /** Where a record starts among the symbols of all records end to end. */
  offsetOf(record: number): number {
    return this.offsets[record] ?? 0;
  }

  lengthOf(record: number): number {
    return this.lengths[record] ?? 1;
  }

  /** The point at a sample number, between samples where that is fractional. */
  pointAt(sample: number): Vector {
    const { xyz } = this;
    const below = Math.floor(sample);
    const share = sample - below;
    const a = 3 * below;
    const b = share > 0 ? a + 3 : a;
    return [
      xyz[a] + share * (xyz[b] - xyz[a]),
      xyz[a + 1] + share * (xyz[b + 1] - xyz[a + 1]),
      xyz[a + 2] + share * (xyz[b + 2] - xyz[a + 2]),
    ];
  }

  /** The symbol nearest to a sample. */
  spotAt(curve: Curve, sample: number): Spot {
    const position = Math.round(positionAt(curve, sample)) % this.lengthOf(curve.record);
    return { record: curve.record, position };
  }

  /** Every curve that is not hidden, whole. */
  wholeSpans(hidden: ReadonlySet<number>): Span[] {
    return this.curves
      .filter((curve) => !hidden.has(curve.record))
      .map((curve) => ({ curve, from: curve.start, to: curve.end - 1 }));
  }

  /** The stretches that show a range, each symbol reaching half-way to its neighbours. */
  spansOf({ record, start, end }: Place): Span[] {
    const reach = this.isCloud || this.sheet ? 0 : 0.5;
    return this.spansBetween(record, start - reach, end - 1 + reach);
  }

  /** The stretches between two positions: one for each clone, and for each round of a circle. */
  spansBetween(record: number, low: number, high: number): Span[] {
    if (this.sheet) return this.cellSpans(this.sheet, low, high);
    const length = this.lengthOf(record);
    const spans: Span[] = [];
    for (const curve of this.curvesOfRecord[record] ?? []) {
      const isClosed = curve.last - curve.first >= length;
      const lastShift = isClosed ? curve.last - low : 0;
      for (let shift = high > length ? -length : 0; shift <= lastShift; shift += length) {
        const from = Math.max(low + shift, curve.first);
        const to = Math.min(high + shift, curve.last);
        const repeatsTheStart = isClosed && from === curve.last;
        if (from <= to && !repeatsTheStart) {
          spans.push({ curve, from: sampleAt(curve, from), to: sampleAt(curve, to) });
        }
      }
    }
    return spans;
  }

  /** One vertex for each cell, or for an even sample of many. */
  private cellSpans({ lattice }: Sheet, low: number, high: number): Span[] {
    const cells = Math.min(high, this.lengthOf(0) - 1) - low + 1;
    const step = Math.max(Math.ceil(cells / MOST_MARKED_CELLS), 1);
    return Array.from({ length: Math.ceil(cells / step) }, (_, index) => {
      const vertex = vertexOfCell(lattice, low + index * step);
      return { curve: this.curves[0], from: vertex, to: vertex };
    });
  }
}

export function positionAt(curve: Curve, sample: number): number {
  const steps = Math.max(curve.end - 1 - curve.start, 1);
  return curve.first + ((sample - curve.start) * (curve.last - curve.first)) / steps;
}

export function sampleAt(curve: Curve, position: number): number {
  const steps = curve.end - 1 - curve.start;
  const sample = ((position - curve.first) * steps) / (curve.last - curve.first || 1);
  return curve.start + Math.min(sample, steps);
}

function withZeroDepth(xy: Float32Array): Float32Array {
  const xyz = new Float32Array((xy.length / 2) * 3);
  for (let from = 0, to = 0; from < xy.length; from += 2, to += 3) {
    xyz[to] = xy[from];
    xyz[to + 1] = xy[from + 1];
  }
  return xyz;
}

/** The centre and half diagonal of the box around some points. One point has the radius 1. */
export function boundsOf(xyz: Float32Array): Bounded {
  let [left, bottom, back] = xyz;
  let [right, top, front] = xyz;
  for (let index = 3; index < xyz.length; index += 3) {
    if (xyz[index] < left) left = xyz[index];
    if (xyz[index] > right) right = xyz[index];
    if (xyz[index + 1] < bottom) bottom = xyz[index + 1];
    if (xyz[index + 1] > top) top = xyz[index + 1];
    if (xyz[index + 2] < back) back = xyz[index + 2];
    if (xyz[index + 2] > front) front = xyz[index + 2];
  }
  return {
    xyz,
    centre: [(left + right) / 2, (bottom + top) / 2, (back + front) / 2],
    radius: Math.hypot(right - left, top - bottom, front - back) / 2 || 1,
  };
}
