/** A long published shape is a rod from afar, so the view goes in close and travels along it. */

import { effect, untracked } from "@preact/signals";
import type { Place } from "../domain/protocol.ts";
import { locate, recordRange } from "../domain/sequences.ts";
import { finished, form, sequences } from "./model.ts";
import { mainViewer } from "./stage.ts";
import { camera } from "./view.ts";

/** The stretch around a position that one close view holds, if the shape is long enough for one. */
function stretchAround(position: number): Place | null {
  const [all, size] = [sequences.value, form.value.closeUp];
  if (!all || !size) return null;
  const { record } = locate(all, Math.floor(position));
  const whole = recordRange(all, record);
  const start = Math.max(0, Math.min(position - size / 2, whole.end - size) - whole.start);
  return { record, start, end: Math.min(start + size, whole.end - whole.start) };
}

/** Move a close view along the curve. One that shows the whole shape stays. */
export function steerTo(position: number): void {
  const place = stretchAround(position);
  if (place && camera.value) mainViewer.value?.travelTo(place);
}

/** Go in close on each new long shape, once, so that Reset view can show it whole. */
export function openClose(): () => void {
  let visited: unknown = null;
  return effect(() => {
    if (!form.value.closeUp) visited = null;
    if (!finished.value || !form.value.closeUp || visited === sequences.value) return;
    visited = sequences.value;
    untracked(() => {
      const place = stretchAround(0);
      if (place && !camera.value) mainViewer.value?.focus([place], { fill: 0.95 });
    });
  });
}
