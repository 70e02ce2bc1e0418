/**
 * Keeps the work, and the work before it, in the browser across reloads.
 *
 * Each change goes to IndexedDB, which takes a moment. A page that closes sooner leaves a draft in
 * localStorage, which takes none but holds little.
 */

import { effect } from "@preact/signals";
import { openDB } from "idb";
import { fromDraft, toDraft } from "../domain/draft.ts";
import { filesOf, type Packed, pack, unpack } from "../domain/packing.ts";
import type { Work } from "../domain/work.ts";
import { past } from "./history.ts";
import { notice } from "./notices.ts";
import { chosenTheme } from "./theme.ts";
import { work } from "./work.ts";

const SLOTS = ["current", "previous"] as const;
type Slot = (typeof SLOTS)[number];

const STORE = "work";
const THEME = "gms-theme";
const draftKey = (slot: Slot) => `gms-draft-${slot}`;

function openStore() {
  return openDB("gms", 1, { upgrade: (database) => database.createObjectStore(STORE) });
}

let database: ReturnType<typeof openStore> | undefined;
/** What this tab last read from each slot, or wrote to it. */
const stored: Partial<Record<Slot, Work>> = {};
let hasFailed = false;

/** The slot's newest work, unless that is stored. */
function unsaved(slot: Slot): Work | undefined {
  const newest = slot === "current" ? work.peek() : past.peek().at(-1);
  return newest === stored[slot] ? undefined : newest;
}

function storedFiles(): File[] {
  return SLOTS.flatMap((slot) => (stored[slot] ? filesOf(stored[slot]) : []));
}

async function readSlot(slot: Slot): Promise<void> {
  const store = (await database)?.transaction(STORE).store;
  const [header, body] = await Promise.all([
    store?.get([slot, "header"]),
    store?.get([slot, "body"]),
  ]);
  if (header) stored[slot] = await unpack({ header, body } satisfies Packed);
}

async function writeSlot(slot: Slot): Promise<void> {
  const [last, next] = [stored[slot], unsaved(slot)];
  const transaction = next && (await database)?.transaction(STORE, "readwrite");
  if (!transaction) return;
  const { header, body } = pack(next);
  // Turning the camera must not rewrite a genome, unless another tab has replaced it.
  const isBodyKept =
    last &&
    (["source", "knots", "track"] as const).every((key) => last[key] === next[key]) &&
    (await transaction.store.get([slot, "header"])) === pack(last).header;
  await Promise.all([
    transaction.store.put(header, [slot, "header"]),
    isBodyKept || transaction.store.put(body, [slot, "body"]),
    transaction.done,
  ]);
  stored[slot] = next;
  if (!unsaved(slot)) localStorage.removeItem(draftKey(slot));
}

async function readDraft(slot: Slot): Promise<Work | null> {
  const draft = localStorage.getItem(draftKey(slot));
  return draft === null ? null : fromDraft(draft, storedFiles()).catch(() => null);
}

/** Tells whether the slot would now outlive the page. */
function leaveDraft(slot: Slot): boolean {
  const next = unsaved(slot);
  const draft = next && toDraft(next, storedFiles());
  try {
    if (draft) localStorage.setItem(draftKey(slot), draft);
    return draft !== null;
  } catch {
    return false;
  }
}

function warn(): void {
  const message = "This browser did not let the page keep your work. Export a .gms file.";
  if (!hasFailed) notice.value = { message, failed: true };
  hasFailed = true;
}

/** Rejects where the browser forbids storage, or what it holds is damaged or newer. */
export async function restore(): Promise<Record<Slot, Work | null>> {
  database = openStore();
  await database;
  const theme = localStorage.getItem(THEME);
  chosenTheme.value = theme === "dark" || theme === "light" ? theme : null;
  await Promise.all(SLOTS.map(readSlot));
  const newest = async (slot: Slot) => (await readDraft(slot)) ?? stored[slot] ?? null;
  return { current: await newest("current"), previous: await newest("previous") };
}

/** From now on, save each change as soon as the save before it has finished. */
export function keepSaving(): void {
  let queue = Promise.resolve();
  // Each save takes the newest value, so those queued behind it find nothing to do.
  const enqueue = (slot: Slot) => {
    queue = queue.then(() => writeSlot(slot)).catch(warn);
  };
  past.subscribe(() => enqueue("previous"));
  work.subscribe(() => enqueue("current"));

  // Phones send only the second event, and only the first can ask the user to stay.
  addEventListener("beforeunload", (event) => {
    if (SLOTS.map(leaveDraft).includes(false) && !hasFailed) event.preventDefault();
  });
  addEventListener("pagehide", () => SLOTS.forEach(leaveDraft));

  effect(() => {
    try {
      localStorage.setItem(THEME, chosenTheme.value ?? "");
    } catch {
      warn();
    }
  });
}
