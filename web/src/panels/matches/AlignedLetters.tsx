import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Alignment } from "../../domain/protocol.ts";
import { locate, type Range, type Sequences } from "../../domain/sequences.ts";
import { counted, formatCount } from "../../domain/words.ts";
import { hover } from "../../state/linking.ts";
import { matchColours } from "../../state/matchColours.ts";
import { breakLines, columnsOf, columnWidth, nearestColumn, type Spot } from "./lines.ts";
import { useRows } from "./useRows.ts";
import "./matches.css";

const LINE_HEIGHT = 56;
const CHARACTER_WIDTH = 7.3; // of the monospaced font at 12px, rounded up
const SIDES = ["query", "target"] as const;
const MARK_CLASSES: Record<string, string> = { "+": "similar", " ": "different" };

interface Props {
  all: Sequences;
  alignment: Alignment;
  /** Where it opens, with that column marked. Without it, it opens at its start. */
  at?: Spot;
}

/** Two places letter by letter, with their differences marked. Hovering a letter shows its place. */
export function AlignedLetters({ all, alignment, at }: Props) {
  const rows = useRows(LINE_HEIGHT);
  const { marks } = alignment;
  const gutter = formatCount(all.codes.length).length + 1;
  const fitting = Math.floor((rows.size.value.width - 14) / CHARACTER_WIDTH) - gutter;
  const room = Math.max(10, all.unit === "character" ? fitting - (fitting % 5) : fitting);
  const lines = useMemo(() => breakLines(alignment, room), [alignment, room]);
  const symbols = useMemo(
    () => SIDES.map((side) => columnsOf(alignment[side].symbols, marks.length)),
    [alignment],
  );
  const equal = useMemo(() => marks.length - marks.replaceAll("|", "").length, [alignment]);
  const marked = useMemo(() => at && nearestColumn(alignment, at), [alignment, at?.x, at?.y]);
  const isBeyond =
    at &&
    at.y === undefined &&
    SIDES.every((side) => alignment[side].positions[marked ?? 0] !== at.x);
  useLayoutEffect(
    () => rows.centre(lines.findIndex(({ end }) => (marked ?? 0) < end)),
    [alignment, marked, marked !== undefined && room],
  );

  function cells(line: Range, cell: (column: number) => { text: string; position?: number }) {
    return Array.from({ length: line.end - line.start }, (_, offset) => {
      const column = line.start + offset;
      const { text, position = -1 } = cell(column);
      const width = columnWidth(alignment, column, room);
      return (
        <span
          key={offset}
          class={MARK_CLASSES[marks[column]]}
          style={width > 1 ? { width: `${width}ch` } : undefined}
          aria-current={column === marked && !isBeyond ? "location" : undefined}
          data-position={position < 0 ? undefined : position}
        >
          {text}
        </span>
      );
    });
  }

  function row(line: Range, index: 0 | 1) {
    const { positions } = alignment[SIDES[index]];
    const first = positions.subarray(line.start, line.end).find((position) => position >= 0);
    return (
      <div class={SIDES[index]} style={{ borderColor: matchColours.value[index] }}>
        <small style={{ width: `${gutter}ch` }}>
          {first !== undefined && formatCount(locate(all, first).number)}
        </small>
        {cells(line, (column) => ({ text: symbols[index][column], position: positions[column] }))}
      </div>
    );
  }

  const { start, end } = rows.rangeOf(lines.length);
  return (
    <div class="alignment">
      <p class="hint">
        {formatCount(equal)} of {counted(marks.length, "column")} identical.
        {alignment.strand === "-" && " Opposite strands."}
        {isBeyond && " The selected symbol lies beyond what aligns."}
      </p>
      <section
        ref={rows.box}
        aria-label="Aligned letters"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={rows.onScroll}
        onPointerOver={({ target }) => {
          const position = (target as HTMLElement).dataset.position;
          hover.value = position ? Number(position) : null;
        }}
        onPointerLeave={() => {
          hover.value = null;
        }}
      >
        <div
          style={{
            height: `${lines.length * LINE_HEIGHT}px`,
            paddingTop: `${start * LINE_HEIGHT}px`,
          }}
        >
          {lines.slice(start, end).map((line) => (
            <div key={line.start} class="line" style={{ height: `${LINE_HEIGHT}px` }}>
              {row(line, 0)}
              <div class="marks" aria-hidden="true">
                <small style={{ width: `${gutter}ch` }} />
                {cells(line, (column) => ({ text: marks[column] }))}
              </div>
              {row(line, 1)}
            </div>
          ))}
        </div>
      </section>
    </div>
  );
}
