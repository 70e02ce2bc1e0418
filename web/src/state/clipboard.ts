/** Copies text that may still be on its way. */

import { signal } from "@preact/signals";
import { notice } from "./notices.ts";

/** Text that the clipboard would not take, shown for copying by hand. */
export const uncopied = signal<string | null>(null);

/**
 * Call it within the click: WebKit lets the page write only then, but will wait for the text.
 * Rejects if `text` does, and copies nothing if that is null.
 */
export async function copy(text: Promise<string | null>, message: string): Promise<void> {
  const blob = text.then((value) => {
    if (value === null) throw new Error("There is nothing to copy.");
    return new Blob([value], { type: "text/plain" });
  });
  blob.catch(() => {}); // a browser that refuses to write never looks at it
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    notice.value = { message };
  } catch {
    uncopied.value = await text;
  }
}
