/** Has Python read the input, once for each change of it. */

import { computed, signal } from "@preact/signals";
import { keepCopy } from "../domain/copies.ts";
import { formatBytes } from "../domain/words.ts";
import { haveSameInput, isBlank, type Work } from "../domain/work.ts";
import { EngineError, isInputError } from "../engine/errors.ts";
import { call, opening, type Reply, restarts, uploadOf } from "./engine.ts";
import { work } from "./work.ts";

export type Summary = Reply<"inputs.read">;

export const TYPING_PAUSE_MS = 120;

/** What Python made of the input of `work`. */
export const answer = signal<{ work: Work; summary?: Summary; fault?: string } | null>(null);

/** The last answer stays while its input is being edited, so that the sidebar does not flicker. */
const shown = computed(() => (answer.value?.work.id === work.value.id ? answer.value : null));
export const summary = computed(() => shown.value?.summary ?? null);
/** Why the input cannot be read. */
export const inputFault = computed(() => shown.value?.fault ?? null);

let typingTimer: ReturnType<typeof setTimeout> | undefined;
/** The input that Python holds, or is about to. */
let last: { work: Work; restarts: number; reply: Promise<Summary> } | undefined;

async function read({ source, reading }: Work): Promise<Summary> {
  const size = source.files.reduce((sum, file) => sum + file.size, 0);
  if (isBlank(source)) {
    throw new EngineError("input", "The box is empty. Paste a sequence, or pick an example.");
  }
  if (size > opening.limits.bytes) {
    const sizes = `${formatBytes(size)}, and the limit is ${formatBytes(opening.limits.bytes)}`;
    throw new EngineError("input", `The input is ${sizes}. Open a part of it.`);
  }
  // The call does not wait for the copies, or a later input could overtake this one.
  const [result] = await Promise.all([
    call("inputs.read", { text: source.text, files: source.files.map(uploadOf), reading }),
    ...source.files.map(keepCopy),
  ]);
  return result;
}

/** Resolves to null for input that cannot be read, and says why in `inputFault`. */
export async function readInput(): Promise<Summary | null> {
  const asked = work.peek();
  if (last?.restarts !== restarts.peek() || !haveSameInput(last.work, asked)) {
    last = { work: asked, restarts: restarts.peek(), reply: read(asked) };
  }
  const request = last;
  const show = (result: { summary?: Summary; fault?: string }) => {
    if (haveSameInput(work.peek(), asked)) answer.value = { work: work.peek(), ...result };
  };
  try {
    const result = await request.reply;
    // A table that is refused still has its columns, in which the user can answer.
    const fault = (result.kind === "table" && result.fault) || undefined;
    show({ summary: result, fault });
    return fault ? null : result;
  } catch (error) {
    if (last === request) last = undefined;
    if (!isInputError(error)) throw error;
    show({ fault: error.message });
    return null;
  }
}

/** Read once the typing pauses. A failure of Python itself is left for Run to report. */
export function readSoon(): void {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => {
    if (!isBlank(work.peek().source)) readInput().catch(() => {});
  }, TYPING_PAUSE_MS);
}
