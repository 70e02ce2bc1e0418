/** The tab's work and its history. Every other signal of the user's choices is read from these. */

import { computed, signal } from "@preact/signals";
import { historyOf, recorded } from "../domain/history.ts";
import { isBlank, type Work, workOn } from "../domain/work.ts";

export const history = signal(historyOf(workOn({})));

export const work = computed(() => history.value.present);
export const workId = computed(() => work.value.id);
export const source = computed(() => work.value.source);
export const isEmpty = computed(() => isBlank(source.value));
export const reading = computed(() => work.value.reading);
export const choices = computed(() => work.value.choices);
export const part = computed(() => work.value.part);
export const track = computed(() => work.value.track);

export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

/** Change the work as a step that Undo takes back. It starts no run: see `actions.ts`. */
export function change(transition: (work: Work) => Work, gesture: string | null = null): void {
  history.value = recorded(history.peek(), transition(work.peek()), gesture);
}

/** Change the work without a step, as when the camera turns or a fold ends. */
export function amend(transition: (work: Work) => Work): void {
  history.value = { ...history.peek(), present: transition(work.peek()) };
}

/** The next change is a step of its own, even if it is of the same kind as the last. */
export function endGesture(): void {
  if (history.peek().gesture) history.value = { ...history.peek(), gesture: null };
}
