/** Finds motifs, positions and names, and steps through the hits. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Hit, Hits } from "../domain/protocol.ts";
import { placeRanges, type Range, type Sequences } from "../domain/sequences.ts";
import { call } from "./engine.ts";
import { features } from "./features.ts";
import { hits, select } from "./linking.ts";
import { sequences } from "./model.ts";
import { messageOf } from "./notices.ts";
import { TYPING_PAUSE_MS } from "./reading.ts";
import { mainViewer } from "./stage.ts";
import { names } from "./view.ts";
import { track, workId } from "./work.ts";

export const query = signal("");
/** What each meaning of the query finds. The first is marked, and the others are on offer. */
export const results = signal<Hits[] | null>(null);
/** The index of the selected hit, or -1 before the user has gone to any. */
export const current = signal(-1);
/** The hit that was last gone to, and the selection that this made. It outlasts the query. */
export const visited = signal<{ hit: Hit; ranges: Range[] } | null>(null);
export const searchFault = signal<string | null>(null);

workId.subscribe(() => {
  query.value = "";
});

const featureCount = computed(() => features.value.length);

let answered: Promise<void> = Promise.resolve();

/** A spliced feature is its exons. */
function rangesOf(all: Sequences, hit: Hit): Range[] {
  const exons = features.peek()[hit.feature ?? -1]?.ranges;
  return exons?.some(({ start, end }) => start < end) ? exons : placeRanges(all, hit);
}

function show(found: Hits[] | null, fault: string | null = null): void {
  const all = sequences.peek();
  batch(() => {
    results.value = found;
    current.value = -1;
    searchFault.value = fault;
    hits.value = (all && found?.[0]?.hits.flatMap((hit) => rangesOf(all, hit))) ?? [];
  });
}

effect(() => {
  const text = query.value.trim();
  if (!text || !sequences.value) return show(null);
  const args = { query: text, names: names.value };
  void [track.value, featureCount.value]; // a track that is laid meanwhile brings other names
  let isCurrent = true;
  answered = new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS))
    .then(() => (isCurrent ? call("tracing.search", args) : null))
    .then(
      (found) => (isCurrent ? show(found) : undefined),
      (error) => (isCurrent ? show(null, messageOf(error)) : undefined),
    );
  return () => {
    isCurrent = false;
  };
});

/** Mark the hits of another of the `results`. */
export function chooseMeaning(wanted: Hits): void {
  show([wanted, ...(results.value ?? []).filter((each) => each !== wanted)]);
}

/** Select the next hit, or with -1 the one before, and fly to it. */
export async function stepThroughHits(direction: 1 | -1): Promise<void> {
  await answered;
  const found = results.value?.[0]?.hits;
  const all = sequences.value;
  if (!found || !all) return;
  const index = (Math.max(current.value + direction, -1) + found.length) % found.length;
  const [hit, ranges] = [found[index], rangesOf(all, found[index])];
  batch(() => {
    current.value = index;
    visited.value = { hit, ranges };
    select(ranges);
  });
  mainViewer.value?.focus([hit]);
}
