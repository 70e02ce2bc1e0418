/** Everything the user has put in or chosen, as one value that is never changed in place. */

import { toEvolution } from "./evolution.ts";
import {
  dictionaryOf,
  fieldsOf,
  flag,
  isFile,
  isIndex,
  isText,
  listOf,
  objectOf,
  optional,
} from "./fields.ts";
import { toMarks } from "./marks.ts";
import type { Field, Place, Reading } from "./protocol.ts";
import { isRange, toView } from "./view.ts";

export const PLAIN_READING: Reading = {
  readAs: null,
  unit: "character",
  keepCase: false,
  roles: {},
  headerRow: null,
  sheet: null,
};

/** Before columns had roles, work named one `label` column. */
function toReading(value: unknown): Reading {
  const { label, ...given } = fieldsOf(value);
  const roles = isText(label) ? { [label]: "label" } : dictionaryOf(isText)(given.roles);
  return { ...PLAIN_READING, ...given, roles: roles as Reading["roles"] };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function isValue(value: unknown): value is Field["value"] {
  return value === null || ["boolean", "number", "string"].includes(typeof value);
}

function isPart(value: unknown): value is Place[] {
  const isPlace = (each: unknown) => isIndex(fieldsOf(each).record) && isRange(each);
  return Array.isArray(value) && value.length > 0 && value.every(isPlace);
}

/** The fields that describe one model of the input. */
const SCOPE = {
  /** The places of the input that are modelled, or null for all of it. */
  part: optional(isPart),
  /** The settings that the user chose. gms_core fills in the others. */
  choices: dictionaryOf(isValue),
  /** Values that were chosen under another view or method, and that return with it. */
  shelved: dictionaryOf(isValue),
  /** The knots of a shape that was morphed, which the settings alone would not bring back. */
  knots: optional((value): value is Float32Array<ArrayBuffer> => value instanceof Float32Array),
  view: toView,
};

export const toScope = objectOf(SCOPE);

/** A field that is added here is saved, shared and undone. Older work gets its default. */
export const toWork = objectOf({
  /** Stays through every change but the replacement of the input. */
  id: (value) => (isText(value) ? value : newId()),
  /** Typed text, or else files. A paste too long for the box is held as a file. */
  source: objectOf({ text: (value) => (isText(value) ? value : ""), files: listOf(isFile) }),
  /** gms_core checks it, as it does the choices. */
  reading: toReading,
  ...SCOPE,
  marks: toMarks,
  /** The user's own annotation file. */
  track: optional(isFile),
  /** What the panel of that name last showed. */
  evolution: toEvolution,
  /** The model of the whole input, while a part of it is modelled. */
  whole: (value) => (value ? toScope(value) : null),
  /** The map of records, while one of them is open. */
  map: (value) => (value ? toScope(value) : null),
  /** The choices that came with an example or a file. They go when its text is replaced. */
  presets: listOf(isText),
  /** The choices that were made for an earlier input or view. They go if this one refuses them. */
  carried: listOf(isText),
  /** The files are yet to be read. A `.gms` file then brings its own settings and view. */
  isUnread: flag,
});

export type Work = ReturnType<typeof toWork>;
export type Scope = ReturnType<typeof toScope>;
export type Source = Work["source"];

export function workOn(source: Partial<Source>): Work {
  return toWork({ source });
}

export function isBlank({ text, files }: Source): boolean {
  return files.length === 0 && text.trim() === "";
}

function areEqual(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** Whether both are read into the same records or table. */
export function haveSameInput(one: Work, other: Work): boolean {
  const [{ text, files }, others] = [one.source, other.source.files];
  return (
    text === other.source.text &&
    files.length === others.length &&
    files.every((file, index) => file === others[index]) &&
    areEqual(one.reading, other.reading)
  );
}

/** Whether a position means the same symbol in the models of both. */
export function haveSameSubject(one: Work, other: Work): boolean {
  return haveSameInput(one, other) && areEqual(one.part, other.part);
}

/** Whether both ask for the same subject with the same settings. */
export function haveSameModel(one: Work, other: Work): boolean {
  const sorted = ({ choices }: Work) => Object.entries(choices).sort();
  return haveSameSubject(one, other) && areEqual(sorted(one), sorted(other));
}
