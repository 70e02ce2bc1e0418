/**
 * Packed work as one string, for storage that is written at once. A file that is stored already is
 * only named. Any other must be small and copied, so that the draft can hold its bytes.
 */

import { instantBytesOf } from "./copies.ts";
import { type Entry, entryOf, filesOf, pack, unpack } from "./packing.ts";
import type { Work } from "./work.ts";

interface DraftEntry extends Entry {
  bytes?: number[];
}

interface Draft {
  header: string;
  text: string;
  knots: number[];
  files: DraftEntry[];
}

function lookUp({ name, size }: Entry, stored: File[]): File | undefined {
  return stored.find((file) => file.name === name && file.size === size);
}

function toDraftEntry(file: File, stored: File[]): DraftEntry | undefined {
  if (lookUp(file, stored) === file) return entryOf(file);
  const bytes = instantBytesOf(file);
  return bytes && { ...entryOf(file), bytes: [...bytes] };
}

/** Null if one of the work's files can be neither looked up nor held. */
export function toDraft(work: Work, stored: File[]): string | null {
  const files = filesOf(work).map((file) => toDraftEntry(file, stored));
  if (!files.every((entry) => entry !== undefined)) return null;
  const draft: Draft = {
    header: pack(work).header,
    text: work.source.text,
    knots: [...(work.knots ?? [])],
    files,
  };
  return JSON.stringify(draft);
}

/** Throws as `unpack` does, to which a file that has gone is damage. */
export async function fromDraft(written: string, stored: File[]): Promise<Work> {
  const { header, text, knots, files }: Draft = JSON.parse(written);
  const found = files.map((entry) =>
    entry.bytes ? Uint8Array.from(entry.bytes) : (lookUp(entry, stored) ?? ""),
  );
  return unpack({ header, body: new Blob([text, Float32Array.from(knots), ...found]) });
}
