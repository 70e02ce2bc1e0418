/** The labels on the stage, which Python lays out whenever the view comes to rest. */

import { computed, effect, signal } from "@preact/signals";
import { withView } from "../domain/changes.ts";
import type { Place, Placed } from "../domain/protocol.ts";
import { describeRow } from "../domain/rows.ts";
import { placeRanges } from "../domain/sequences.ts";
import type { OwnLabel } from "../domain/view.ts";
import type { Rest, Viewer, ViewerEvents } from "../scene/index.ts";
import { call } from "./engine.ts";
import { pickedCell, select } from "./linking.ts";
import { colouring, finished, grid, isCurrent, rows, sequences } from "./model.ts";
import { keyframes } from "./sweep.ts";
import { startTask } from "./tasks.ts";
import { hidden, names, slide } from "./view.ts";
import { change, work } from "./work.ts";

export const ownLabels = computed(() => work.value.view.labels);
export const unlabelled = computed(() => work.value.view.unlabelled);
const placedLabels = signal<Placed[]>([]);

/** As JSON, so that an equal view is no change. */
const rest = signal("");

function setOwn(labels: OwnLabel[]): void {
  change((now) => withView(now, { labels }));
}

function isAt(one: Place, other: Place): boolean {
  return one.record === other.record && one.start === other.start && one.end === other.end;
}

export function labelAt(place: Place): OwnLabel | undefined {
  return ownLabels.value.find((each) => isAt(each, place));
}

/** An empty text removes the label. */
export function setLabel(place: Place, text: string): void {
  const [old, { record, start, end }] = [labelAt(place), place];
  const others = ownLabels.value.filter((each) => each !== old);
  setOwn(text.trim() ? [...others, { record, start, end, ...old, text }] : others);
}

/** Label the points of a map that have this name, or the one with this row number. */
export async function labelPoints(name: string): Promise<void> {
  const model = finished.value;
  const found = await call("labels.points_named", { name });
  const all = rows.value;
  if (!all || finished.value !== model) return;
  const added = found
    .map((row) => ({ record: 0, start: row, end: row + 1, text: describeRow(all, row)[0] }))
    .filter((place) => !labelAt(place));
  if (added.length > 0) setOwn([...ownLabels.value, ...added]);
}

export function showLabels(kind: string, isShown: boolean): void {
  const others = unlabelled.value.filter((each) => each !== kind);
  change((now) => withView(now, { unlabelled: isShown ? others : [...others, kind] }));
}

/** Returns a disposer. */
export function showLabelsIn(viewer: Viewer): () => void {
  return effect(() => viewer.update({ labels: placedLabels.value }));
}

export const labelEvents: ViewerEvents = {
  onRest(sight) {
    rest.value = JSON.stringify(sight);
  },
  onLabelPick(own) {
    const [all, label] = [sequences.value, ownLabels.value[own]];
    if (all && label) select(placeRanges(all, label));
    else pickedCell.value = placedLabels.value.find((each) => each.own === own)?.position ?? null;
  },
  onLabelMove(own, offset) {
    setOwn(ownLabels.value.map((each, index) => (index === own ? { ...each, offset } : each)));
  },
};

// Labels hang on positions, so they follow a shape that morphs. They go when the records do.
computed(() => sequences.value ?? grid.value).subscribe(() => {
  placedLabels.value = [];
});

effect(() => {
  if (!finished.value || !isCurrent.value || !rest.value || !colouring.value) return undefined;
  if (keyframes.value.length > 0) {
    placedLabels.value = [];
    return undefined;
  }
  const { camera, ...size }: Rest = JSON.parse(rest.value);
  const view = {
    camera,
    hidden: hidden.value,
    names: names.value,
    slide: slide.value,
    labels: ownLabels.value,
    unlabelled: unlabelled.value,
  };
  return startTask("labels.labels", { ...size, view, earlier: placedLabels.peek() }, (step) => {
    if (step.labels) placedLabels.value = step.labels;
  });
});
