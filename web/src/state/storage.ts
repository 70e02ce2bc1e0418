/**
 * Keeps the work across reloads and visits.
 *
 * The tab's own history is a draft in sessionStorage. Its parts, and the last state of each work,
 * go to the database, which takes a moment. A page that closes sooner leaves those works as a
 * draft in localStorage, and the next page files them.
 */

import { signal } from "@preact/signals";
import { type Draft, fromDraft, partsOf, toDraft } from "../domain/draft.ts";
import { type History, historyOf } from "../domain/history.ts";
import { pack, unpacker } from "../domain/packing.ts";
import { type Card, type Entry, type Filings, filingOf, unfiled } from "../domain/recent.ts";
import { newId, type Work } from "../domain/work.ts";
import { card } from "./card.ts";
import {
  amendEntry,
  fileWork,
  holdParts,
  readEntries,
  readParts,
  releaseParts,
  tidy,
} from "./database.ts";
import { forgetFormat1, readFormat1 } from "./format1.ts";
import { notice } from "./notices.ts";
import { history } from "./work.ts";

const OWN_DRAFT = "gms-tab";
const LEFT_DRAFT = "gms-unfiled-";
/** The rest between two saves, so that a turning camera does not keep the disk busy. */
const REST_MS = 500;

interface Note extends Draft {
  page: string;
  filings: Filings;
}

/** New for each load, since a duplicated tab gets a copy of sessionStorage. */
const page = newId();
export const filings = signal<Filings>({});
/** The keys of the parts that are known to be in the database. */
let stored = new Set<string>();
/** The page that this tab held before it was reloaded. */
let earlierPage: string | undefined;
/** The entry of the present work at the last save. */
let listed: string | undefined;
/** The cards since the last save, by the id of their work, which the user may have left by then. */
const newCards = new Map<string, () => Card>();
let hasFailed = false;

/** The list holds `work` as it is, or has no need of it. */
export function countAsFiled(work: Work, entry?: Entry): void {
  const filing = filingOf(work, entry?.id);
  const essence = entry?.essence ?? filing.essence;
  filings.value = { ...filings.value, [work.id]: { ...filing, essence } };
}

export function countAsDeleted(entryId: string): void {
  const marked = Object.entries(filings.value).map(([id, filing]) => [
    id,
    filing.id === entryId ? { ...filing, isDeleted: true } : filing,
  ]);
  filings.value = Object.fromEntries(marked);
}

/** Throws if the work is damaged or newer. */
export async function workOf(entry: Entry): Promise<Work> {
  const work = { ...unpacker(await readParts(entry.keys))(entry.json), id: newId() };
  countAsFiled(work, entry);
  return work;
}

async function historyIn(note: Note): Promise<History | null> {
  const parts = await readParts(note.keys).catch(() => new Map());
  for (const key of parts.keys()) stored.add(key);
  return fromDraft(note, parts);
}

async function fileAll(works: History, known: Filings): Promise<void> {
  await holdParts(`${page} guest`, partsOf(works));
  for (const work of [...works.past, works.present]) await fileWork(work, known[work.id]);
  await releaseParts(`${page} guest`);
}

/** File what closed pages and pages of format 1 have left. Gives the works of the latter. */
async function fileLeftovers(): Promise<Work[]> {
  const old = await readFormat1();
  if (old.length > 0) {
    await fileAll(historyOf(old[old.length - 1], old.slice(0, -1)), {});
    await forgetFormat1();
  }
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(LEFT_DRAFT))) {
    const note: Note | null = JSON.parse(localStorage.getItem(key) ?? "null");
    const left = note && (await historyIn(note));
    if (left) await fileAll(left, note.filings);
    localStorage.removeItem(key);
  }
  return old;
}

async function ownHistory(): Promise<History | null> {
  const note: Note | null = JSON.parse(sessionStorage.getItem(OWN_DRAFT) ?? "null");
  if (!note) return null;
  earlierPage = note.page;
  filings.value = { ...filings.value, ...note.filings };
  return historyIn(note);
}

async function lastVisit(old: Work[]): Promise<History | null> {
  const [newest] = await readEntries();
  return newest ? historyOf(await workOf(newest), old.slice(0, -1)) : null;
}

/** This tab's history, or in a new tab the most recent work. Null if none can be read. */
export async function restore(): Promise<History | null> {
  const old = await fileLeftovers().catch(() => []);
  return (await ownHistory().catch(() => null)) ?? lastVisit(old).catch(() => null);
}

function noteOf(works: History): Note {
  const ids = new Set([...works.past, works.present, ...works.future].map(({ id }) => id));
  const known = Object.entries(filings.value).filter(([id]) => ids.has(id));
  return { ...toDraft(works, stored), page, filings: Object.fromEntries(known) };
}

/** Tells whether it worked. Even naming a storage throws where the browser forbids it. */
function put(storage: "localStorage" | "sessionStorage", key: string, note: Note): boolean {
  try {
    window[storage].setItem(key, JSON.stringify(note));
    return true;
  } catch {
    return false;
  }
}

/** Where the whole history does not fit, the present work alone may. */
function leaveOwnDraft(): void {
  if (put("sessionStorage", OWN_DRAFT, noteOf(history.value))) return;
  put("sessionStorage", OWN_DRAFT, noteOf(historyOf(history.value.present)));
}

/** Tells whether all works would now outlive the page. */
function leaveDrafts(): boolean {
  leaveOwnDraft();
  const past = unfiled(history.value, filings.value);
  const newest = past.pop();
  if (!newest) return true;
  const note = noteOf(historyOf(newest, past));
  const isWhole = note.keys.every((key) => stored.has(key) || key in note.held);
  return put("localStorage", LEFT_DRAFT + page, note) && isWhole;
}

function isStored(work: Work): boolean {
  return [...pack(work).parts.keys()].every((key) => stored.has(key));
}

async function fileCards(cards: typeof newCards): Promise<void> {
  for (const [workId, drawCard] of cards) {
    const filing = filings.value[workId];
    if (filing) await amendEntry(filing.id, drawCard());
  }
}

async function save(): Promise<void> {
  const [works, drawCard, cards] = [history.value, card.value, new Map(newCards)];
  newCards.clear();
  const parts = partsOf(works);
  const hasNewParts = [...parts.keys()].some((key) => !stored.has(key));
  stored = await holdParts(page, parts);
  leaveOwnDraft();
  if (earlierPage) await releaseParts(earlierPage);
  earlierPage = undefined;
  const due = unfiled(works, filings.value);
  for (const work of due.filter(isStored)) {
    const filing = await fileWork(work, filings.value[work.id]);
    filings.value = { ...filings.value, [work.id]: filing };
  }
  const id = filings.value[works.present.id]?.id;
  const isOther = id !== listed;
  // A work that the user has returned to goes on top.
  if (id && isOther && listed) await amendEntry(id, { time: Date.now() });
  if (drawCard && isOther) cards.set(works.present.id, drawCard);
  await fileCards(cards);
  listed = id;
  if (hasNewParts || isOther) await tidy();
  leaveOwnDraft();
  if (!due.every(isStored)) warn();
  localStorage.removeItem(LEFT_DRAFT + page); // left if the user was about to go, and stayed
}

/** Says so once, and only when there is work of the user's own to lose. */
function warn(): void {
  leaveOwnDraft();
  if (hasFailed || unfiled(history.value, filings.value).length === 0) return;
  hasFailed = true;
  const message = "This browser did not let the page keep your work. Export a .gms file.";
  notice.value = { message, failed: true };
}

let saving = Promise.resolve();
let endRest = () => {};

/** Resolves once every change so far has been saved, or has failed to be. */
export function saved(): Promise<void> {
  endRest();
  return saving;
}

/** From now on, save each change soon after the save before it. */
export function keepSaving(): void {
  let isQueued = false;
  let rest = Promise.resolve();
  const enqueue = () => {
    if (isQueued) return;
    isQueued = true;
    saving = Promise.all([saving, rest]).then(async () => {
      isQueued = false;
      rest = new Promise((resolve) => {
        endRest = resolve;
        setTimeout(resolve, REST_MS);
      });
      await save().catch(warn);
    });
  };
  history.subscribe(enqueue);
  card.subscribe((drawCard) => {
    if (drawCard) newCards.set(history.peek().present.id, drawCard);
    enqueue();
  });

  // Only the first event can ask the user to stay, and a phone may send only the last.
  addEventListener("beforeunload", (event) => {
    if (!leaveDrafts() && !hasFailed) event.preventDefault();
  });
  addEventListener("pagehide", leaveDrafts);
  addEventListener("visibilitychange", () => document.hidden && leaveDrafts());
}
