/** How the model is looked at. */

import { computed, effect } from "@preact/signals";
import { withView } from "../domain/changes.ts";
import { hiddenOf, namesOf, type RecordKey, withName, withShown } from "../domain/marks.ts";
import { placesOfMatch } from "../domain/matches.ts";
import { placeRanges } from "../domain/sequences.ts";
import type { View } from "../domain/view.ts";
import { formatCount } from "../domain/words.ts";
import type { Work } from "../domain/work.ts";
import { chosenMatch, selection } from "./linking.ts";
import { isOutdated, modelled, sequences, title } from "./model.ts";
import { amend, change, history, work } from "./work.ts";

export { theme } from "./theme.ts";

const NO_KEYS: RecordKey[] = [];

export const camera = computed(() => work.value.view.camera);
export const slide = computed(() => work.value.view.slide);
export const scheme = computed(() => work.value.view.colouring);

/** The stage still shows a work that has been replaced. */
export const isLeftOver = computed(() => modelled.value?.work.id !== work.value.id);

/** The latest state of the work on the stage. */
const staged = computed(() => {
  const { past, present, future } = history.value;
  const isShown = ({ id }: Work) => id === modelled.value?.work.id;
  return [...future, ...past, present].findLast(isShown) ?? present;
});
const marks = computed(() => staged.value.marks);
/** A map is one shape, to which what was said of single curves does not apply. */
const keys = computed(() => (sequences.value && modelled.value?.keys) || NO_KEYS);
export const hidden = computed(() => hiddenOf(marks.value, keys.value));
export const names = computed(() => namesOf(marks.value, keys.value));

/** Whatever is lit: the selection, or else the places of the chosen match. */
export const litRanges = computed(() => {
  const all = sequences.value;
  const match = chosenMatch.value;
  if (!all) return [];
  if (match) return placesOfMatch(match).flatMap((place) => placeRanges(all, place));
  return selection.value.filter(({ end }) => end <= all.codes.length);
});

/** The view as `Model.view` holds it. */
export const view = computed(() => ({
  ...work.value.view,
  hidden: hidden.value,
  names: names.value,
}));

/** Move the camera, slide the map or select. None of these is a step for Undo. */
export function look(changes: Partial<View>): void {
  amend((now) => withView(now, changes));
}

export function resetView(): void {
  look({ camera: null, slide: null });
}

// What is selected on an outdated curve means other symbols in the work, so it is not kept.
effect(() => {
  const lit = chosenMatch.value ? litRanges.value : selection.value;
  const isOwn = !isLeftOver.value && !isOutdated.value;
  if (isOwn && lit !== work.value.view.selection) look({ selection: lit });
});

export function recordName(record: number): string {
  return names.value[record] ?? sequences.value?.ids[record] ?? "";
}

/** An empty name gives the record its own id back. */
export function renameRecord(record: number, name: string): void {
  change((now) => ({ ...now, marks: withName(now.marks, keys.value[record], name) }));
}

export function showRecords(records: number[], shown: boolean): void {
  const chosen = records.map((record) => keys.value[record]);
  change((now) => ({ ...now, marks: withShown(now.marks, chosen, shown) }));
}

export function showOnly(records: number[]): void {
  const chosen = records.map((record) => keys.value[record]);
  const marked = (now: Work) => withShown(withShown(now.marks, keys.value, false), chosen, true);
  change((now) => ({ ...now, marks: marked(now) }));
}

/** The title that the names of the shown records give, once the user has changed any of that. */
const plainTitle = computed(() => {
  const isMarked = hidden.value.length > 0 || Object.keys(names.value).length > 0;
  if (!isMarked || !sequences.value) return title.value;
  const shown = sequences.value.ids.flatMap((_, record) =>
    hidden.value.includes(record) ? [] : [recordName(record)],
  );
  if (shown.length <= 2) return shown.join(" and ");
  return `${shown[0]} and ${formatCount(shown.length - 1)} more`;
});

/** The title on the stage, in pictures and in a video. */
export const heading = computed(() => staged.value.view.title || plainTitle.value);

/** An empty title gives the input's own back. */
export function retitle(typed: string): void {
  const wanted = typed.trim() === plainTitle.value ? null : typed.trim() || null;
  if (wanted !== work.value.view.title) change((now) => withView(now, { title: wanted }));
}
