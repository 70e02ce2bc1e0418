/** The flat grid in the sheet's colours, and the letters around one cell of it. */

import { computed } from "@preact/signals";
import { symbolIn } from "../../domain/cells.ts";
import type { GridCells } from "../../domain/protocol.ts";
import { formatCount } from "../../domain/words.ts";
import { colouring, grid } from "../../state/model.ts";
import { colourAt, inks } from "../canvas/inks.ts";
import type { Pen } from "../canvas/Layer.tsx";
import type { Size } from "../useSize.ts";

const AXIS = { left: 34, right: 12, bottom: 16 };
const LOUPE = { cell: 16, columns: 15, gap: 12, names: 90, leastRoom: 620 };
/** A cell is drawn at most this many times as tall as it is wide, or the other way round. */
const MOST_SQUASHED = 12;
const LONGEST_NAME = 12;
const LEAST_TICK_GAP = 50;

/** Where the grid lies on the panel, with the size of one cell. */
export interface Placing {
  left: number;
  wide: number;
  tall: number;
  hasLoupe: boolean;
}

export function placingOf(
  { size, vocabulary, names }: GridCells,
  { width, height }: Size,
): Placing {
  const hasLoupe = width >= LOUPE.leastRoom && vocabulary.every((each) => [...each].length === 1);
  const loupe = LOUPE.cell * LOUPE.columns + LOUPE.gap + (names.length ? LOUPE.names : 0);
  const room = width - AXIS.left - (hasLoupe ? loupe : AXIS.right);
  const [across, down] = [room / size[1], (height - AXIS.bottom) / size[0]];
  const wide = Math.min(across, down * (vocabulary[0].startsWith("#") ? 1 : MOST_SQUASHED));
  const tall = Math.min(down, across * MOST_SQUASHED);
  return { left: AXIS.left + (room - wide * size[1]) / 2, wide, tall, hasLoupe };
}

export function cellUnder(cells: GridCells, size: Size, x: number, y: number): number | null {
  const { left, wide, tall } = placingOf(cells, size);
  const [row, column] = [Math.floor(y / tall), Math.floor((x - left) / wide)];
  const [rows, columns] = cells.size;
  return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : null;
}

/** One pixel a cell. */
const image = computed(() => {
  const [cells, colours] = [grid.value, colouring.value];
  if (!cells || colours?.indices.length !== cells.codes.length) return null;
  const [height, width] = cells.size;
  const pixels = new ImageData(width, height);
  colours.indices.forEach((index, cell) => {
    for (let at = 0; at < 3; at++) pixels.data[4 * cell + at] = colours.palette[3 * index + at];
    pixels.data[4 * cell + 3] = 255;
  });
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
});

export function paintGrid(pen: Pen, size: Size): void {
  if (!grid.value || !image.value) return;
  const [rows, columns] = grid.value.size;
  const { left, wide, tall } = placingOf(grid.value, size);
  pen.imageSmoothingEnabled = Math.min(wide, tall) * devicePixelRatio < 1;
  pen.drawImage(image.value, left, 0, wide * columns, tall * rows);
  Object.assign(pen, { font: inks.value.small, fillStyle: inks.value.muted, textAlign: "right" });
  pen.fillText("1", left - 5, 6);
  if (tall * rows > 24) pen.fillText(formatCount(rows), left - 5, tall * rows - 6);
  pen.textAlign = "center";
  const decade = 10 ** Math.floor(Math.log10(Math.max(LEAST_TICK_GAP / wide, 1)));
  const step = decade * ([1, 2, 5].find((n) => n * decade * wide >= LEAST_TICK_GAP) ?? 10);
  for (let column = step; column <= columns; column += step) {
    const x = left + (column - 0.5) * wide;
    pen.fillRect(x - 0.5, tall * rows, 1, 3);
    pen.fillText(formatCount(column), x, tall * rows + 10);
  }
}

export function paintCrosshair(pen: Pen, size: Size, cells: GridCells, cell: number): void {
  const [rows, columns] = cells.size;
  const { left, wide, tall } = placingOf(cells, size);
  const [x, y] = [
    left + ((cell % columns) + 0.5) * wide,
    (Math.floor(cell / columns) + 0.5) * tall,
  ];
  pen.fillStyle = "#171c28"; // on the cells' colours, which are the same in both themes
  pen.fillRect(left, y - 0.5, wide * columns, 1);
  pen.fillRect(x - 0.5, 0, 1, tall * rows);
}

export function paintLoupe(pen: Pen, size: Size, cells: GridCells, cell: number): void {
  const [rows, columns] = cells.size;
  const [row, column] = [Math.floor(cell / columns), cell % columns];
  const [high, wide] = [Math.floor(size.height / LOUPE.cell), LOUPE.columns];
  const first = (at: number, shown: number, all: number) =>
    Math.max(Math.min(at - (shown >> 1), all - shown), 0);
  const [top, left] = [first(row, high, rows), first(column, wide, columns)];
  Object.assign(pen, { font: inks.value.letters, textAlign: "center", lineWidth: 1.5 });
  pen.strokeStyle = pen.fillStyle = inks.value.text;
  for (let down = 0; down < Math.min(high, rows); down++) {
    for (let across = 0; across < Math.min(wide, columns); across++) {
      const at = (top + down) * columns + left + across;
      const [x, y] = [size.width - (wide - across) * LOUPE.cell, down * LOUPE.cell];
      Object.assign(pen, { globalAlpha: 0.45, fillStyle: colourAt.value(at) });
      pen.fillRect(x, y, LOUPE.cell, LOUPE.cell);
      Object.assign(pen, { globalAlpha: 1, fillStyle: inks.value.text });
      pen.fillText(symbolIn(cells, at), x + LOUPE.cell / 2, y + LOUPE.cell / 2 + 1);
      if (at === cell) pen.strokeRect(x + 1, y + 1, LOUPE.cell - 2, LOUPE.cell - 2);
    }
  }
  Object.assign(pen, { font: inks.value.small, textAlign: "right" });
  cells.names.slice(top, top + high).forEach((name, down) => {
    const shown = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    pen.fillStyle = top + down === row ? inks.value.text : inks.value.muted;
    pen.fillText(
      shown,
      size.width - wide * LOUPE.cell - 4,
      (down + 0.5) * LOUPE.cell + 1,
      LOUPE.names - 4,
    );
  });
}
