/** An evolution as the work keeps it: its plan, and the best sequence so far. */

import {
  dictionaryOf,
  fieldsOf,
  flag,
  isIndex,
  isText,
  listOf,
  objectOf,
  optional,
} from "./fields.ts";
import type { Bred, FirstLetters, Original, Outline, Plan } from "./protocol.ts";

export interface Evolution {
  plan: Plan;
  bred: Bred | null;
}

type Alphabet = Bred["alphabet"];

export const ALPHABETS: Record<Alphabet, string> = {
  dna: "DNA",
  rna: "RNA",
  protein: "Protein",
  text: "Text",
};

const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isSetting = (value: unknown) => isText(value) || isNumber(value);
const text = (value: unknown) => (isText(value) ? value : "");

function isAlphabet(value: unknown): value is Alphabet {
  return isText(value) && Object.hasOwn(ALPHABETS, value);
}

function isOriginal(value: unknown): value is Original {
  const { alphabet, length, size, decay, amplifier, radius } = fieldsOf(value);
  const areSound = [length, size].every(isIndex) && [decay, radius].every(isNumber);
  return areSound && isAlphabet(alphabet) && isText(amplifier);
}

function toOutline(value: unknown): Outline | null {
  const { points, original } = fieldsOf(value);
  if (!(points instanceof Float32Array)) return null;
  return { points: points as Outline["points"], original: optional(isOriginal)(original) };
}

function isFirstLetters(value: unknown): value is FirstLetters {
  const { name, letters, alphabet, codonFault } = fieldsOf(value);
  return [name, letters, codonFault].every(isText) && isAlphabet(alphabet);
}

/** gms_core checks the values. */
export const toPlan: (value: unknown) => Plan = objectOf({
  name: text,
  outline: toOutline,
  alphabet: optional(isAlphabet),
  length: optional(isNumber),
  scanSize: optional(isNumber),
  decay: optional(isNumber),
  start: optional(isFirstLetters),
  locked: text,
  synonymous: flag,
  seed: (value) => (isNumber(value) ? value : 0),
});

function toBred(value: unknown): Bred | null {
  const { letters, alphabet, choices, scores } = fieldsOf(value);
  if (!isText(letters) || !isAlphabet(alphabet)) return null;
  return {
    letters,
    alphabet,
    choices: dictionaryOf(isSetting)(choices),
    scores: listOf(isNumber)(scores),
  };
}

export function toEvolution(value: unknown): Evolution | null {
  const { plan, bred } = fieldsOf(value);
  return plan ? { plan: toPlan(plan), bred: toBred(bred) } : null;
}

export type LetterKind = "kept" | "changed" | "locked";

/** The letters in runs of one kind. A letter has changed if it differs from the one `before`. */
export function letterRuns(letters: string, before: string, free: Uint8Array) {
  const old = [...before];
  const runs: { kind: LetterKind; text: string }[] = [];
  [...letters].forEach((letter, index) => {
    const isNew = index < old.length && letter !== old[index];
    const kind = !free[index] ? "locked" : isNew ? "changed" : "kept";
    const last = runs.at(-1);
    if (last?.kind === kind) last.text += letter;
    else runs.push({ kind, text: letter });
  });
  return runs;
}
