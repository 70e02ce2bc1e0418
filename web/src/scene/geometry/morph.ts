/** The figures between two shapes, whatever their numbers of samples. */

import type { Curve } from "../types.ts";
import { Figure } from "./figure.ts";
import { resampledSheet, type Sheet, thinnedLattice } from "./lattice.ts";
import { shortest } from "./torus.ts";

/** A morph resamples longer curves down to this, so that each frame costs well under 1 ms. */
const MOST_SAMPLES = 16_000;
/** Points cannot be resampled, so a larger cloud jumps. */
const MOST_POINTS = 120_000;

/** A function from 0..1 to the figure that far on, or null where the two do not correspond. */
export function morph(from: Figure, to: Figure): ((share: number) => Figure) | null {
  if (from.sheet || to.sheet) return from.sheet && to.sheet && morphSheet(from.sheet, to.sheet);
  if (from.isCloud !== to.isCloud || from.curves.length !== to.curves.length) return null;
  if (to.isCloud && (from.count !== to.count || to.count > MOST_POINTS)) return null;
  if (from.period !== to.period) return null;

  const curves = to.isCloud ? to.curves : thinned(to);
  const start = resampled(from, curves);
  const end = resampled(to, curves);
  const isFlat = from.isFlat && to.isFlat;
  const { period, links } = to;
  return (share) => {
    const coords = new Float32Array(start.length);
    for (let index = 0; index < coords.length; index++) {
      const way = end[index] - start[index];
      // On a torus the shorter way may lead across an edge.
      coords[index] = start[index] + share * (period ? shortest(way, period) : way);
    }
    const before = from.laneGap ?? to.laneGap ?? 0;
    const laneGap = to.laneGap && before + share * (to.laneGap - before);
    const kind = to.isCloud ? "points" : "curves";
    return new Figure(
      { kind, dim: 3, coords, curves, lengths: to.lengths, period, links, laneGap },
      isFlat,
    );
  };
}

function morphSheet(from: Sheet, to: Sheet): (share: number) => Figure {
  const lattice = thinnedLattice(to.lattice, 2 * MOST_SAMPLES);
  const [start, end] = [from, to].map((sheet) => resampledSheet(sheet, lattice.size));
  const lengths = [lattice.cells[0] * lattice.cells[1]];
  const plain = { dim: 3, curves: [], lengths, period: null, links: null, laneGap: null, lattice };
  return (share) => {
    const coords = start.map((value, index) => value + share * (end[index] - value));
    return new Figure({ ...plain, kind: "surface", coords });
  };
}

function thinned({ curves, count }: Figure): Curve[] {
  const kept = Math.min(1, MOST_SAMPLES / count);
  let end = 0;
  return curves.map((curve) => {
    const start = end;
    end += Math.max(2, Math.round((curve.end - curve.start) * kept));
    return { ...curve, start, end };
  });
}

function resampled(figure: Figure, curves: readonly Curve[]): Float32Array {
  const count = curves.at(-1)?.end ?? 0;
  if (figure.curves.every((curve, index) => curve.end === curves[index].end)) return figure.xyz;
  const xyz = new Float32Array(3 * count);
  curves.forEach(({ start, end }, index) => {
    const source = figure.curves[index];
    const steps = source.end - 1 - source.start;
    for (let sample = start; sample < end; sample++) {
      const point = figure.pointAt(source.start + ((sample - start) * steps) / (end - 1 - start));
      xyz[3 * sample] = point[0];
      xyz[3 * sample + 1] = point[1];
      xyz[3 * sample + 2] = point[2];
    }
  });
  return xyz;
}
