/** Changes of colouring. A run brings its own. */

import { effect, untracked } from "@preact/signals";
import { keepCopy } from "../domain/copies.ts";
import { call, uploadOf } from "./engine.ts";
import { colouring, finished, schemes, sequences } from "./model.ts";
import { notice, report } from "./notices.ts";
import { names, scheme } from "./view.ts";
import { track } from "./work.ts";

async function recolour(wanted: string | null, file: File | null): Promise<void> {
  const subject = sequences.value;
  const args = { scheme: wanted, names: names.value, track: file && uploadOf(file) };
  const result = await call("colours.recolour", args);
  if (sequences.value !== subject) return;
  colouring.value = result;
  if (result.note) notice.value = { message: result.note };
}

export function colourBy(wanted: string): void {
  scheme.value = wanted;
  recolour(wanted, track.value).catch(report);
}

/** A file that cannot be read leaves the colours as they were. */
export function colourByFile(file: File): void {
  keepCopy(file)
    .then(() => recolour("track", file))
    .then(() => {
      track.value = file;
      scheme.value = "track";
    }, report);
}

/** The legend of a colouring by record holds their names. */
export function refreshLegend(): void {
  if (colouring.value?.scheme === "record") colourBy("record");
}

// A run ends in the colours that it began with, though the user may have chosen others meanwhile.
effect(() => {
  if (!finished.value) return;
  untracked(() => {
    const wanted = scheme.value;
    const isOffered = schemes.value.some(([name]) => name === wanted);
    if (wanted && isOffered && wanted !== colouring.value?.scheme) colourBy(wanted);
  });
});
