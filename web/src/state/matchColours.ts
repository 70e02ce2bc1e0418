import { computed } from "@preact/signals";
import type { Match } from "../domain/protocol.ts";
import { HIGHLIGHT_COLOURS } from "../scene/index.ts";
import { chosenMatch } from "./linking.ts";
import { colouring, sequences } from "./model.ts";

const PLAIN = [HIGHLIGHT_COLOURS.query, HIGHLIGHT_COLOURS.target] as const;

/** The colours of a match's two places. Two records that have a colour each keep those. */
export function coloursOf(match: Match | null): readonly [query: string, target: string] {
  const [all, shown] = [sequences.value, colouring.value];
  // On a ramp, as past 24 records, the colours of close kin could not be told apart.
  if (!match || !all || shown?.scheme !== "record" || shown.legend.ramp) return PLAIN;
  if (match.query.record === match.target.record) return PLAIN;
  const { swatches } = shown.legend;
  return [swatches[match.query.record].colour, swatches[match.target.record].colour];
}

export const matchColours = computed(() => coloursOf(chosenMatch.value));
