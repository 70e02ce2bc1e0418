/** Tests of whether a shape is real: a shuffled control, the fit, and the agreement of starts. */

import { batch, effect, signal } from "@preact/signals";
import type { Colouring, Shape } from "../scene/index.ts";
import { call } from "./engine.ts";
import { sidePanel } from "./layout.ts";
import { colouring, finished, grid, sequences, stability } from "./model.ts";
import { report } from "./notices.ts";
import { startTask } from "./tasks.ts";

export const isControlShown = signal(false);
export const controlShape = signal<Shape | null>(null);
export const controlColouring = signal<Colouring | null>(null);
export const controlRemark = signal("");
export const controlProgress = signal<number | null>(null);
/** Null until the control is finished. */
export const controlFit = signal<number | null>(null);

export const fit = signal<number | null>(null);
export const agreement = signal<number | null>(null);
export const agreementProgress = signal<number | null>(null);

effect(() => {
  controlShape.value = null;
  if (!sequences.value && !grid.value) isControlShown.value = false;
});

effect(() => {
  controlFit.value = null;
  controlRemark.value = "";
  controlProgress.value = isControlShown.value ? 0 : null;
  if (!isControlShown.value || !finished.value) return undefined;
  const onFailure = () => {
    isControlShown.value = false;
  };
  return startTask(
    "trials.control",
    {},
    (frame) =>
      batch(() => {
        if (frame.shape) controlShape.value = frame.shape;
        controlProgress.value = frame.done ? null : frame.progress;
        controlFit.value = frame.fit;
        controlRemark.value = frame.remark;
      }),
    onFailure,
  );
});

// Until it is finished, the control is coloured like the model, position by position.
effect(() => {
  const own = colouring.value;
  controlColouring.value = own;
  if (controlFit.value === null) return;
  call("trials.colour_control", {}).then((result) => {
    if (colouring.value === own) controlColouring.value = result;
  }, report);
});

effect(() => {
  const model = finished.value;
  fit.value = null;
  if (!model || sidePanel.value !== "test" || !(sequences.value || grid.value)) return;
  call("trials.fit", {}).then((value) => {
    if (finished.value === model) fit.value = value;
  }, report);
});

finished.subscribe(() => {
  agreement.value = null;
  agreementProgress.value = null;
});

let stopComparing = () => {};

export function compareStarts(): void {
  agreementProgress.value = 0;
  stopComparing = startTask(
    "trials.agreement",
    {},
    (step) =>
      batch(() => {
        agreementProgress.value = step.done ? null : step.progress;
        agreement.value = step.overall;
        stability.value = step.profile;
      }),
    cancelComparison,
  );
}

export function cancelComparison(): void {
  stopComparing();
  agreementProgress.value = null;
}
