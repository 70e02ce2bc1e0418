/** The list of recent works, as the user opens, renames and deletes them. */

import { computed, signal } from "@preact/signals";
import { NewerFormatError } from "../domain/packing.ts";
import type { Entry } from "../domain/recent.ts";
import { clearInput, open } from "./actions.ts";
import { amendEntry, deleteEntry, readEntries, tidy } from "./database.ts";
import { notice, report } from "./notices.ts";
import { countAsDeleted, filings, saved, workOf } from "./storage.ts";
import { workId } from "./work.ts";

/** Newest first, or null until the list has been read. */
export const entries = signal<Entry[] | null>(null);
/** The entry of the work that this tab shows. */
export const openEntry = computed(() => filings.value[workId.value]?.id);

/** Other tabs write the list too, so it is read each time that it is shown. */
export async function listEntries(): Promise<void> {
  await saved();
  entries.value = await readEntries().catch(() => []);
}

export async function reopen(entry: Entry): Promise<void> {
  if (entry.id === openEntry.value) return;
  try {
    open(await workOf(entry));
  } catch (error) {
    const message =
      error instanceof NewerFormatError
        ? "A newer version of GMS saved this work. Open it in that version."
        : "The browser has lost a part of this work. Open its input again.";
    notice.value = { message, failed: true };
  }
}

/** An empty name gives the work its own title back. */
export function rename(entry: Entry, name: string): void {
  amendEntry(entry.id, { name: name.trim() }).then(listEntries, report);
}

/** The open work leaves the page too, or the next save would list it again. */
export function remove(entry: Entry): void {
  if (entry.id === openEntry.value) clearInput();
  saved()
    .then(() => countAsDeleted(entry.id))
    .then(() => deleteEntry(entry.id))
    .then(tidy)
    .then(listEntries, report);
}
