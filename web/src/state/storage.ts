/** Keeps the work, and the work before it, in the browser across reloads. */

import { effect } from "@preact/signals";
import { openDB } from "idb";
import { type Packed, pack, unpack } from "../domain/packing.ts";
import type { Work } from "../domain/work.ts";
import { past } from "./history.ts";
import { notice } from "./notices.ts";
import { chosenTheme } from "./theme.ts";
import { work } from "./work.ts";

type Slot = "current" | "previous";

const STORE = "work";
const THEME = "gms-theme";

function openStore() {
  return openDB("gms", 1, { upgrade: (database) => database.createObjectStore(STORE) });
}

let database: ReturnType<typeof openStore> | undefined;
const written: Partial<Record<Slot, Work>> = {};

async function readSlot(slot: Slot): Promise<Work | null> {
  const store = (await database)?.transaction(STORE).store;
  const [header, body] = await Promise.all([
    store?.get([slot, "header"]),
    store?.get([slot, "body"]),
  ]);
  return header ? unpack({ header, body } satisfies Packed) : null;
}

async function writeSlot(slot: Slot, next: Work | undefined): Promise<void> {
  const last = written[slot];
  const transaction = next && next !== last && (await database)?.transaction(STORE, "readwrite");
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
  written[slot] = next;
}

/** Written at once, outside the queue, so that a reload straight after the click keeps it. */
async function writeTheme(theme: string | null): Promise<void> {
  localStorage.setItem(THEME, theme ?? "");
}

/** Rejects where the browser forbids storage, or what it holds is damaged or newer. */
export async function restore(): Promise<Record<Slot, Work | null>> {
  database = openStore();
  await database;
  const theme = localStorage.getItem(THEME);
  chosenTheme.value = theme === "dark" || theme === "light" ? theme : null;
  const [current, previous] = await Promise.all([readSlot("current"), readSlot("previous")]);
  return { current, previous };
}

/** From now on, save each change as soon as the save before it has finished. */
export function keepSaving(): void {
  let queue = Promise.resolve();
  let hasWarned = false;
  const warn = () => {
    const message = "This browser did not let the page keep your work. Export a .gms file.";
    if (!hasWarned) notice.value = { message, failed: true };
    hasWarned = true;
  };
  const enqueue = (save: () => Promise<void>) => {
    queue = queue.then(save).catch(warn);
  };
  // Each save takes the newest value, so those queued behind it find nothing to do.
  past.subscribe(() => enqueue(() => writeSlot("previous", past.peek().at(-1))));
  work.subscribe(() => enqueue(() => writeSlot("current", work.peek())));
  effect(() => void writeTheme(chosenTheme.value).catch(warn));
}
