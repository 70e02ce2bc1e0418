/**
 * Stands in for `engine.ts` in unit tests. Calls are answered in order, as by Python, but only when
 * the test says so. Each line of the input is a record, and "!" makes it unreadable.
 */

import { signal } from "@preact/signals";
import type { Field, Frame, Place, Saved, Sequences, Upload } from "../domain/protocol.ts";
import { EngineError } from "../engine/errors.ts";
import type { Arguments } from "./engine.ts";

export const engineStatus = signal({ phase: "ready" });
export const restarts = signal(0);
export const opening = { limits: { bytes: 1e6 }, examples: [] };
export const reviveEngine = () => {};
export const restartEngine = () => {};
export const uploadOf = (file: File): Upload => ({ name: file.name, data: file });

export const RECORD_LENGTH = 50;
export const SAVED: Saved = { choices: { scanSize: 9 }, view: { names: { 0: "kept" } } };
const FRAMES = 3;
const FIELDS = [
  {
    name: "match",
    value: "phase",
    choices: [{ value: "phase" }, { value: "any" }],
    resets: ["scanSize", "decay"],
    restarts: true,
  },
  { name: "method", value: "ae", choices: [], resets: ["decay"], restarts: true },
] as Field[];

const waiting: (() => void)[] = [];
let input: string[] = [];

export function idsOf({ text, files }: { text: string; files: { name: string }[] }): string[] {
  return files.length > 0 ? files.map(({ name }) => name) : text.split("\n");
}

/** Stands for a finished model, and is sent as its remark. */
export function signatureOf(ids: string[], part: Place[] | null, choices: object): string {
  return JSON.stringify([ids, part, Object.entries(choices).sort()]);
}

function later<Result>(answer: () => Result): Promise<Result> {
  return new Promise<void>((resolve) => waiting.push(resolve)).then(answer);
}

/** Answer this many calls, or all that come. */
export async function answer(count = Number.POSITIVE_INFINITY): Promise<void> {
  const settle = () => new Promise((resolve) => setImmediate(resolve));
  await settle();
  for (let done = 0; done < count && waiting.length > 0; done++) {
    waiting.shift()?.();
    await settle();
  }
}

const CALLS = {
  "inputs.read"(args: Arguments<"inputs.read">) {
    input = idsOf(args);
    if (input.join().includes("!")) throw new EngineError("input", "Unreadable.");
    const saved = input[0].endsWith(".gms") ? SAVED : null;
    return { kind: "sequences", ids: input, lengths: input.map(() => RECORD_LENGTH), saved };
  },
  "colours.recolour": ({ scheme }: Arguments<"colours.recolour">) => ({
    scheme: scheme ?? "plain",
  }),
};

export function call(method: keyof typeof CALLS, args: never) {
  return later(() => CALLS[method](args));
}

export async function* steps(_task: string, { part, choices }: Arguments<"runs.run">) {
  const read = await later(() => input);
  const ids = part?.map(({ record }) => read[record]) ?? read;
  const sequences = { ids, codes: new Uint8Array(ids.length * RECORD_LENGTH) } as Sequences;
  yield {
    done: false,
    subject: { sequences, schemes: [] },
    form: { fields: FIELDS },
    colouring: { scheme: "plain" },
  } as unknown as Frame;
  for (let frame = 2; frame <= FRAMES; frame++) {
    const remark = signatureOf(read, part, choices);
    yield await later(() => ({ done: frame === FRAMES, remark }) as Frame);
  }
}
