/** A series of shapes along one setting, each grown from the one before. */

import { batch, computed, effect, signal } from "@preact/signals";
import { formatValue } from "../domain/words.ts";
import type { Shape } from "../scene/index.ts";
import { lowerPanel } from "./layout.ts";
import { finished, form, sequences, shape } from "./model.ts";
import { startTask } from "./tasks.ts";

interface Keyframe {
  value: number;
  shape: Shape;
}

/** How long one pass takes, played or as a video. */
export const SWEEP_SECONDS = 6;

/** An index into the settings that the model can be swept along. */
export const sweepChoice = signal(0);
const swept = computed(() => form.value.sweeps[sweepChoice.value] ?? form.value.sweeps.at(0));
export const sweptSetting = computed(() => swept.value?.name ?? "");
export const sweptTitle = computed(() => swept.value?.title ?? "");
export const keyframes = signal<Keyframe[]>([]);
/** Null once every shape has been computed. */
export const sweepProgress = signal<number | null>(null);
/** From 0 at the first shape to 1 at the last. */
export const sweepTime = signal(0);
export const isSweepPlaying = signal(false);

const isOpen = computed(() => lowerPanel.value === "sweep" && sequences.value !== null);

/** They arrive from the middle outwards, and are kept in the order of their values. */
function showKeyframe(frame: Keyframe): void {
  const frames = [...keyframes.value, frame].sort((a, b) => a.value - b.value);
  keyframes.value = frames;
  sweepTime.value = frame === frames[0] ? 0 : 1;
}

effect(() => {
  batch(() => {
    keyframes.value = [];
    sweepTime.value = 0;
    isSweepPlaying.value = false;
    sweepProgress.value = 0;
  });
  if (!isOpen.value || !finished.value) return undefined;
  const onFailure = () => {
    lowerPanel.value = null;
  };
  return startTask(
    "sweeps.sweep",
    { setting: sweptSetting.value },
    ({ value, shape, progress, done }) =>
      batch(() => {
        if (shape && value !== null) showKeyframe({ value, shape });
        sweepProgress.value = done ? null : progress;
        if (done) sweepTime.value = 0;
        isSweepPlaying.value = done && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      }),
    onFailure,
  );
});

effect(() => {
  if (!isSweepPlaying.value) return undefined;
  const from = sweepTime.peek() % 1;
  const started = performance.now();
  let request = requestAnimationFrame(function tick() {
    sweepTime.value = Math.min(1, from + (performance.now() - started) / 1000 / SWEEP_SECONDS);
    if (sweepTime.value < 1) request = requestAnimationFrame(tick);
    else isSweepPlaying.value = false;
  });
  return () => cancelAnimationFrame(request);
});

/** The two keyframes around the present time, and the share of the way between them. */
const interval = computed(() => {
  const frames = keyframes.value;
  if (frames.length === 0) return null;
  const place = sweepTime.value * (frames.length - 1);
  return { from: frames[Math.floor(place)], to: frames[Math.ceil(place)], share: place % 1 };
});

/** The computed value that is nearest to what is shown. */
export const sweptValue = computed(() => {
  const around = interval.value;
  return around && (around.share < 0.5 ? around.from : around.to).value;
});

/** That value as its control shows it. */
export const sweptFigure = computed(() =>
  sweptValue.value === null ? "" : formatValue(sweptValue.value * (swept.value?.scale ?? 1)),
);

/** Stop on the nearest computed shape rather than a blend, and give its value if there is one. */
export function restOnKeyframe(): number | null {
  const last = keyframes.value.length - 1;
  isSweepPlaying.value = false;
  if (last > 0) sweepTime.value = Math.round(sweepTime.value * last) / last;
  return sweptValue.value;
}

/** The model's shape, or the sweep's while one is open. */
export const shownShape = computed<Shape | null>(() => {
  if (!interval.value) return shape.value;
  const { from, to, share } = interval.value;
  const target = to.shape.coords;
  return { ...from.shape, coords: from.shape.coords.map((x, i) => x + (target[i] - x) * share) };
});
