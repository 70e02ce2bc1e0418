import { batch, useComputed, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { IconButton } from "../controls/IconButton.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import type { Alignment, Match } from "../domain/protocol.ts";
import { locate, type Range, rangeBetween, type Sequences } from "../domain/sequences.ts";
import { counted, formatCount, shortened, symbolNoun } from "../domain/words.ts";
import { call } from "../state/engine.ts";
import { chooseMatch, chosenMatch, hover, select, selection } from "../state/linking.ts";
import { finished, form, limitsMatches, matches, matchNote, sequences } from "../state/model.ts";
import { report } from "../state/notices.ts";
import { recordName } from "../state/view.ts";
import { lengthOf, middleOf } from "./axis/spans.ts";
import type { Point } from "./canvas/gestures.ts";
import { Layer, type Painter } from "./canvas/Layer.tsx";
import { nearestMatch } from "./dotplot/diagonals.ts";
import { cellAt, nearestAlike, paintIdentities, readingOf } from "./dotplot/identities.ts";
import { Key, type Mode } from "./dotplot/Key.tsx";
import { PlotExport } from "./dotplot/PlotExport.tsx";
import {
  imageOf,
  paintAffinities,
  paintAxes,
  paintChosen,
  paintCrosshair,
  paintMatches,
} from "./dotplot/painting.ts";
import { Plot } from "./dotplot/plot.ts";
import { Surface } from "./dotplot/Surface.tsx";
import { useIdentities } from "./dotplot/useIdentities.ts";
import { AlignedLetters } from "./matches/AlignedLetters.tsx";
import { matchLength } from "./matches/columns.ts";
import { useChosenAlignment } from "./matches/useChosenAlignment.ts";
import { useReply } from "./useReply.ts";
import { withSequences } from "./withSequences.tsx";
import { ZoomButtons } from "./ZoomButtons.tsx";

const MODES = [
  ["matches", "Matches"],
  ["identity", "Identity"],
  ["affinity", "Affinity"],
] as const;
const PICKING_PIXELS = 9;
const MAX_MAP_SIZE = 512;

/** Every position against every other, as matches, identity or affinity. A click aligns there. */
export const DotPlot = withSequences(({ all }) => {
  const plot = useMemo(() => new Plot(all.codes.length), []);
  const wanted = useSignal<Mode | null>(null);
  const prefersIdentity = useReply(() => {
    if (!finished.value) return "wait";
    return matches.value && (() => call("plots.prefers_identity", {}));
  });
  const mode = useComputed<Mode>(() => {
    if (wanted.value || !form.value.drawsMatches) return wanted.value ?? "affinity";
    return prefersIdentity.value ? "identity" : "matches";
  });
  const identities = useIdentities(plot, () => mode.value === "identity");
  /** The alignment of a click off every match. It holds for as long as its selection does. */
  const picked = useSignal<{ alignment: Alignment; ranges: Range[] } | null>(null);
  /** The last click on a match, at which its alignment opens. */
  const aim = useSignal<{ match: Match; at: Point } | null>(null);
  const pinned = useComputed(() =>
    picked.value?.ranges === selection.value ? picked.value : null,
  );
  const pin = useComputed(() => {
    const [x, y] = pinned.value?.ranges.map((range) => Math.floor(middleOf(range))) ?? [];
    return pinned.value && { x, y };
  });

  const lines = useReply(() => {
    const found = matches.value;
    if (!found || prefersIdentity.value === null) return null;
    if (mode.value !== "matches" && !chosenMatch.value) return "wait";
    return async () => ({ found, pieces: await call("panels.diagonals", {}) });
  });
  const affinities = useReply(() => {
    const size = Math.min(plot.side.value, MAX_MAP_SIZE);
    const question = { ...plot.square.value, size };
    if (mode.value !== "affinity" || !finished.value || size < 1) return "wait";
    return async () => ({ ...question, cells: await call("panels.affinities", question) });
  });
  const map = useComputed(
    () => affinities.value && { ...affinities.value, image: imageOf(affinities.value.cells) },
  );
  const ofMatch = useChosenAlignment();
  const alignment = pinned.value?.alignment ?? ofMatch.value;

  function matchNear(point: Point | null) {
    if (!point || !lines.value || mode.value !== "matches") return null;
    const centre = { x: point.x + 0.5, y: point.y + 0.5 };
    return nearestMatch(lines.value, centre, PICKING_PIXELS * plot.grain.value);
  }

  function cellUnder(point: Point) {
    const { detail } = identities;
    return mode.value === "identity" && detail.value ? cellAt(detail.value, point) : null;
  }

  async function pick(aimed: Point) {
    const match = matchNear(aimed);
    aim.value = match && { match, at: aimed };
    if (match) return chooseMatch(match);
    const reach = Math.floor((PICKING_PIXELS / 2) * plot.grain.value);
    const shown = mode.value === "identity" && identities.detail.value;
    const point = shown ? nearestAlike(shown, aimed, reach) : aimed;
    const cell = cellUnder(point);
    const slack = cell ? lengthOf(cell.y) : reach;
    const found = await call("panels.align_at", { ...point, slack });
    const ranges = cell
      ? [cell.x, cell.y]
      : [found.query, found.target].map(({ positions }) =>
          rangeBetween(positions[0], positions[positions.length - 1]),
        );
    if (sequences.value !== all) return;
    batch(() => {
      select(ranges);
      picked.value = { alignment: found, ranges };
    });
  }

  function frameMatch() {
    if (!chosenMatch.value) return;
    const [x, y] = [chosenMatch.value.query, chosenMatch.value.target].map(
      ({ record, start, end }) => all.starts[record] + (start + end) / 2,
    );
    plot.frame({ x, y }, 1.3 * matchLength(chosenMatch.value));
  }

  const layers = useMemo<Painter[]>(
    () => [
      (pen) => {
        const [square, side] = [plot.square.value, plot.side.value];
        if (mode.value === "affinity") map.value && paintAffinities(pen, square, side, map.value);
        else if (mode.value === "identity") {
          paintIdentities(pen, square, side, identities.detail.value, identities.whole.value);
        } else if (lines.value) paintMatches(pen, all, square, side, lines.value);
      },
      (pen) => paintAxes(pen, all, plot.square.value, plot.side.value),
      (pen) => {
        const [square, side] = [plot.square.value, plot.side.value];
        const lit = { near: matchNear(plot.cursor.value), chosen: chosenMatch.value };
        if (lines.value) paintChosen(pen, square, side, lines.value, lit);
        const hovered = hover.value === null ? null : { x: hover.value, y: hover.value };
        paintCrosshair(pen, square, side, plot.cursor.value ?? hovered, pin.value);
      },
    ],
    [],
  );

  const status = useComputed(() => {
    const cursor = plot.cursor.value;
    const cell = cursor && cellUnder(cursor);
    if (cursor) {
      const places = `${nameOf(all, cursor.x)} × ${nameOf(all, cursor.y)}`;
      return cell ? `${readingOf(cell.identity)} · ${places}` : places;
    }
    if (mode.value === "identity") {
      const map = identities.detail.value;
      return (
        identities.status.value || (map ? `Windows of ${counted(map.window, symbolNoun(all))}` : "")
      );
    }
    if (mode.value !== "matches" || matches.value?.length) return "";
    if (!matches.value) return "Searching for matches…";
    return limitsMatches.value ? "No match within your limits" : "No significant match";
  });

  return (
    <div class="panel dot-plot">
      <div class="row">
        <Segmented
          label="Plotted"
          value={mode.value}
          options={MODES}
          onChange={(option) => {
            wanted.value = option;
          }}
        />
        <span class="grow" />
        {chosenMatch.value && (
          <IconButton icon="search" label="Zoom to the chosen match" onClick={frameMatch} />
        )}
        <ZoomButtons
          subject="the plot"
          onZoom={(factor) => plot.zoom(factor, pin.value ?? plot.middle)}
        />
      </div>
      <Surface plot={plot} onPick={(point) => pick(point).catch(report)}>
        {layers.map((paint, index) => (
          <Layer key={index} paint={paint} />
        ))}
      </Surface>
      <Key mode={mode.value} map={identities.detail.value} />
      <div class="row">
        <p class="hint grow clipped figure" role="status">
          {status}
        </p>
        <PlotExport plot={plot} mode={mode.value} />
      </div>
      {mode.value === "matches" && !!matches.value?.length && matchNote.value && (
        <p class="hint">{matchNote} So a blank need not mean that two places differ.</p>
      )}
      {alignment ? (
        <AlignedLetters
          all={all}
          alignment={alignment}
          at={aim.value?.match === chosenMatch.value ? aim.value?.at : undefined}
        />
      ) : (
        <p class="alignment hint">
          {mode.value === "identity"
            ? "Click a cell to light its two windows on the curve."
            : "Click a line or a dot to read its letters aligned."}{" "}
          Drag to move, and scroll or pinch to zoom.
        </p>
      )}
    </div>
  );
});

function nameOf(all: Sequences, position: number): string {
  const { record, number } = locate(all, position);
  return all.ids.length > 1
    ? `${shortened(recordName(record))} ${formatCount(number)}`
    : formatCount(number);
}
