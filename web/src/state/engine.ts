/** The page's one Python worker. */

import { signal } from "@preact/signals";
import { contentOf } from "../domain/copies.ts";
import { Engine, type EngineStatus } from "../engine/client.ts";
import { opening as builtOpening } from "../engine/opening.ts";
import type { Methods, Opening, Tasks, Upload } from "./protocol.ts";

export const engineStatus = signal<EngineStatus>({ phase: "starting", fraction: 0, label: "" });
/** Counts restarts, each of which empties Python's workspace. */
export const restarts = signal(0);

const engine = new Engine<Methods>((status) => {
  engineStatus.value = status;
});

export const call = engine.call.bind(engine);
export const opening = builtOpening<Opening>();

export function restartEngine(): void {
  engine.restart();
  restarts.value += 1;
}

export function reviveEngine(): void {
  if (engineStatus.value.phase === "failed") restartEngine();
}

/** The replies of a task. Python works only when asked, so leaving the loop stops the task. */
export async function* steps<Task extends keyof Tasks>(
  task: Task,
  args: Parameters<Methods[Task]>[0],
): AsyncGenerator<ReturnType<Methods[Task]>> {
  let step = await call(task, args);
  yield step;
  while (!step.done) {
    step = (await call("resume", { task })) as typeof step;
    yield step;
  }
}

export function uploadOf(file: File): Upload {
  return { name: file.name, data: contentOf(file) };
}
