/** The annotation that can be hovered, searched and selected. */

import { computed } from "@preact/signals";
import { colouring, sequences } from "./model.ts";

/** The user's own file, as it lies on the modelled records. */
export const laidTrack = computed(() => colouring.value?.track ?? null);

/** The records' own features, and then the track's. Python counts them in the same order. */
export const features = computed(() => {
  const own = sequences.value?.features ?? [];
  return laidTrack.value?.features.length ? [...own, ...laidTrack.value.features] : own;
});
