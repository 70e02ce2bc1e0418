/** What is lit, as the user would name it: a gene, a hit on its strand, or plain ranges. */

import { computed } from "@preact/signals";
import { arrayPlace } from "../domain/matches.ts";
import type { Place } from "../domain/protocol.ts";
import { areSameRanges, joinedPlaces } from "../domain/sequences.ts";
import { copy } from "./clipboard.ts";
import { call } from "./engine.ts";
import { features } from "./features.ts";
import { chosenMatch, selection } from "./linking.ts";
import { sequences } from "./model.ts";
import { report } from "./notices.ts";
import { visited } from "./search.ts";
import { litPlaces } from "./stage.ts";
import { litRanges, names } from "./view.ts";

/** A range across the origin is one place, and so is a tandem array. Two copies stay two. */
export const tracedPlaces = computed<Place[]>(() => {
  const all = sequences.value;
  const match = chosenMatch.value;
  if (!all || (match && match.kind !== "tandem")) return litPlaces.value;
  return match ? [arrayPlace(match)] : joinedPlaces(all, litPlaces.value);
});

/** The hit that is selected, unless it is a feature. */
const tracedHit = computed(() => {
  const last = visited.value;
  return last?.ranges === selection.value && last.hit.feature === null ? last.hit : null;
});

/** The index of the feature that is selected, or -1. Of equal ones, it is the one that was chosen. */
export const tracedFeature = computed(() => {
  if (chosenMatch.value || tracedHit.value) return -1;
  const lit = litRanges.value;
  const chosen = features.value.findIndex(({ ranges }) => ranges[0] === lit[0]);
  if (chosen >= 0) return chosen;
  return features.value.findLastIndex(({ ranges }) => areSameRanges(ranges, lit));
});

export const isOnMinusStrand = computed(() => {
  const isStranded = ["dna", "rna"].includes(sequences.value?.alphabet ?? "");
  return isStranded && (tracedHit.value ?? features.value[tracedFeature.value])?.strand === -1;
});

function copyPlaces(strand: number, message: string): void {
  const args = { places: tracedPlaces.value, strand, names: names.value };
  copy(call("tracing.fasta", args), message).catch(report);
}

/** The letters as they stand in the input. */
export function copyAsGiven(): void {
  copyPlaces(1, "Copied the selection as FASTA.");
}

/** The letters as a gene or a hit reads. */
export function copyTraced(): void {
  const feature = features.value[tracedFeature.value];
  if (feature) {
    const fasta = call("tracing.feature_fasta", {
      feature: tracedFeature.value,
      names: names.value,
    });
    copy(fasta, `Copied the letters of ${feature.name} as FASTA.`).catch(report);
  } else if (isOnMinusStrand.value) copyPlaces(-1, "Copied the minus strand as FASTA.");
  else copyAsGiven();
}
