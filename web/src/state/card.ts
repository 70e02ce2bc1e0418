/** How the present work looks in the list of recent works. */

import { computed } from "@preact/signals";
import type { Card } from "../domain/recent.ts";
import { counted, formatCount, symbolNoun } from "../domain/words.ts";
import { thumbnail } from "../scene/index.ts";
import { colouring, form, grid, isCurrent, mappedLengths, sequences, shape } from "./model.ts";
import { heading, hidden } from "./view.ts";

/** The settings that tell two models of one input apart at a glance. */
const NAMED_SETTINGS = ["match", "method"];

function size(points: number): string {
  const all = sequences.value;
  if (grid.value) return `${grid.value.size.map(formatCount).join(" × ")} cells`;
  if (all) return counted(all.codes.length, symbolNoun(all));
  return counted(points, mappedLengths.value ? "record" : "row");
}

function kind(): string | undefined {
  const field = form.value.fields.find(({ name }) => NAMED_SETTINGS.includes(name));
  return field?.choices.find(({ value }) => value === field.value)?.title;
}

/** Undefined until the work has its finished model. The picture is drawn when it is first read. */
export const card = computed<(() => Card) | undefined>(() => {
  if (!isCurrent.value || !shape.value || !colouring.value) return undefined;
  const [drawn, colours, left] = [shape.value, colouring.value, hidden.value];
  const title = heading.value;
  const detail = [size(drawn.coords.length / drawn.dim), kind()].filter(Boolean).join(" · ");
  return () => ({ title, detail, picture: thumbnail(drawn, colours, left) });
});
