import { computed } from "@preact/signals";
import type { Match } from "../domain/protocol.ts";
import { HIGHLIGHT_COLOURS } from "../scene/index.ts";
import { chosenMatch } from "./linking.ts";
import { colouring, sequences } from "./model.ts";

const PLAIN = [HIGHLIGHT_COLOURS.query, HIGHLIGHT_COLOURS.target] as const;

/** The colours of a match's two places. Two records that have a colour each keep those. */
export function coloursOf(match: Match | null): readonly [query: string, target: string] {
  const [all, shown] = [sequences.value, colouring.value];
  if (!match || !all || shown?.scheme !== "record") return PLAIN;
  const { swatches } = shown.legend;
  // Past 24 records, close kin share a colour.
  if (swatches.length !== all.ids.length) return PLAIN;
  if (match.query.record === match.target.record) return PLAIN;
  return [swatches[match.query.record].colour, swatches[match.target.record].colour];
}

export const matchColours = computed(() => coloursOf(chosenMatch.value));
