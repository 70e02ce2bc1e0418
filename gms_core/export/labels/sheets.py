"""The labels of a surface, whose positions are cells, row by row."""

import re
from collections.abc import Iterator
from itertools import count

import numpy as np

from gms_core.analysis.blocks import Block, blocks_of
from gms_core.analysis.patches import patches_of
from gms_core.export.labels.label import Label, callout
from gms_core.export.labels.screen import Screen
from gms_core.models.model import Model
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.grid import EMPTY, Grid, is_picture
from gms_core.sequence.ranges import find_ranges

_MOST_BLOCKS = {"conserved": 7, "variable": 2, "gaps": 2}
_LONGEST_MOTIF = 20  # columns; a longer block is named by its range
_MOST_TICKS = 5, 12  # of rows, and of columns
_CELL = re.compile(r"(\d+):(\d+)")
_COLUMNS = re.compile(r"(\d+)(?:(?:-|\.\.)(\d+))?")


def sheet_callouts(model: Model) -> Iterator[Label]:
    """Conserved blocks along the top edge and the others along the bottom, or else patches."""
    grid = model.as_surface("A callout").grid
    if grid.size[0] == 1 or is_picture(grid.records):
        return
    if not grid.is_aligned:
        yield from _patch_labels(model, grid)
        return
    blocks = blocks_of(grid)
    for kind, most in _MOST_BLOCKS.items():
        first = 0 if kind == "conserved" else grid.cells.size - grid.size[1]
        for block in [each for each in blocks if each.kind == kind][:most]:
            yield callout(_block_text(grid, block), 0, first + block.start, first + block.end - 1)


def edge_labels(screen: Screen) -> Iterator[Label]:
    """Round numbers of the columns along the first row, and of the rows along the first column."""
    size = screen.model.as_surface("An edge").grid.size
    for axis, noun, stride in (1, "column", 1), (0, "row", size[1]):
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if size[axis] <= _MOST_TICKS[axis] * step)
        numbers = np.arange(max(step, 2), size[axis] + 1, step)
        cells = (numbers - 1.0) * stride
        is_seen = screen.is_in_front(screen.locate(0, cells))
        for index, (number, cell) in enumerate(zip(numbers[is_seen], cells[is_seen], strict=True)):
            text = f"{number:,}" if axis and index else f"{noun} {number:,}"
            yield Label("ticks", text, 0, float(cell), float(cell))


def cell_of(grid: Grid, record: int, start: int, end: int) -> int | None:
    """The cell of a range's middle symbol. A label stays with that in any layout."""
    if not (0 <= record < len(grid.records) and 0 <= start < end <= len(grid.records[record])):
        return None
    middle = record_starts(grid.records)[record] + (start + end - 1) // 2
    cells = np.flatnonzero(grid.cells == middle)
    return int(cells[0]) if len(cells) else None


def sheet_places(grid: Grid, where: str) -> Iterator[tuple[int, int, int]]:
    """The symbol that ROW:COLUMN names. Other numbers are positions of one record, else columns."""
    if cell := _CELL.fullmatch(where):
        row, column = (int(number) - 1 for number in cell.groups())
        cells = grid.cells[row : row + 1, column : column + 1].ravel()
    elif len(grid.records) == 1:
        ranges = find_ranges(grid.records, where)[:1]
        yield from (each for each in ranges if cell_of(grid, *each) is not None)
        return
    elif columns := _COLUMNS.fullmatch(where.replace(",", "")):
        first, last = int(columns[1]), int(columns[2] or columns[1])
        middle = (first + last) // 2 - 1
        cells = grid.cells[:, middle : middle + (0 < first <= last <= grid.size[1])].ravel()
    else:
        return
    starts = record_starts(grid.records)
    for symbol in cells[cells != EMPTY][:1].tolist():
        record = int(starts.searchsorted(symbol, "right")) - 1
        yield record, symbol - int(starts[record]), symbol - int(starts[record]) + 1


def _block_text(grid: Grid, block: Block) -> str:
    span = f"{block.start + 1:,}\N{EN DASH}{block.end:,}"
    if block.kind == "gaps":
        return f"mostly gaps {span}"
    if block.kind == "variable" or block.end - block.start > _LONGEST_MOTIF:
        return f"{block.kind} {span}"
    letters = grid.symbols.indices.reshape(grid.size)[:, block.start : block.end]
    motif = (
        grid.symbols.names[np.bincount(column).argmax()] if share > 0.5 else "x"
        for column, share in zip(letters.T, grid.conservation[block.start :], strict=False)
    )
    return f"conserved {''.join(motif).strip('x') or span}"


def _patch_labels(model: Model, grid: Grid) -> Iterator[Label]:
    patches = patches_of(grid, model.settings.scan_rows, model.settings.scan_size)
    named = [*zip(("repeated patch", "its copy"), patches.copies or (), strict=False)]
    for text, (row, column) in named + ([("plain patch", patches.plain)] if patches.plain else []):
        yield callout(text, 0, *[row * grid.size[1] + column] * 2)
