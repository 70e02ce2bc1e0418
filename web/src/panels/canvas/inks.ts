/** The page's design tokens and the model's colours, for drawing on a canvas. */

import { computed } from "@preact/signals";
import { placeRanges, type Range } from "../../domain/sequences.ts";
import { HIGHLIGHT_COLOURS } from "../../scene/index.ts";
import { chosenPair } from "../../state/linking.ts";
import { matchColours } from "../../state/matchColours.ts";
import { colouring, sequences } from "../../state/model.ts";
import { theme } from "../../state/theme.ts";
import { litRanges } from "../../state/view.ts";

export const inks = computed(() => {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return {
    theme: theme.value, // read so that the tokens are read again when it changes
    text: token("text"),
    muted: token("text-muted"),
    border: token("border"),
    rule: token("border-strong"),
    surface: token("surface"),
    sunken: token("surface-sunken"),
    accent: token("accent"),
    accentSoft: token("accent-soft"),
    small: `11px ${token("font")}`,
    bold: `600 11px ${token("font")}`,
    letters: `13px ${token("font-mono")}`,
  };
});

/** The colour that the curve has at a position. */
export const colourAt = computed(() => {
  const colours = colouring.value;
  const plain = inks.value.rule;
  if (!colours) return () => plain;
  const { indices, palette } = colours;
  const styles = Array.from(
    { length: palette.length / 3 },
    (_, index) => `rgb(${palette.subarray(3 * index, 3 * index + 3).join(" ")})`,
  );
  return (position: number) => styles[indices[position]] ?? plain;
});

/** What is lit, in the colours that the curve uses for it. */
export const highlights = computed<{ ranges: Range[]; colour: string }[]>(() => {
  const all = sequences.value;
  const match = chosenPair.value;
  if (!all || !match) return [{ ranges: litRanges.value, colour: HIGHLIGHT_COLOURS.selection }];
  return (["query", "target"] as const).map((side, index) => ({
    ranges: placeRanges(all, match[side]),
    colour: matchColours.value[index],
  }));
});
