/**
 * Copies of the user's files. The browser reads a file only after a wait, and not at all once it
 * has been changed or moved on disk.
 */

/** A larger file is left on disk, since undo would keep many such copies. */
const MAX_COPIED_SIZE = 100_000_000;
/** Web Storage holds about 5 million characters, for the drafts of all tabs. */
export const MAX_INSTANT_SIZE = 250_000;

const copies = new WeakMap<File, Blob>();
const instantBytes = new WeakMap<File, Uint8Array<ArrayBuffer>>();

/** Never rejects: whoever uses a file that cannot be read says so. */
export async function keepCopy(file: File): Promise<void> {
  if (copies.has(file) || file.size > MAX_COPIED_SIZE) return;
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return;
  copies.set(file, new Blob([bytes]));
  if (file.size <= MAX_INSTANT_SIZE) instantBytes.set(file, new Uint8Array(bytes));
}

/** The file as it was when it was copied. */
export function contentOf(file: File): Blob {
  return copies.get(file) ?? file;
}

/** The bytes of a small file that has been copied, with no wait. */
export function instantBytesOf(file: File): Uint8Array<ArrayBuffer> | undefined {
  return instantBytes.get(file);
}
