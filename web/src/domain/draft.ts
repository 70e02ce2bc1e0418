/**
 * A history as one string, for storage that is written at once but holds little. A part that is in
 * the database is only named. The draft holds the others itself, as far as they are small.
 */

import { type History, historyOf } from "./history.ts";
import { type Bytes, bytesAtOnce, fromBinary, pack, toBinary, unpacker } from "./packing.ts";
import type { Work } from "./work.ts";

export interface Draft {
  past: string[];
  present: string;
  future: string[];
  /** The keys of all parts, and in base64 those that the draft holds. */
  keys: string[];
  held: Record<string, string>;
}

export function partsOf({ past, present, future }: History) {
  return new Map([present, ...past, ...future].flatMap((work) => [...pack(work).parts]));
}

export function toDraft(history: History, stored: ReadonlySet<string>): Draft {
  const parts = partsOf(history);
  const held = [...parts].flatMap(([key, part]) => {
    const bytes = !stored.has(key) && bytesAtOnce(part);
    return bytes ? [[key, btoa(toBinary(bytes))]] : [];
  });
  const jsonOf = (work: Work) => pack(work).json;
  return {
    past: history.past.map(jsonOf),
    present: jsonOf(history.present),
    future: history.future.map(jsonOf),
    keys: [...parts.keys()],
    held: Object.fromEntries(held),
  };
}

/** Leaves out each work that is damaged or has lost a part. Null if that is all of them. */
export function fromDraft(draft: Draft, stored: ReadonlyMap<string, Bytes>): History | null {
  const held = Object.entries(draft.held).map(
    ([key, text]) => [key, fromBinary(atob(text))] as const,
  );
  const unpack = unpacker(new Map([...stored, ...held]));
  const sound = (jsons: string[]) =>
    jsons.flatMap((json) => {
      try {
        return [unpack(json)];
      } catch {
        return [];
      }
    });
  const [past, future] = [sound([...draft.past, draft.present]), sound(draft.future)];
  const present = past.pop() ?? future.pop();
  return present ? { ...historyOf(present, past), future } : null;
}
