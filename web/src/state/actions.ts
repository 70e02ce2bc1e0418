/** What the user can do to the input and the settings: a change of the work, and the run it needs. */

import { batch } from "@preact/signals";
import {
  backOnMap,
  edited,
  narrowed,
  replaced,
  widened,
  withChoice,
  withoutChoices,
  withReading,
  withRecordOpen,
  withRole,
} from "../domain/changes.ts";
import { type History, recorded, redone, undone } from "../domain/history.ts";
import type { Field, Place, Reading } from "../domain/protocol.ts";
import { haveSameModel, haveSameSubject, isBlank, type Work, workOn } from "../domain/work.ts";
import { colourByFile, repaint } from "./colours.ts";
import { call, uploadOf } from "./engine.ts";
import { form, grid, isOutdated, mappedLengths, sequences } from "./model.ts";
import { notice, report } from "./notices.ts";
import { asPixels, isPicture } from "./pictures.ts";
import { readSoon } from "./reading.ts";
import { markEdited, type Origin, run, status } from "./run.ts";
import { history, part, work } from "./work.ts";

/** A text box grows sluggish beyond this many characters, so more are held as a file. */
export const BOX_CAPACITY = 100_000;
const ANNOTATION_NAME = /\.(bed|bedgraph|bg|gff3?)(\.(gz|bz2|xz|zst|zip))?$/i;

/** Go on with `next`, and fold its work from `origin`. With null the fold waits for Run. */
export function goTo(next: History, origin: Origin | null): void {
  batch(() => {
    if (next.present.id !== work.value.id) notice.value = null; // it was about the other work
    history.value = next;
    if (origin && !isBlank(next.present.source)) run(origin);
    else markEdited();
  });
}

/** Make a change that calls for another model, as a step that Undo takes back. */
export function remodel(next: Work, origin: Origin | null, gesture: string | null = null): void {
  goTo(recorded(history.value, next, gesture), origin);
}

function travel(next: History): void {
  const [from, to] = [work.value, next.present];
  if (to === from) return;
  const isShown = status.value === "done" && haveSameModel(from, to) && from.knots === to.knots;
  if (isShown && from.id === to.id) history.value = next;
  else goTo(next, "saved");
  if (haveSameSubject(from, to)) repaint();
}

export function undo(): void {
  travel(undone(history.value));
}

export function redo(): void {
  travel(redone(history.value));
}

export function open(next: Work): void {
  travel(recorded(history.value, next));
}

/** An annotation file colours the input, unless it has its own. Any other files replace it. */
export function openFiles(files: File[]): void {
  const [file] = files;
  const { id } = work.value;
  const replace = () => open({ ...workOn({ files }), isUnread: true });
  const [, kind] =
    (files.length === 1 && (sequences.value || grid.value) && ANNOTATION_NAME.exec(file.name)) ||
    [];
  if (files.length === 1 && isPicture(file)) {
    void asPixels(file).then((pixels) => open({ ...workOn({ files: [pixels] }), isUnread: true }));
  } else if (!kind) replace();
  else if (!/^gff/i.test(kind)) colourByFile(file);
  else {
    call("inputs.has_sequence", { file: uploadOf(file) }).then((hasSequence) => {
      if (work.value.id === id) (hasSequence ? replace : colourByFile)(file);
    }, report);
  }
}

interface Edit {
  /** Whether the edit replaced all of the earlier text. */
  replaces: boolean;
  /** A paste is folded at once, while typing waits for Run. */
  pasted: boolean;
}

export function editText(text: string, { replaces, pasted }: Edit): void {
  const fits = text.length <= BOX_CAPACITY;
  const source = fits
    ? { text, files: [] }
    : { text: "", files: [new File([text], "Pasted text")] };
  const next = (replaces && !isBlank(work.value.source) ? replaced : edited)(work.value, source);
  if (pasted) remodel(next, "scratch");
  else {
    remodel(next, null, "typing");
    readSoon();
  }
}

export function clearInput(): void {
  remodel(replaced(work.value, { text: "", files: [] }), null);
}

export function changeReading(changes: Partial<Reading>): void {
  remodel(withReading(work.value, changes), "scratch");
}

export function giveRole(title: string, role: Reading["roles"][string]): void {
  remodel(withRole(work.value, title, role), "scratch");
}

/** Set one setting, or with undefined give it back its default, and morph the curve to match. */
export function choose(name: string, value: Field["value"] | undefined): void {
  const { fields } = form.value;
  const restarts = fields.some((field) => field.name === name && field.restarts);
  const gesture = typeof value === "number" && !restarts ? `setting ${name}` : null;
  remodel(withChoice(work.value, name, value, fields), restarts ? "scratch" : "shown", gesture);
}

export function resetSettings(): void {
  remodel(withoutChoices(work.value), "scratch");
}

/** Model these places of the input alone. */
export function modelPart(places: Place[]): void {
  remodel(narrowed(work.value, places), "scratch");
}

/** Model these places of the curves on show, which may themselves be a part of the input. */
export function modelAlone(places: Place[]): void {
  if (isOutdated.value) return;
  const inInput = (place: Place) => {
    const outer = part.value?.[place.record];
    if (!outer) return [place];
    const [start, end] = [outer.start + place.start, outer.start + place.end];
    if (end <= outer.end) return [{ record: outer.record, start, end }];
    // The input need not run on across the origin of a part, which may have been closed by hand.
    return [
      { ...outer, start },
      { ...outer, end: outer.start + end - outer.end },
    ];
  };
  modelPart(places.flatMap(inInput));
}

export function modelWhole(): void {
  remodel(widened(work.value), "saved");
}

/** From a point of a map of records to that record's curve. */
export function openRecord(row: number): void {
  const lengths = mappedLengths.value;
  if (!lengths || status.value !== "done") return;
  const place = part.value?.[row] ?? { record: row, start: 0, end: lengths[row] };
  remodel(withRecordOpen(work.value, place), "saved");
}

export function backToMap(): void {
  remodel(backOnMap(work.value), "saved");
}
