/** The grid of a surface laid flat. It shares the hover with the sheet. */

import { effect, signal } from "@preact/signals";
import { hover, pickedCell } from "../state/linking.ts";
import { grid } from "../state/model.ts";
import { pointer } from "../state/stage.ts";
import { Layer, type Painter } from "./canvas/Layer.tsx";
import { cellUnder, paintCrosshair, paintGrid, paintLoupe, placingOf } from "./grid/painting.ts";

const MOVES: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The letters stay on the cell that was last pointed at, so that they can be read. */
const lastHover = signal(0);
effect(() => {
  if (hover.value !== null) lastHover.value = hover.value;
});

const paintHover: Painter = (pen, size) => {
  const cells = grid.value;
  if (!cells) return;
  const marked = hover.value ?? pickedCell.value;
  if (marked !== null) paintCrosshair(pen, size, cells, marked);
  const cell = marked ?? (lastHover.value < cells.codes.length ? lastHover.value : 0);
  if (placingOf(cells, size).hasLoupe) paintLoupe(pen, size, cells, cell);
};

function point({ currentTarget, clientX, clientY }: PointerEvent): void {
  const box = (currentTarget as HTMLElement).getBoundingClientRect();
  pointer.value = null;
  hover.value = grid.value && cellUnder(grid.value, box, clientX - box.left, clientY - box.top);
}

function pick(event: PointerEvent): void {
  point(event);
  pickedCell.value = hover.value;
}

function step(event: KeyboardEvent): void {
  if (event.key === "Enter") pickedCell.value = hover.value;
  if (!grid.value || !(event.key in MOVES)) return;
  event.preventDefault();
  const { size } = grid.value;
  const [row, column] = [Math.floor(lastHover.value / size[1]), lastHover.value % size[1]].map(
    (at, axis) => Math.min(Math.max(at + MOVES[event.key][axis], 0), size[axis] - 1),
  );
  hover.value = row * size[1] + column;
}

function leave(): void {
  hover.value = null;
}

export function FlatGrid() {
  return (
    <section class="panel" aria-label="Flat grid">
      <div
        class="layers flat-grid"
        role="application"
        aria-label="The grid, laid flat. Arrow keys move from cell to cell, and Enter selects."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move its cursor
        tabIndex={0}
        onPointerMove={point}
        onPointerDown={point}
        onPointerUp={pick}
        onPointerLeave={leave}
        onKeyDown={step}
        onBlur={leave}
      >
        <Layer paint={paintGrid} />
        <Layer paint={paintHover} />
      </div>
    </section>
  );
}
