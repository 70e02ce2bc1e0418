/** What every view shares: one hover, one selection. Any view may write them. */

import { batch, computed, signal } from "@preact/signals";
import type { Match } from "../domain/protocol.ts";
import type { Range } from "../domain/sequences.ts";

export const hover = signal<number | null>(null);
export const selection = signal<Range[]>([]);
/** The cell of a surface, or the point of a map, that was clicked. */
export const pickedCell = signal<number | null>(null);
/** The match that is lit. */
export const chosenMatch = signal<Match | null>(null);
/** That match, if it is two copies. A longer array is lit as one range, in the curve's colours. */
export const chosenPair = computed(() => (chosenMatch.value?.isStacked ? null : chosenMatch.value));
/** The record that is lifted out from the list of records, and the one pointed at there. */
export const pinnedRecord = signal<number | null>(null);
export const pointedRecord = signal<number | null>(null);
export const hits = signal<Range[]>([]);
/** The centre of the scanner's window while it plays: a fractional position. */
export const marker = signal<number | null>(null);

export function select(ranges: Range[]): void {
  batch(() => {
    selection.value = ranges;
    chosenMatch.value = null;
  });
}

export function chooseMatch(match: Match | null): void {
  batch(() => {
    selection.value = [];
    chosenMatch.value = match;
  });
}

export function clearLinks(): void {
  batch(() => {
    select([]);
    hover.value = null;
    pickedCell.value = null;
    pinnedRecord.value = null;
    pointedRecord.value = null;
    hits.value = [];
    marker.value = null;
  });
}
