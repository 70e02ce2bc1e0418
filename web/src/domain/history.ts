/** The works that one tab has gone through, for Undo and Redo. */

import { haveSameModel, isBlank, type Work } from "./work.ts";

export const HISTORY_DEPTH = 100;
/** The files of earlier works stay in memory and are read back by each reload. */
export const HISTORY_BYTES = 300_000_000;

export interface History {
  /** The nearest work is the last of each list. */
  readonly past: readonly Work[];
  readonly present: Work;
  readonly future: readonly Work[];
  /** What the user is in the middle of, such as typing or dragging one slider. */
  readonly gesture: string | null;
}

export function historyOf(present: Work, past: Work[] = []): History {
  return { past, present, future: [], gesture: null };
}

/** The nearest works, as far as their files fit. The very nearest always stays. */
function trimmed(works: readonly Work[]): readonly Work[] {
  const counted = new Set<File>();
  let bytes = 0;
  const lastDropped = works.findLastIndex(({ source }, index) => {
    for (const file of source.files) {
      if (!counted.has(file)) bytes += file.size;
      counted.add(file);
    }
    return index < works.length - 1 && bytes > HISTORY_BYTES;
  });
  return works.slice(lastDropped + 1).slice(-HISTORY_DEPTH);
}

/** An empty box is not worth coming back to. */
function pushed(works: readonly Work[], work: Work): readonly Work[] {
  return isBlank(work.source) ? works : trimmed([...works, work]);
}

/** A change that Undo takes back. All changes of one gesture make one step. */
export function recorded(history: History, next: Work, gesture: string | null = null): History {
  const { past, present } = history;
  if (next === present) return history;
  const goesOn = gesture !== null && gesture === history.gesture && next.id === present.id;
  return { past: goesOn ? past : pushed(past, present), present: next, future: [], gesture };
}

/** Undoing a name or a colour leaves the camera and the selection where they are. */
function arrivedAt(target: Work, from: Work): Work {
  if (target.id !== from.id || !haveSameModel(target, from)) return target;
  const { camera, selection, slide } = from.view;
  return { ...target, view: { ...target.view, camera, selection, slide } };
}

export function undone(history: History): History {
  const { past, present, future } = history;
  const target = past.at(-1);
  if (!target) return history;
  const arrived = arrivedAt(target, present);
  return { past: past.slice(0, -1), present: arrived, future: [...future, present], gesture: null };
}

export function redone(history: History): History {
  const { past, present, future } = history;
  const target = future.at(-1);
  if (!target) return history;
  const arrived = arrivedAt(target, present);
  return {
    past: pushed(past, present),
    present: arrived,
    future: future.slice(0, -1),
    gesture: null,
  };
}
