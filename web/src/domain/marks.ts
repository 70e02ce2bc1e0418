/**
 * The names that the user gave records, and which of them are hidden.
 *
 * Marks are filed under a key that is made from the record's id in the input, so they stay with
 * their record when the input is edited, filtered or cut. A `.gms` file, an example or a link of
 * format 1 numbers the records of its model instead. Those numbers serve as keys until the input
 * has been read, and `pinMarks` then replaces them.
 */

import { dictionaryOf, fieldsOf, isIndex, isText, listOf, objectOf, without } from "./fields.ts";
import type { Place, SequenceSummary } from "./protocol.ts";

export const toMarks = objectOf({ names: dictionaryOf(isText), hidden: listOf(isText) });

export type Marks = ReturnType<typeof toMarks>;

/** A modelled record: the key of the input's record, and ":101-200" if it is a region of that. */
export interface RecordKey {
  whole: string;
  region: string;
}

const NUMBER = /^\d+$/;

function keyOf({ whole, region }: RecordKey): string {
  return whole + region;
}

export function recordKeys(
  { ids, lengths }: Pick<SequenceSummary, "ids" | "lengths">,
  part: Place[] | null,
): RecordKey[] {
  const counts = new Map<string, number>();
  const wholes = ids.map((id) => {
    counts.set(id, (counts.get(id) ?? 0) + 1);
    return `${id} #${counts.get(id)}`;
  });
  if (!part) return wholes.map((whole) => ({ whole, region: "" }));
  return part.map(({ record, start, end }) => {
    const length = lengths[record];
    const isWhole = start === 0 && end === length;
    const region = isWhole ? "" : `:${(start % length) + 1}-${((end - 1) % length) + 1}`;
    return { whole: wholes[record], region };
  });
}

/** The marks in a view that numbers its records. */
export function numberedMarks(view: unknown): Marks {
  const { names, hidden } = fieldsOf(view);
  return toMarks({ names, hidden: listOf(isIndex)(hidden).map(String) });
}

export function pinMarks(marks: Marks, keys: RecordKey[]): Marks {
  const { names, hidden } = marks;
  if (![...Object.keys(names), ...hidden].some((key) => NUMBER.test(key))) return marks;
  const pinned = (key: string) => {
    if (!NUMBER.test(key)) return [key];
    return Number(key) < keys.length ? [keyOf(keys[Number(key)])] : [];
  };
  return {
    names: Object.fromEntries(
      Object.entries(names).flatMap(([key, name]) => pinned(key).map((each) => [each, name])),
    ),
    hidden: hidden.flatMap(pinned),
  };
}

/** By the number of each modelled record. A region is called after its record until it is named. */
export function namesOf({ names }: Marks, keys: RecordKey[]): Record<string, string> {
  const named = keys.flatMap((key, record) => {
    const name = names[keyOf(key)] ?? (names[key.whole] && names[key.whole] + key.region);
    return name ? [[record, name]] : [];
  });
  return Object.fromEntries(named);
}

export function hiddenOf({ hidden }: Marks, keys: RecordKey[]): number[] {
  const lookup = new Set(hidden);
  return keys.flatMap((key, record) => (lookup.has(keyOf(key)) ? [record] : []));
}

/** An empty name gives the record its own id back. */
export function withName(marks: Marks, key: RecordKey, name: string): Marks {
  const others = without(marks.names, [keyOf(key)]);
  return { ...marks, names: name.trim() ? { ...others, [keyOf(key)]: name.trim() } : others };
}

export function withShown(marks: Marks, keys: RecordKey[], shown: boolean): Marks {
  const changed = new Set(keys.map(keyOf));
  const others = marks.hidden.filter((key) => !changed.has(key));
  return { ...marks, hidden: shown ? others : [...others, ...changed] };
}
