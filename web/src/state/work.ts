/** The user's input and choices. */

import { batch, computed, signal } from "@preact/signals";
import { PLAIN_READING, type Work } from "../domain/work.ts";
import { setView, view } from "./view.ts";

export const source = signal<Work["source"]>({ text: "", files: [] });
export const reading = signal(PLAIN_READING);
export const choices = signal<Work["choices"]>({});
export const part = signal<Work["part"]>(null);
export const track = signal<Work["track"]>(null);
export const knots = signal<Work["knots"]>(null);

export const work = computed<Work>(() => ({
  source: source.value,
  reading: reading.value,
  choices: choices.value,
  part: part.value,
  track: track.value,
  knots: knots.value,
  view: view.value,
}));

export function setWork(next: Work): void {
  batch(() => {
    source.value = next.source;
    reading.value = next.reading;
    choices.value = next.choices;
    part.value = next.part;
    track.value = next.track;
    knots.value = next.knots;
    setView(next.view);
  });
}
