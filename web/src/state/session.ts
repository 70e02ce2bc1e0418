/** Decides what the page opens on: a share link, the saved work, or the first example. */

import { batch } from "@preact/signals";
import { type History, historyOf } from "../domain/history.ts";
import { fromFragment, isShareFragment } from "../domain/link.ts";
import { NewerFormatError } from "../domain/packing.ts";
import { haveSameModel, isBlank, type Work } from "../domain/work.ts";
import { goTo, open, redo, undo } from "./actions.ts";
import { opening } from "./engine.ts";
import { exampleWork } from "./examples.ts";
import { receive } from "./model.ts";
import { notice } from "./notices.ts";
import { answer } from "./reading.ts";
import { run, takeIn } from "./run.ts";
import { countAsFiled, keepSaving, restore } from "./storage.ts";
import { canUndo, endGesture, history, work } from "./work.ts";

/** Storage that takes longer than this to answer does not keep the page from starting. */
const STORAGE_PATIENCE_MS = 3000;
const OWN_UNDO = "dialog, input:not([type=range], [type=radio], [type=checkbox])";

const firstWork = exampleWork(opening.examples[0]);
const NOTHING = {
  title: "",
  sequences: null,
  rows: null,
  mappedLengths: null,
  schemes: [],
  formats: [],
};

/** Opens the address's share link, if it has one, with a way back to the work before. */
async function followLink(hasOwnWork: boolean): Promise<void> {
  const fragment = location.hash;
  if (!isShareFragment(fragment)) return;
  // A reload should bring back the work as it goes on, not the link once more.
  window.history.replaceState(null, "", location.pathname + location.search);
  try {
    open(await fromFragment(fragment));
    const action = { title: "Back to my work", perform: undo };
    if (hasOwnWork) notice.value = { message: "Opened the shared view.", action };
  } catch (error) {
    const message =
      error instanceof NewerFormatError
        ? "This link was made by a newer version of GMS. Open it in that version."
        : "This link is damaged, perhaps cut short. Ask for it again, or for the .gms file.";
    notice.value = { message, failed: true };
  }
}

/** Show the model that the build made of the first example. */
export function showOpening(works = historyOf(firstWork)): void {
  batch(() => {
    history.value = works;
    answer.value = { work: works.present, summary: opening.summary };
    receive(opening.frame, takeIn(opening.summary));
  });
}

function isOpening(saved: Work): boolean {
  return haveSameModel(saved, firstWork) && !saved.knots && !saved.track;
}

function resume(saved: History): void {
  const now = history.value;
  if (canUndo.value || now.future.length > 0) {
    // A quick user got here first, so the saved work is one undo away.
    const own = now.past.filter(({ id }, index) => index > 0 || id !== firstWork.id);
    history.value = { ...now, past: [...saved.past, saved.present, ...own] };
  } else if (isOpening(saved.present)) {
    showOpening(saved);
    run("saved", { quietly: true });
  } else {
    receive({ done: false, progress: 0, shape: null, remark: "", subject: NOTHING }, null);
    goTo(saved, "saved");
  }
}

function onKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  if (key === "Enter") endGesture();
  // A small text box has an undo of its own, and a dialog hides what would be undone.
  const isOwnUndo = target instanceof Element && target.closest(OWN_UNDO);
  if (key?.toLowerCase() !== "z" || !(ctrlKey || metaKey) || isOwnUndo) return;
  event.preventDefault();
  if (shiftKey) redo();
  else undo();
}

export async function startSession(): Promise<void> {
  countAsFiled(work.value);
  // One press, of a button or of Enter, ends a drag or a stretch of typing.
  addEventListener("pointerdown", endGesture, true);
  addEventListener("focusin", endGesture, true);
  addEventListener("keydown", onKey, true);

  const restoring = restore().then((saved) => {
    if (saved) resume(saved);
    keepSaving();
    return saved;
  });
  const patience = new Promise<null>((resolve) => setTimeout(resolve, STORAGE_PATIENCE_MS, null));
  const saved = await Promise.race([restoring, patience]);
  if (!saved && work.value.id === firstWork.id && !canUndo.value) run("saved", { quietly: true });
  await followLink(saved !== null && !isBlank(saved.present.source));
  addEventListener("hashchange", () => followLink(true));
}
