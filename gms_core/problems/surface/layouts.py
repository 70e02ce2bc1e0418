"""From records to a grid: one row a record, one row a repeat unit, or one record wrapped."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from gms_core.arrays import Ints
from gms_core.errors import InputError
from gms_core.options.settings import Settings
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.grid import EMPTY, MAX_CELLS, Grid, width_of
from gms_core.sequence.record import Record

if TYPE_CHECKING:
    from gms_core.alignment.match import Match

MAX_SORTED_ROWS = 3_000  # every row is compared with every other
_LEAST_UNITS = 4
_LEAST_UNIT_SHARE = 0.1
_NEARLY_LONGEST = 0.9  # a higher-order repeat and its monomers cover about the same stretch


def grid_of(records: Sequence[Record], settings: Settings) -> Grid:
    if len(records) > 1:
        grid = _by_record(records)
        return grid.with_rows(_order_by_similarity(grid)) if settings.sort_rows else grid
    if settings.stack_units:
        return _by_unit(records[0])
    return _wrapped(records[0], settings.width or len(records[0]))


def size_of(records: Sequence[Record], settings: Settings) -> tuple[int, int]:
    """The rows and columns of `grid_of`. Refuses what makes no grid."""
    if len(records) > 1:
        size = len(records), _common_width(records)
    elif settings.stack_units:
        size = _by_unit(records[0]).size
    else:
        width = min(settings.width or len(records[0]), len(records[0]))
        size = -(-len(records[0]) // width), width
    if size[1] < 2:
        raise InputError("This grid has one column, and a surface needs at least 2.")
    if size[0] * size[1] > MAX_CELLS:
        raise InputError(
            f"This grid has {size[0]:,} rows of {size[1]:,}, and a surface holds at most "
            f"{MAX_CELLS:,} cells. Use fewer rows or columns."
        )
    return size


@lru_cache(maxsize=1)  # a slider asks again for each of its values
def longest_array(record: Record) -> "Match | None":
    """Of the tandem arrays that cover most, the one whose stack is closest to a square."""
    from gms_core.alignment.find import find_matches

    stacks = [
        (abs(np.log(len(match.units) / len(match.consensus))), match)
        for match in find_matches([record], min_period=2)
        if match.units is not None and match.consensus and len(match.units) >= _LEAST_UNITS
    ]
    longest = max((match.length for _, match in stacks), default=0)
    stacks = [stack for stack in stacks if stack[1].length >= _NEARLY_LONGEST * longest]
    return min(stacks, key=lambda stack: stack[0])[1] if stacks else None


def _common_width(records: Sequence[Record]) -> int:
    width = width_of(records[0])
    for number, record in enumerate(records, 1):
        if width_of(record) != width:
            raise InputError(
                f"The rows of a surface must be equally long, but row 1 has {width:,} symbols and "
                f"row {number:,} has {width_of(record):,}. Align the sequences first, or give "
                "one sequence to wrap."
            )
    return width


def _by_record(records: Sequence[Record]) -> Grid:
    starts = record_starts(records)[:-1, None]
    cells = (starts + np.arange(_common_width(records))).astype(np.int32)
    for row, record, start in zip(cells, records, starts, strict=True):
        if record.aligned:
            letters = np.frombuffer(record.aligned.encode("ascii", "replace"), np.uint8)
            is_filled = letters != ord("-")
            places = np.where(is_filled, start + is_filled.cumsum() - 1, EMPTY)
            row[:] = places[letters < ord("a")]
    return Grid(tuple(records), cells, "records")


def _wrapped(record: Record, width: int) -> Grid:
    width = min(width, len(record))
    cells = np.arange(-(-len(record) // width) * width, dtype=np.int32)
    cells[len(record) :] = EMPTY
    return Grid((record,), cells.reshape(-1, width), "wrapped")


@lru_cache(maxsize=1)
def _unit_cells(record: Record) -> Ints:
    """What a unit has beyond the consensus has no column, and is left out."""
    from gms_core.alignment.tandem.pairwise import INSERTED
    from gms_core.alignment.tandem.stack import unit_columns

    array = longest_array(record)
    if array is None or array.units is None or array.consensus is None:
        raise InputError(
            f"{record.id!r} has no tandem array of {_LEAST_UNITS} units or more to stack. Wrap it "
            "at a width instead."
        )
    # A scrap of a unit at either end would be a row of gaps.
    rows = np.flatnonzero(np.diff(array.units) >= _LEAST_UNIT_SHARE * len(array.consensus))
    columns = unit_columns(record, array.units, array.consensus, rows)
    units, rows = array.units[rows], np.arange(len(rows))
    positions = np.concatenate([np.arange(start, end) for start, end in units.tolist()])
    kept = columns != INSERTED
    cells = np.full((len(units), len(array.consensus)), EMPTY, np.int32)
    cells[rows.repeat(units[:, 1] - units[:, 0])[kept], columns[kept]] = positions[kept]
    return np.where(cells == EMPTY, cells, cells % len(record))


def _by_unit(record: Record) -> Grid:
    return Grid((record,), _unit_cells(record), "units")


def _order_by_similarity(grid: Grid) -> Ints:
    if grid.size[0] > MAX_SORTED_ROWS:
        raise InputError(
            f"At most {MAX_SORTED_ROWS:,} rows can be sorted, and there are {grid.size[0]:,}. "
            "Keep them in their order, or use fewer."
        )
    codes = grid.encoding.codes.reshape(grid.size) + 1
    codes = codes.astype(np.min_scalar_type(codes.max()))
    return _leaf_order(tuple(row.tobytes() for row in codes), codes.dtype.str)


@lru_cache(maxsize=1)
def _leaf_order(rows: tuple[bytes, ...], dtype: str) -> Ints:
    """By the cells in which two rows differ. Ties follow the letters, not the input's order."""
    from gms_core.kinship.trees import leaf_order

    by_letters = np.array(sorted(range(len(rows)), key=rows.__getitem__))
    codes = np.frombuffer(b"".join(rows), dtype).reshape(len(rows), -1)[by_letters]
    distances = np.zeros((len(rows), len(rows)), np.float32)
    for index, row in enumerate(codes):
        distances[index, :index] = (codes[:index] != row).sum(axis=1, dtype=np.int32)
    order: Ints = by_letters[leaf_order(distances + distances.T)]
    return order
