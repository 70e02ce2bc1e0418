/** The list of recent works, which all tabs share: where a work is filed, and which ones go. */

import type { History } from "./history.ts";
import { pack } from "./packing.ts";
import { PLAIN_VIEW } from "./view.ts";
import { isBlank, newId, type Work } from "./work.ts";

/** Beyond either limit the oldest works go, except those that the user has named. */
export const MOST_RECENT = 30;
export const MOST_BYTES = 500_000_000;

/** How a work looks in the list. The picture is a data address. */
export interface Card {
  title: string;
  detail: string;
  picture: string;
}

export interface Entry extends Card {
  id: string;
  /** The user's name for it, or "". */
  name: string;
  time: number;
  json: string;
  essence: string;
  keys: string[];
  bytes: number;
}

/** The entry that holds one of a tab's works, and what the tab last saw in it. */
export interface Filing extends Pick<Entry, "id" | "json" | "essence"> {
  /** The user deleted the entry, so the work is listed again only if Undo returns to it. */
  isDeleted?: boolean;
}
/** By the id of the work. */
export type Filings = Record<string, Filing>;

/** A work without what changes as it is merely folded and looked at. */
export function essenceOf(work: Work): string {
  const view = { ...work.view, camera: null, selection: PLAIN_VIEW.selection, slide: null };
  return pack({ ...work, id: "", knots: null, view, carried: [], presets: [] }).json;
}

export function filingOf(work: Work, id = newId()): Filing {
  return { id, json: pack(work).json, essence: essenceOf(work) };
}

/** The last state of each work up to the present, unless that is filed. The newest comes last. */
export function unfiled({ past, present }: History, filings: Filings): Work[] {
  const works = [...past, present];
  return works.filter(
    (work, index) =>
      works.findLastIndex(({ id }) => id === work.id) === index &&
      !isBlank(work.source) &&
      (pack(work).json !== filings[work.id]?.json ||
        (work === present && filings[work.id].isDeleted)),
  );
}

/**
 * The entries that `work` replaces: its own, unless another tab has changed that meanwhile, or else
 * one that holds the same work. Only reading may show that it is the same, and then it takes both.
 */
export function entriesFor(work: Work, filing: Filing | undefined, entries: Entry[]): Entry[] {
  const own = entries.find(({ id, essence }) => id === filing?.id && essence === filing.essence);
  if (own?.picture || own?.name) return [own];
  const wanted = essenceOf(work);
  // What the user has named changes only when it is itself opened.
  const free = entries.filter(({ id, name }) => id !== own?.id && (!name || id === filing?.id));
  const twin = free.find(({ essence }) => essence === wanted);
  return [twin ?? [], own ?? []].flat();
}

/** The card of a work that has no model yet. */
export function plainCard({ source: { text, files } }: Work): Card {
  const firstLine = text.trimStart().slice(0, 60).split("\n")[0].replace(/^>/, "");
  return { title: files[0]?.name ?? firstLine, detail: "Not modelled", picture: "" };
}

export function newestFirst(entries: Entry[]): Entry[] {
  return entries.toSorted((one, other) => other.time - one.time);
}

/** The entries that no longer fit. The newest always stays. */
export function surplus(entries: Entry[]): Entry[] {
  let bytes = 0;
  return newestFirst(entries)
    .filter(({ name }) => !name)
    .filter((entry, index) => {
      bytes += entry.bytes;
      return index > 0 && (index >= MOST_RECENT || bytes > MOST_BYTES);
    });
}
