/** Finds motifs, positions and features, and steps through the hits. */

import { batch, effect, signal } from "@preact/signals";
import type { Hit } from "../domain/protocol.ts";
import { placeRanges } from "../domain/sequences.ts";
import { call } from "./engine.ts";
import { hits, select } from "./linking.ts";
import { sequences } from "./model.ts";
import { messageOf } from "./notices.ts";
import { TYPING_PAUSE_MS } from "./reading.ts";
import { mainViewer } from "./stage.ts";
import { workId } from "./work.ts";

export const query = signal("");
/** `current` is the index of the selected hit, or -1 before the user has gone to any. */
export const results = signal<{ hits: Hit[]; total: number; current: number } | null>(null);
export const searchFault = signal<string | null>(null);

workId.subscribe(() => {
  query.value = "";
});

let answered: Promise<void> = Promise.resolve();

function show(found: { hits: Hit[]; total: number } | null, fault: string | null): void {
  const all = sequences.peek();
  batch(() => {
    results.value = found && { ...found, current: -1 };
    searchFault.value = fault;
    hits.value = all && found ? found.hits.flatMap((hit) => placeRanges(all, hit)) : [];
  });
}

effect(() => {
  const text = query.value.trim();
  if (!text || !sequences.value) return show(null, null);
  let isCurrent = true;
  answered = new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS))
    .then(() => (isCurrent ? call("finding.search", { query: text }) : null))
    .then(
      (found) => (isCurrent ? show(found, null) : undefined),
      (error) => (isCurrent ? show(null, messageOf(error)) : undefined),
    );
  return () => {
    isCurrent = false;
  };
});

/** Select the next hit, or with -1 the one before, and fly to it. */
export async function stepThroughHits(direction: 1 | -1): Promise<void> {
  await answered;
  const found = results.value;
  const all = sequences.value;
  if (!found?.hits.length || !all) return;
  const count = found.hits.length;
  const current = (Math.max(found.current + direction, -1) + count) % count;
  results.value = { ...found, current };
  select(placeRanges(all, found.hits[current]));
  mainViewer.value?.focus([found.hits[current]]);
}
