/**
 * The modelled records, laid end to end. A "position" anywhere in the page is a 0-based index
 * into that one long row; `locate` turns it into what users read.
 */

import type { Feature, Place, Range, Sequences } from "./protocol.ts";

export type { Feature, Range, Sequences };

/** A record's index, and a position in it as users count: from 1. */
export interface Location {
  record: number;
  number: number;
}

export function symbolAt(sequences: Sequences, position: number): string {
  return sequences.vocabulary[sequences.codes[position]] ?? "";
}

export function recordRange({ starts }: Sequences, record: number): Range {
  return { start: starts[record], end: starts[record + 1] };
}

export function locate(sequences: Sequences, position: number): Location {
  let low = 0;
  let high = sequences.ids.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (recordRange(sequences, middle).start <= position) low = middle;
    else high = middle - 1;
  }
  const number = position - recordRange(sequences, low).start + 1;
  return { record: low, number };
}

/** The positions of `start` to `end` in one record: two ranges where they cross its origin. */
export function placeRanges(sequences: Sequences, place: Place): Range[] {
  const whole = recordRange(sequences, place.record);
  const start = whole.start + (place.start % (whole.end - whole.start));
  const end = start + place.end - place.start;
  if (end <= whole.end) return [{ start, end }];
  return [
    { start, end: whole.end },
    { start: whole.start, end: whole.start + end - whole.end },
  ];
}

export function featuresAt(features: Feature[], position: number): Feature[] {
  return features.filter(({ ranges }) =>
    ranges.some(({ start, end }) => start <= position && position < end),
  );
}

/** The range that holds both positions, whichever comes first. */
export function rangeBetween(one: number, other: number): Range {
  return { start: Math.min(one, other), end: Math.max(one, other) + 1 };
}

/** How many positions lie in at least one of the ranges. */
export function coverage(ranges: Range[]): number {
  let count = 0;
  let reach = 0;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    count += Math.max(0, end - Math.max(start, reach));
    reach = Math.max(reach, end);
  }
  return count;
}

/** The places that a range covers: one in each record that it touches. */
export function rangePlaces(sequences: Sequences, range: Range): Place[] {
  const places: Place[] = [];
  const last = locate(sequences, range.end - 1).record;
  for (let record = locate(sequences, range.start).record; record <= last; record++) {
    const whole = recordRange(sequences, record);
    const start = Math.max(range.start, whole.start) - whole.start;
    places.push({ record, start, end: Math.min(range.end, whole.end) - whole.start });
  }
  return places;
}

export function areSameRanges(one: Range[], other: Range[]): boolean {
  return (
    one.length === other.length &&
    one.every(({ start, end }, index) => start === other[index].start && end === other[index].end)
  );
}

/** The fewest places that cover the same symbols. Those that meet at an origin become one. */
export function joinedPlaces(sequences: Sequences, places: Place[]): Place[] {
  const byRecord = new Map<number, Place[]>();
  for (const place of places.toSorted((a, b) => a.record - b.record || a.start - b.start)) {
    const own = byRecord.get(place.record) ?? [];
    const last = own.at(-1);
    if (last && place.start <= last.end) last.end = Math.max(last.end, place.end);
    else byRecord.set(place.record, [...own, { ...place }]);
  }
  return [...byRecord].flatMap(([record, own]) => {
    const { start, end } = recordRange(sequences, record);
    const [first, last] = [own[0], own[own.length - 1]];
    const meets = first !== last && first.start === 0 && last.end === end - start;
    if (!meets || !sequences.circular[record]) return own;
    return [...own.slice(1, -1), { ...last, end: last.end + first.end }];
  });
}
