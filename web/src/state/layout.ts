/** Which views are open beside and below the curve. */

import { computed, effect, signal } from "@preact/signals";
import { finished, matches, matchNote, sequences, weakerEvalue } from "./model.ts";
import { startTask } from "./tasks.ts";

export type SidePanel = "matches" | "stretches" | "differences" | "dotPlot" | "test";
export type LowerPanel = "profile" | "scanner" | "sweep";

export const isStripOpen = signal(matchMedia("(min-width: 761px)").matches);
export const sidePanel = signal<SidePanel | null>(null);
export const lowerPanel = signal<LowerPanel | null>(null);

export const wantsMatches = computed(
  () =>
    sequences.value !== null && (sidePanel.value === "matches" || sidePanel.value === "dotPlot"),
);

// The published shape needs no matches, so they are searched for only when they are to be seen.
effect(() => {
  if (!wantsMatches.value || !finished.value || matches.value) return undefined;
  return startTask("finding.matches", {}, (step) => {
    matchNote.value = step.note;
    weakerEvalue.value = step.weakerEvalue ?? null;
    if (step.matches) matches.value = step.matches;
  });
});
