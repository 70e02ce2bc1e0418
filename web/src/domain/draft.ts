/**
 * Packed work as one string, for storage that is written at once. A file cannot be read at once, so
 * a draft only names its files, and they are looked up among those that are stored already.
 */

import { type Entry, entryOf, filesOf, pack, unpack } from "./packing.ts";
import type { Work } from "./work.ts";

interface Draft {
  header: string;
  text: string;
  knots: number[];
  files: Entry[];
}

function lookUp({ name, size }: Entry, stored: File[]): File | undefined {
  return stored.find((file) => file.name === name && file.size === size);
}

/** Null if the look-up would not give the work's own files. */
export function toDraft(work: Work, stored: File[]): string | null {
  const files = filesOf(work);
  if (files.some((file) => lookUp(file, stored) !== file)) return null;
  const draft: Draft = {
    header: pack(work).header,
    text: work.source.text,
    knots: [...(work.knots ?? [])],
    files: files.map(entryOf),
  };
  return JSON.stringify(draft);
}

/** Throws as `unpack` does, to which a file that has gone is damage. */
export async function fromDraft(written: string, stored: File[]): Promise<Work> {
  const { header, text, knots, files }: Draft = JSON.parse(written);
  const found = files.map((entry) => lookUp(entry, stored) ?? "");
  return unpack({ header, body: new Blob([text, Float32Array.from(knots), ...found]) });
}
