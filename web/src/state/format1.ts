/** The two works that a page of format 1 kept for all its tabs. */

import { type IDBPDatabase, openDB } from "idb";
import { fromFormat1, fromFormat1Draft } from "../domain/format1.ts";
import { isBlank, type Work } from "../domain/work.ts";

const SLOTS = ["previous", "current"];
const STORE = "work";
const draftKey = (slot: string) => `gms-draft-${slot}`;

async function withDatabase<Result>(use: (database: IDBPDatabase) => Promise<Result>) {
  const database = await openDB("gms", 1, { upgrade: (made) => made.createObjectStore(STORE) });
  return use(database).finally(() => database.close());
}

async function readSlot(database: IDBPDatabase, slot: string): Promise<Work | null> {
  const header = await database.get(STORE, [slot, "header"]);
  const body: Blob | undefined = await database.get(STORE, [slot, "body"]);
  return body ? fromFormat1(header, new Uint8Array(await body.arrayBuffer())) : null;
}

/** The newer comes last. One that is damaged is left out. */
export async function readFormat1(): Promise<Work[]> {
  const stored = await withDatabase((database) =>
    Promise.all(SLOTS.map((slot) => readSlot(database, slot).catch(() => null))),
  );
  const sound = stored.filter((work) => work !== null);
  const newest = SLOTS.map((slot, index) => {
    const draft = localStorage.getItem(draftKey(slot));
    return draft ? fromFormat1Draft(draft, sound).catch(() => stored[index]) : stored[index];
  });
  const works = (await Promise.all(newest)).filter((work) => work !== null);
  return works.filter(({ source }) => !isBlank(source));
}

export async function forgetFormat1(): Promise<void> {
  await withDatabase((database) => database.clear(STORE));
  for (const slot of SLOTS) localStorage.removeItem(draftKey(slot));
}
