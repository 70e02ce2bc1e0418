/** Evolving a sequence toward a shape. It runs only while its panel is open. */

import { batch, computed, signal } from "@preact/signals";
import { type Evolution, toPlan } from "../domain/evolution.ts";
import type { Generation, Likeness, Outline, Plan, Setup } from "../domain/protocol.ts";
import { toView } from "../domain/view.ts";
import { PLAIN_READING, workOn } from "../domain/work.ts";
import { open } from "./actions.ts";
import { call, opening, restarts, reviveEngine, uploadOf } from "./engine.ts";
import { save } from "./exports.ts";
import { messageOf } from "./notices.ts";
import { heading } from "./view.ts";
import { amend, work, workId } from "./work.ts";

const DRAWING = "Your drawing";

export const isEvolutionOpen = signal(false);
export const isDrawing = signal(false);
export const phase = signal<"idle" | "running" | "paused" | "done">("idle");
export const evolutionFault = signal<string | null>(null);

/** It changes with every reply, so the work gets it only now and then. */
const evolution = signal<Evolution | null>(null);
const FIRST_PLAN = toPlan({});
export const plan = computed(() => evolution.value?.plan ?? FIRST_PLAN);
/** A plan that Python has refused, or is yet to take. It stays in the form, to be corrected. */
const proposed = signal<Plan | null>(null);
export const formPlan = computed(() => proposed.value ?? plan.value);
export const bred = computed(() => evolution.value?.bred ?? null);
export const setup = signal<Setup | null>(null);
export const likeness = signal<Likeness | null>(null);
/** The best letters before the last improvement. */
export const lettersBefore = signal("");
export const evolutionProgress = signal(0);

export const targetTitle = computed(() => {
  const { name, outline } = plan.value;
  return (!outline && opening.targets.find((each) => each.name === name)?.title) || name;
});

const KEEP_EVERY_MS = 2000;

/** Counts the user's requests, so that a reply to an earlier one is dropped. */
let request = 0;
/** The value of `restarts` at which Python began the evolution on show, while that can go on. */
let heldSince: number | null = null;
let isAdvancing = false;
let keptAt = 0;
/** The id of the work that the panel was opened on. */
let owner = "";

function keep(): void {
  keptAt = performance.now();
  if (workId.value === owner && work.value.evolution !== evolution.value) {
    amend((now) => ({ ...now, evolution: evolution.value }));
  }
}

function receive(step: Generation): void {
  batch(() => {
    if (step.setup) setup.value = step.setup;
    if (step.likeness) {
      lettersBefore.value = step.setup ? "" : (bred.value?.letters ?? "");
      likeness.value = step.likeness;
    }
    evolution.value = { plan: plan.value, bred: step.bred };
    evolutionProgress.value = step.progress;
    if (step.done) [phase.value, heldSince] = ["done", null];
    const isDue = phase.value !== "running" || performance.now() - keptAt > KEEP_EVERY_MS;
    if (isDue && isEvolutionOpen.value) keep();
  });
}

/** Run `task` in place of any before it, and show its failure in the panel. */
async function attempt(task: (isWanted: () => boolean) => Promise<void>): Promise<void> {
  const own = ++request;
  batch(() => {
    evolutionFault.value = null;
    reviveEngine();
  });
  [heldSince, isAdvancing] = [null, false];
  try {
    await task(() => own === request);
  } catch (error) {
    if (own !== request) return;
    heldSince = null;
    batch(() => {
      evolutionFault.value = messageOf(error);
      phase.value = likeness.value ? "done" : "idle";
    });
  }
  if (own === request) isAdvancing = false;
}

async function advance(isWanted: () => boolean): Promise<void> {
  [heldSince, isAdvancing] = [restarts.value, true];
  while (isWanted() && phase.value === "running") {
    const step = await call("evolving.advance", {});
    if (isWanted()) receive(step);
  }
}

/** A plan that is refused leaves the evolution on show as it was. */
async function begin(next: Evolution, isWanted: () => boolean): Promise<void> {
  const step = await call("evolving.begin", next);
  if (!isWanted()) return;
  batch(() => {
    [evolution.value, proposed.value] = [next, null];
    isDrawing.value = false;
    keptAt = Number.NEGATIVE_INFINITY;
    receive(step);
  });
  await advance(isWanted);
}

/** Start afresh with a changed plan. The changes may have to come from Python first. */
export function replan(changes: Partial<Plan> | (() => Promise<Partial<Plan>>)): Promise<void> {
  return attempt(async (isWanted) => {
    phase.value = "running";
    const given = typeof changes === "function" ? await changes() : changes;
    if (!isWanted()) return;
    const next = { plan: { ...formPlan.value, ...given }, bred: null };
    proposed.value = next.plan;
    if (next.plan.name) return begin(next, isWanted);
    batch(() => {
      [evolution.value, proposed.value] = [next, null]; // the options wait for a target
      phase.value = "idle";
      keep();
    });
  });
}

function aimAt(name: string, outline: () => Promise<Outline>): Promise<void> {
  return replan(async () => ({ name, outline: await outline() }));
}

export function aimAtStroke(points: Float32Array<ArrayBuffer>): Promise<void> {
  return aimAt(DRAWING, () => call("evolving.drawn", { points }));
}

export function aimAtFile(file: File): Promise<void> {
  return aimAt(file.name, () => call("evolving.opened", { file: uploadOf(file) }));
}

export function aimAtModel(): Promise<void> {
  return aimAt(heading.value, () => call("evolving.modelled", {}));
}

export function startFromInput(isWanted: boolean): Promise<void> {
  return replan(async () => ({
    start: isWanted ? await call("evolving.first_letters", {}) : null,
    locked: "",
    synonymous: false,
  }));
}

export function pauseEvolution(): void {
  if (phase.value === "running") phase.value = "paused";
}

/** Go on after a pause, or for as many generations again after the end. */
export function resumeEvolution(): void {
  const [now, isHeld] = [evolution.value, heldSince === restarts.value];
  if (!now) return;
  phase.value = "running";
  if (!isAdvancing) void attempt((isWanted) => (isHeld ? advance(isWanted) : begin(now, isWanted)));
}

export function startDrawing(): void {
  pauseEvolution();
  evolutionFault.value = null;
  isDrawing.value = true;
}

/** Shows the work's evolution, or else the pad to draw on. */
export function openEvolution(): void {
  const kept = work.value.evolution;
  batch(() => {
    isEvolutionOpen.value = true;
    [evolutionFault.value, proposed.value, owner] = [null, null, workId.value];
    isDrawing.value = !kept?.plan.name;
    if (kept && kept === evolution.value && likeness.value) return;
    [evolution.value, setup.value, likeness.value] = [kept, null, null];
    phase.value = kept?.plan.name ? "done" : "idle";
    void attempt(async (isWanted) => {
      if (kept?.plan.name) await begin(kept, isWanted);
    });
  });
}

export function closeEvolution(): void {
  if (!isEvolutionOpen.value) return;
  // A reply that is on its way would change the evolution, so it is taken up anew from the work.
  void attempt(async () => {});
  batch(() => {
    pauseEvolution();
    keep();
    isEvolutionOpen.value = false;
  });
}

// A link that is followed meanwhile brings another work.
workId.subscribe(closeEvolution);

/** The model opens turned like the target. Run folds the same shape, in its own direction. */
export function takeAsInput(): void {
  const [best, seen] = [bred.value, likeness.value];
  if (!best || !seen) return;
  closeEvolution();
  open({
    ...workOn({ text: seen.fasta }),
    reading: { ...PLAIN_READING, readAs: best.alphabet },
    choices: best.choices,
    presets: Object.keys(best.choices),
    knots: seen.knots,
    view: { ...toView(seen.view), title: `Evolved: ${targetTitle.value}` },
    evolution: evolution.value,
  });
}

export function saveFasta(): void {
  if (likeness.value) save(new Blob([likeness.value.fasta]), "evolved.fasta");
}
