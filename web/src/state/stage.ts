/** Keeps a viewer in step with the shared state. */

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { symbolIn } from "../domain/cells.ts";
import { placesOfMatch } from "../domain/matches.ts";
import type { Legend, Place } from "../domain/protocol.ts";
import {
  locate,
  placeRanges,
  type Range,
  rangeBetween,
  rangePlaces,
  recordRange,
  symbolAt,
} from "../domain/sequences.ts";
import {
  type Colouring,
  type Pixel,
  type Shape,
  type Spot,
  turnedLike,
  type Viewer,
  type ViewerEvents,
} from "../scene/index.ts";
import { openRecord } from "./actions.ts";
import { branch } from "./branch.ts";
import {
  chosenMatch,
  chosenPair,
  hits,
  hover,
  marker,
  pickedCell,
  pinnedRecord,
  pointedRecord,
  select,
  selection,
} from "./linking.ts";
import { matchColours } from "./matchColours.ts";
import { colouring, form, grid, mappedLengths, sequences, side } from "./model.ts";
import { theme } from "./theme.ts";
import { camera, hidden, litRanges, look, recordName, slide } from "./view.ts";

/** The viewer of the model itself, for pictures and videos. Null where WebGL is missing. */
export const mainViewer = signal<Viewer | null>(null);
/** Where the pointer is, while it is on the curve. */
export const pointer = signal<Pixel | null>(null);

export interface Subjects {
  shape: ReadonlySignal<Shape | null>;
  colouring: ReadonlySignal<Colouring | null>;
  remark: ReadonlySignal<string>;
  live: ReadonlySignal<boolean>;
  label: ReadonlySignal<string>;
}

function spotOf(position: number | null): Spot | null {
  const all = sequences.value;
  if (position === null) return null;
  if (!all) return { record: 0, position };
  const { record } = locate(all, position);
  return { record, position: position - recordRange(all, record).start };
}

function positionOf({ record, position }: Spot): number {
  return (sequences.value?.starts[record] ?? 0) + Math.round(position);
}

function placesOf(ranges: Range[]): Place[] {
  const all = sequences.value;
  return all ? ranges.flatMap((range) => rangePlaces(all, range)) : [];
}

/** Select some ranges, and fly to them. */
export function flyTo(ranges: Range[]): void {
  select(ranges);
  mainViewer.value?.focus(placesOf(ranges));
}

export const litPlaces = computed(() => {
  const [match, cell] = [chosenMatch.value, pickedCell.value];
  if (cell !== null) return [{ record: 0, start: cell, end: cell + 1 }];
  return match ? placesOfMatch(match) : placesOf(litRanges.value);
});

/** A chosen pair paints the curve in its own two colours, so the legend names those. */
export const legend = computed<Legend | undefined>(() => {
  const match = chosenPair.value;
  if (!match) return colouring.value?.legend;
  const swatches = (["query", "target"] as const).map((side, index) => ({
    label:
      match.query.record === match.target.record
        ? `Copy ${index + 1}`
        : recordName(match[side].record),
    colour: matchColours.value[index],
  }));
  return { title: "Match", swatches, ramp: null };
});

/** Show `subjects` with the shared theme and hidden records. Returns disposers. */
export function showIn(viewer: Viewer, subjects: Subjects): (() => void)[] {
  return [
    effect(() => viewer.update({ shape: subjects.shape.value })),
    effect(() => viewer.update({ colouring: subjects.colouring.value })),
    effect(() => viewer.update({ live: subjects.live.value })),
    effect(() => viewer.update({ label: subjects.label.value })),
    effect(() => viewer.update({ theme: theme.value })),
    effect(() => viewer.update({ side: side.value })),
    effect(() => viewer.update({ slide: slide.value })),
    effect(() => viewer.update({ hidden: hidden.value })),
  ];
}

/** The control turns with the model. It has its own zoom, as it lies elsewhere and has another size. */
export function turnWithModel(viewer: Viewer): (() => void)[] {
  return [effect(() => viewer.face(camera.value))];
}

export const turningEvents: ViewerEvents = {
  onCamera(pose) {
    const own = mainViewer.value?.currentCamera();
    look({ camera: pose && own ? turnedLike(own, pose) : null });
  },
};

/** Show the camera, the symbols, the hover and the selection too. */
export function linkTo(viewer: Viewer): (() => void)[] {
  return [
    effect(() => {
      const wanted = camera.value;
      if (JSON.stringify(wanted) !== JSON.stringify(viewer.getCamera())) viewer.setCamera(wanted);
    }),
    effect(() => {
      const [all, cells] = [sequences.value, grid.value];
      if (cells) return viewer.update({ symbolAt: (_, cell) => symbolIn(cells, cell) });
      viewer.update({ symbolAt: all && ((record, at) => symbolAt(all, all.starts[record] + at)) });
    }),
    effect(() => {
      const match = chosenPair.value;
      viewer.update({
        match: match && [match.query, match.target],
        matchColours: matchColours.value,
        selection: match ? [] : litPlaces.value,
      });
    }),
    effect(() => viewer.update({ branch: branch.value?.places ?? [] })),
    effect(() =>
      viewer.update({ lifted: [pinnedRecord.value ?? [], pointedRecord.value ?? []].flat() }),
    ),
    effect(() => viewer.update({ hits: placesOf(hits.value) })),
    effect(() => viewer.update({ hover: spotOf(hover.value) })),
    effect(() => {
      const centre = spotOf(marker.value);
      viewer.update({ scanner: centre && { ...centre, size: form.value.scanSize } });
    }),
  ];
}

export const linkingEvents: ViewerEvents = {
  onCamera: (pose) => look({ camera: pose }),
  onHover(spot, at) {
    hover.value = spot && positionOf(spot);
    pointer.value = spot && at;
  },
  onSlide(offset) {
    look({ slide: offset });
  },
  onPick(spot, { extend }) {
    if (!spot) {
      pinnedRecord.value = null;
      pickedCell.value = null;
      return select([]);
    }
    const position = positionOf(spot);
    const anchor = extend ? selection.value[0]?.start : undefined;
    if (sequences.value) select([rangeBetween(anchor ?? position, position)]);
    else if (mappedLengths.value && !extend) openRecord(position);
    else pickedCell.value = position;
  },
  onBrush(place) {
    if (sequences.value) select(placeRanges(sequences.value, place));
  },
};
