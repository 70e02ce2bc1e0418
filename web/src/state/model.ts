/** What Python last sent: the modelled records, their shape and their colours. */

import { batch, computed, signal } from "@preact/signals";
import type { RecordKey } from "../domain/marks.ts";
import type {
  Colouring,
  Form,
  Frame,
  GridCells,
  Match,
  Rows,
  Subject,
} from "../domain/protocol.ts";
import type { Sequences } from "../domain/sequences.ts";
import { haveSameModel, haveSameSubject, type Work } from "../domain/work.ts";
import type { Shape } from "../scene/index.ts";
import { chosenMatch, clearLinks, hover, marker, pickedCell, select } from "./linking.ts";
import { notice } from "./notices.ts";
import { work } from "./work.ts";

/** The work that a model is made from, and the keys of its records. */
export interface Modelled {
  work: Work;
  keys: RecordKey[];
}

export const modelled = signal<Modelled | null>(null);
/** The stage shows other symbols than the work's, so its positions do not count in the work. */
export const isOutdated = computed(
  () => !modelled.value || !haveSameSubject(modelled.value.work, work.value),
);

export const title = signal("");
export const remark = signal("");
export const remarkDetails = signal("");
export const sequences = signal<Sequences | null>(null);
export const rows = signal<Rows | null>(null);
/** The cells of a surface. */
export const grid = signal<GridCells | null>(null);
export const shapeNoun = computed(() => (grid.value ? "surface" : "curve"));
/** The length of each record, where the rows of the map are records. */
export const mappedLengths = signal<Subject["mappedLengths"]>(null);
export const schemes = signal<Subject["schemes"]>([]);
export const formats = signal<Subject["formats"]>([]);
export const form = signal<Form>({
  fields: [],
  scanSize: 2,
  closeUp: null,
  drawsMatches: false,
  matchLimits: "",
  sweeps: [],
});
export const isComposition = computed(() =>
  form.value.fields.some(({ name, value }) => name === "match" && value === "composition"),
);
export const shape = signal<Shape | null>(null);
/** Points to where the shape shows most of itself. Null is its front. */
export const side = signal<Frame["side"] | null>(null);
export const hasShape = computed(() => shape.value !== null);
export const colouring = signal<Colouring | null>(null);
/** Null until they have been searched for. */
export const matches = signal<Match[] | null>(null);
/** What the list of matches leaves out, if anything, or why it is empty. */
export const matchNote = signal("");
/** Where no match is significant, the E-value that would list the best weaker ones. */
export const weakerEvalue = signal<number | null>(null);
/** Whether the user's limits may be why there are no matches. */
export const limitsMatches = computed(() => form.value.matchLimits !== "");
/** For each symbol, how well several starts agree. Null until that has been tested. */
export const stability = signal<Float32Array | null>(null);
/** The number of the finished model that Python holds, or 0 while there is none. */
export const finished = signal(0);
/** The stage shows the finished model of the work as it stands. */
export const isCurrent = computed(
  () => finished.value > 0 && !!modelled.value && haveSameModel(modelled.value.work, work.value),
);

function forgetMatches(): void {
  matches.value = null;
  matchNote.value = "";
  weakerEvalue.value = null;
  chosenMatch.value = null;
}

export function receive(frame: Frame, from: Modelled | null): void {
  const before = modelled.peek()?.work;
  batch(() => {
    modelled.value = from;
    if (from && !(before?.id === from.work.id && haveSameSubject(before, from.work))) {
      clearLinks();
      select(from.work.view.selection);
    }
    if (frame.subject) {
      title.value = frame.subject.title;
      sequences.value = frame.subject.sequences;
      rows.value = frame.subject.rows;
      mappedLengths.value = frame.subject.mappedLengths;
      schemes.value = frame.subject.schemes;
      formats.value = frame.subject.formats;
      grid.value = null;
      pickedCell.value = null;
      shape.value = null;
      side.value = null;
      colouring.value = null;
      hover.value = null;
      marker.value = null;
      forgetMatches();
    }
    if (frame.grid) {
      grid.value = frame.grid;
      pickedCell.value = null;
      hover.value = null;
    }
    if (frame.form) {
      if (frame.form.matchLimits !== form.value.matchLimits) forgetMatches();
      form.value = frame.form;
      stability.value = null;
    }
    remark.value = frame.remark;
    if (frame.subject || frame.done) remarkDetails.value = frame.details ?? "";
    if (frame.weakerEvalue !== undefined) weakerEvalue.value = frame.weakerEvalue;
    if (frame.colouring) colouring.value = frame.colouring;
    // Another scheme has a note only where it stands in for a track that does not fit.
    if (frame.colouring?.note && frame.colouring.scheme !== "track") {
      notice.value = { message: frame.colouring.note };
    }
    if (frame.side) side.value = frame.side;
    if (frame.shape) shape.value = frame.shape;
  });
}
