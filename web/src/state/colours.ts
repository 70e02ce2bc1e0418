/** Changes of colouring. A run brings its own. */

import { computed, effect, untracked } from "@preact/signals";
import { withView } from "../domain/changes.ts";
import { keepCopy } from "../domain/copies.ts";
import { hiddenOf, namesOf, pinMarks } from "../domain/marks.ts";
import type { View } from "../domain/view.ts";
import type { Work } from "../domain/work.ts";
import { type Arguments, call, uploadOf } from "./engine.ts";
import {
  colouring,
  finished,
  grid,
  isCurrent,
  type Modelled,
  modelled,
  schemes,
  sequences,
} from "./model.ts";
import { notice, report } from "./notices.ts";
import { hidden, scheme } from "./view.ts";
import { change, work } from "./work.ts";

/** What Python needs in order to colour a model. */
export function paintOf({ work, keys }: Modelled): Arguments<"colours.recolour"> {
  const { view, marks, track } = work;
  const pinned = pinMarks(marks, keys);
  return {
    scheme: view.colouring,
    limits: view.limits,
    column: view.column,
    names: namesOf(pinned, keys),
    hidden: hiddenOf(pinned, keys),
    track: track && uploadOf(track),
  };
}

/** Colour the model on show as `wanted` says. */
async function recolour(wanted: Work): Promise<void> {
  const subject = sequences.value ?? grid.value;
  const keys = modelled.value?.keys ?? [];
  const result = await call("colours.recolour", paintOf({ work: wanted, keys }));
  if ((sequences.value ?? grid.value) !== subject) return;
  colouring.value = result;
}

/** The colours were changed while no model was finished, so the run may not have them. */
let isBehind = false;

/** Bring the colours in line with the work. */
export function repaint(): void {
  const isEarly = !finished.value;
  isBehind = isEarly;
  // Python may hold no model yet. Any real failure comes again at the end of the run.
  if (colouring.value) recolour(work.value).catch((error) => isEarly || report(error));
}

export function colourBy(wanted: string): void {
  if (wanted !== scheme.value) change((now) => withView(now, { colouring: wanted }));
  repaint();
}

/** A file that cannot be read leaves the colours as they were. */
export function colourByFile(track: File): void {
  const { id } = work.value;
  const tracked = (now: Work) =>
    now.id === id
      ? withView({ ...now, track }, { colouring: "track", limits: null, column: null })
      : now;
  keepCopy(track)
    .then(() => recolour(tracked(work.value)))
    .then(() => {
      change(tracked);
      if (colouring.value?.note) notice.value = { message: colouring.value.note };
    }, report);
}

export function colourByColumn(column: string): void {
  change((now) => withView(now, { column }));
  repaint();
}

/** Rejects, and leaves the colours as they were, if Python refuses the range. */
export async function limitColours(limits: View["limits"]): Promise<void> {
  const { id } = work.value;
  const limited = (now: Work) => (now.id === id ? withView(now, { limits }) : now);
  await recolour(limited(work.value));
  change(limited);
}

/** The legend of a colouring by record holds their names. */
export function refreshLegend(): void {
  if (colouring.value?.scheme === "record") repaint();
}

// Any legend leaves out what only hidden records have.
const hiddenList = computed(() => hidden.value.join());
effect(() => {
  hiddenList.value;
  untracked(() => isCurrent.value && repaint());
});

// A run ends in the colours that it began with, though the user may have chosen others meanwhile.
effect(() => {
  if (!finished.value) return;
  untracked(() => {
    const wanted = scheme.value;
    const isOffered = schemes.value.some(([name]) => name === wanted);
    if (isBehind || (isOffered && wanted !== colouring.value?.scheme)) repaint();
  });
});
