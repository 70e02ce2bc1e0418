/**
 * What all tabs share, in IndexedDB: the recent works, and the parts of every work. Parts are plain
 * bytes, because a private window may refuse Blobs.
 */

import { type DBSchema, openDB } from "idb";
import { type Bytes, blobOf, type Part, pack } from "../domain/packing.ts";
import {
  type Entry,
  entriesFor,
  type Filing,
  filingOf,
  newestFirst,
  plainCard,
  surplus,
} from "../domain/recent.ts";
import type { Work } from "../domain/work.ts";

/** A closed tab cannot say so, and the browser may restore it. Its hold lapses after a week. */
const HOLD_MS = 7 * 24 * 3600 * 1000;

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  parts: { key: string; value: Bytes };
  /** The parts that the history of one page needs. */
  holds: { key: string; value: { page: string; keys: string[]; time: number } };
}

function connect() {
  return openDB<Schema>("gms-works", 1, {
    upgrade(created) {
      created.createObjectStore("entries", { keyPath: "id" });
      created.createObjectStore("parts");
      created.createObjectStore("holds", { keyPath: "page" });
    },
    // The browser may close the connection, and a later version of the page needs it closed.
    blocking: () => void connection?.then((open) => open.close()),
    terminated() {
      connection = undefined;
    },
  });
}

let connection: ReturnType<typeof connect> | undefined;
/** A part that is too large, or has gone from the disk, must not stop the saving of later work. */
const unstorable = new Set<string>();

async function database() {
  connection ??= connect();
  return connection;
}

/** Those of the parts that are stored. */
export async function readParts(keys: string[]): Promise<Map<string, Bytes>> {
  const { store } = (await database()).transaction("parts");
  const found = await Promise.all(keys.map((key) => store.get(key)));
  return new Map(found.flatMap((bytes, index) => (bytes ? [[keys[index], bytes]] : [])));
}

/** Store the parts that are new, and keep all of them for `page`. Gives the keys now stored. */
export async function holdParts(page: string, parts: Map<string, Part>): Promise<Set<string>> {
  const open = await database();
  await open.put("holds", { page, keys: [...parts.keys()], time: Date.now() });
  const stored = new Set(await open.getAllKeys("parts"));
  for (const [key, part] of parts) {
    if (stored.has(key) || unstorable.has(key)) continue;
    try {
      await open.put("parts", new Uint8Array(await blobOf(part).arrayBuffer()), key);
      stored.add(key);
    } catch {
      unstorable.add(key);
    }
  }
  return stored;
}

export async function releaseParts(page: string): Promise<void> {
  await (await database()).delete("holds", page);
}

export async function readEntries(): Promise<Entry[]> {
  return newestFirst(await (await database()).getAll("entries"));
}

/** Put a work whose parts are held at the top of the list. It keeps its last card. */
export async function fileWork(work: Work, last?: Filing): Promise<Filing> {
  const { store, done } = (await database()).transaction("entries", "readwrite");
  const write = async () => {
    const entries = await store.getAll();
    const [earlier, spare] = entriesFor(work, last, entries);
    if (spare) await store.delete(spare.id);
    const filing = filingOf(work, earlier?.id);
    const { parts } = pack(work);
    await store.put({
      ...(earlier?.picture ? earlier : plainCard(work)),
      name: earlier?.name ?? "",
      ...filing,
      // Works that are filed within one tick of the clock keep their order.
      time: Math.max(Date.now(), ...entries.map(({ time }) => time + 1)),
      keys: [...parts.keys()],
      bytes: [...parts.values()].reduce((sum, part) => sum + blobOf(part).size, 0),
    });
    return filing;
  };
  return (await Promise.all([write(), done]))[0];
}

/** Does nothing if the entry has been deleted. */
export async function amendEntry(id: string, changes: Partial<Entry>): Promise<void> {
  const { store, done } = (await database()).transaction("entries", "readwrite");
  const write = store.get(id).then((entry) => entry && store.put({ ...entry, ...changes }));
  await Promise.all([write, done]);
}

export async function deleteEntry(id: string): Promise<void> {
  await (await database()).delete("entries", id);
}

/** Delete the works that no longer fit, and the parts that nothing needs. */
export async function tidy(): Promise<void> {
  const transaction = (await database()).transaction(["entries", "parts", "holds"], "readwrite");
  const entries = transaction.objectStore("entries");
  const parts = transaction.objectStore("parts");
  const holds = transaction.objectStore("holds");
  const sweep = async () => {
    for (const { id } of surplus(await entries.getAll())) await entries.delete(id);
    for (const { page, time } of await holds.getAll()) {
      if (time < Date.now() - HOLD_MS) await holds.delete(page);
    }
    const users = [...(await entries.getAll()), ...(await holds.getAll())];
    const needed = new Set(users.flatMap(({ keys }) => keys));
    for (const key of await parts.getAllKeys()) if (!needed.has(key)) await parts.delete(key);
  };
  await Promise.all([sweep(), transaction.done]);
}
