/** Features stacked in lanes, so that none covers another. */

import type { Feature, Range } from "../../domain/sequences.ts";

export interface LaidFeature extends Range {
  feature: Feature;
  lane: number;
}

export const MAX_LANES = 3;

/** In order of their starts. What fits in no lane shares the last, drawn over what came before. */
export function layFeatures(features: readonly Feature[]): LaidFeature[] {
  const ends: number[] = new Array(MAX_LANES).fill(0);
  const seen = new Set<string>();
  return features
    .flatMap((feature) => extentsOf(feature).map((extent) => ({ ...extent, feature })))
    .sort((one, other) => one.start - other.start || other.end - one.end)
    .filter(({ start, end, feature }) => {
      // A gene and its coding sequence are often the same stretch, which is drawn once.
      const key = `${start} ${end} ${feature.ranges.length} ${feature.strand} ${feature.name}`;
      return !seen.has(key) && seen.add(key);
    })
    .map((extent) => {
      const free = ends.findIndex((end) => end <= extent.start);
      const lane = free < 0 ? MAX_LANES - 1 : free;
      ends[lane] = Math.max(ends[lane], extent.end);
      return { ...extent, lane };
    });
}

/** From its first range to its last, broken where it goes back, as it does across an origin. */
function extentsOf({ ranges, strand }: Feature): Range[] {
  const extents: Range[] = [];
  for (const { start, end } of strand < 0 ? ranges.toReversed() : ranges) {
    const last = extents.at(-1);
    if (last && start >= last.start) last.end = Math.max(last.end, end);
    else extents.push({ start, end });
  }
  return extents;
}
