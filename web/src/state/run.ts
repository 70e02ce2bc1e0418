/** Drives one run at a time. Requests that arrive meanwhile collapse into the latest. */

import { batch, effect, signal } from "@preact/signals";
import { afterReading, afterRefusals } from "../domain/changes.ts";
import { recordKeys } from "../domain/marks.ts";
import { EngineError, isInputError } from "../engine/errors.ts";
import { paintOf } from "./colours.ts";
import {
  type Arguments,
  call,
  engineStatus,
  restartEngine,
  reviveEngine,
  steps,
} from "./engine.ts";
import { wantsMatches } from "./layout.ts";
import { finished, form, type Modelled, receive } from "./model.ts";
import { messageOf, notice } from "./notices.ts";
import { readInput, type Summary } from "./reading.ts";
import { amend, change, work } from "./work.ts";

/** "edited" means that the input has changed since the curve was made. */
export type Status = "loading" | "running" | "paused" | "cancelled" | "edited" | "done" | "error";

export const status = signal<Status>("loading");
export const progress = signal(0);
/** Why the last run failed, unless the fault is the input's. */
export const runFault = signal<{ message: string; canRetry: boolean; setting?: string } | null>(
  null,
);
/** How long the last run took, in seconds. */
export const duration = signal(0);

/** How long Python may take to notice a cancellation before it is restarted. */
const CANCEL_TIMEOUT_MS = 3000;

/** Where a run starts: afresh, from the shape in view, or from the one that was saved. */
export type Origin = Arguments<"runs.run">["origin"];

interface Request {
  origin: Origin;
  /** Show only the end, because the same finished curve is on screen already. */
  quietly: boolean;
}

let latest: Request | null = null;
let underWay: Request | null = null;
let runCount = 0;
let wake = () => {};

export function run(origin: Origin, { quietly = false } = {}): void {
  // If a skipped request asked for a fresh start, the one that replaces it must start fresh too.
  const waiting = latest !== underWay ? latest : null;
  latest = { origin: origin === "shown" && waiting ? waiting.origin : origin, quietly };
  batch(() => {
    reviveEngine();
    if (!quietly) status.value = "running";
    // Run gives up a morphed shape, which Undo brings back.
    if (origin !== "saved" && work.value.knots) change((now) => ({ ...now, knots: null }));
    runFault.value = null;
    progress.value = 0;
    finished.value = 0;
  });
  wake();
  if (!underWay) void drive();
}

async function drive(): Promise<void> {
  while (latest) {
    const request = latest;
    underWay = request;
    try {
      await perform(request).catch((error) => performWithFewer(request, error));
    } catch (error) {
      if (latest === request) fail(error);
    }
    if (latest === request) latest = null;
  }
  underWay = null;
}

/** Give the work what was learnt by reading its input. */
export function takeIn(input: Summary): Modelled {
  const keys = input.kind === "sequences" ? recordKeys(input, work.peek().part) : [];
  amend((now) => afterReading(now, input.saved, keys));
  return { work: work.peek(), keys };
}

/** Waits out a pause. Then tells whether the request still stands. */
async function mayGoOn(request: Request): Promise<boolean> {
  while (latest === request && status.value === "paused") {
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
  return latest === request;
}

async function perform(request: Request): Promise<void> {
  const input = await readInput();
  if (latest !== request) return;
  if (!input) return stop("error");
  if (!(await mayGoOn(request))) return;
  const from = takeIn(input);
  const { choices, part, knots } = from.work;
  const started = performance.now();
  const { origin } = request;
  const frames = steps("runs.run", { choices, part, origin, knots, ...paintOf(from) });
  if (status.value === "loading") status.value = "running";
  for await (const frame of frames) {
    batch(() => {
      // Even a superseded frame is shown: these are the shapes of a slider in motion.
      if (!request.quietly || frame.done) receive(frame, from);
      if (latest !== request) return;
      progress.value = frame.progress;
      if (!frame.done) return;
      amend((now) => ({ ...now, knots: frame.knots ?? null, carried: [] }));
      duration.value = (performance.now() - started) / 1000;
      finished.value = ++runCount;
      status.value = "done";
    });
    if (!(await mayGoOn(request))) return;
  }
}

/** The choices that the user did not make for this input, or has no box to correct them in. */
function optionalChoices(): string[] {
  const { choices, carried } = work.value;
  const shown = form.value.fields.filter(({ place }) => place !== "matches" || wantsMatches.value);
  const isHidden = (name: string) => !shown.some((field) => field.name === name);
  return Object.keys(choices).filter((name) => carried.includes(name) || isHidden(name));
}

/** Try once more without the optional choices that caused `error`, if any did. */
async function performWithFewer(request: Request, error: unknown): Promise<void> {
  const optional = optionalChoices();
  if (latest !== request || !isInputError(error) || optional.length === 0) throw error;
  const { choices, part } = work.value;
  const { names, note } = await call("runs.refused", { choices, part, optional });
  if (latest !== request || names.length === 0) throw error;
  amend((now) => afterRefusals(now, names));
  notice.value = { message: note };
  await perform(request);
}

function fail(error: unknown): void {
  const canRetry = !isInputError(error);
  const setting = error instanceof EngineError ? error.setting : undefined;
  batch(() => {
    runFault.value = { message: messageOf(error), canRetry, setting };
    stop("error");
  });
}

/** Abandon the run, if there is one. */
export function stop(reason: Status): void {
  latest = null;
  status.value = reason;
  wake();
}

export function markEdited(): void {
  if (engineStatus.value.phase === "failed") return; // keep showing the failure and its Retry button
  runFault.value = null;
  stop("edited");
}

export function pause(): void {
  status.value = "paused";
}

export function resume(): void {
  status.value = "running";
  wake();
}

export function cancel(): void {
  const cancelled = underWay;
  stop("cancelled");
  setTimeout(() => {
    if (cancelled && underWay === cancelled) restartEngine();
  }, CANCEL_TIMEOUT_MS);
}

/** A fresh Python also has all of its memory back. */
export function retry(): void {
  restartEngine();
  run("saved");
}

effect(() => {
  const engine = engineStatus.value;
  if (engine.phase !== "failed") return;
  finished.value = 0;
  fail(engine.error);
});
