"""Symbols laid out in rows and columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self, TypeAlias

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.sequence.categories import Categories
from gms_core.sequence.encoding import Encoding, encode, record_starts, symbols_of
from gms_core.sequence.record import Record

# A row is a record, a unit of a tandem array, or one line of a wrapped record.
Layout: TypeAlias = Literal["records", "units", "wrapped"]

EMPTY = -1
MAX_CELLS = 2_000_000  # each is stored in the snapshots of about 16 knots
# Of the way from chance to identity. The most diverged families of proteins have gaps besides.
_LEAST_ALIGNED = 0.1
_COLOURS = re.compile(r"(?:#[0-9A-F]{6}(?:\n|\Z))++")


def width_of(record: Record) -> int:
    """A row's columns. The lower-case letters of an aligned row lie between columns."""
    row = record.aligned
    if row.isupper() or not row:
        return len(row) or len(record)
    return sum(not letter.islower() for letter in row)


def is_picture(records: Sequence[Record]) -> bool:
    """Whether every symbol is a colour, written as #RRGGBB."""
    return all(record.unit == "word" and _COLOURS.fullmatch(record.sequence) for record in records)


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """Each of the (R, C) int32 `cells` is a position in the `records` end to end, or `EMPTY`."""

    records: tuple[Record, ...]
    cells: Ints
    layout: Layout

    @property
    def size(self) -> tuple[int, int]:
        return self.cells.shape[0], self.cells.shape[1]

    @property
    def name(self) -> str:
        """The id that all records share, as the rows of one picture do, or else their count."""
        ids = {record.id for record in self.records}
        if len(ids) == 1:
            return ids.pop()
        return f"{'Alignment' if self.is_aligned else 'Grid'} of {len(self.records):,} records"

    @cached_property
    def row_records(self) -> Ints:
        """(R,): the record that each row is from."""
        firsts = self.cells.max(axis=1).clip(min=0)
        owners: Ints = record_starts(self.records).searchsorted(firsts, "right") - 1
        return owners

    @cached_property
    def symbols(self) -> Categories:
        """Each cell's symbol as it is written, row by row. An empty cell has "-"."""
        indices, names = symbols_of(self.records)
        names = (*names, *["-"] * ("-" not in names))
        return Categories(self.lay(indices, names.index("-")).ravel(), names)

    @cached_property
    def encoding(self) -> Encoding:
        """Each cell's code, row by row. An empty cell is ambiguous, so gaps are not alike."""
        encoding = encode(self.records)
        return replace(encoding, codes=self.lay(encoding.codes, -1).ravel())

    def lay(self, values: Ints, empty: int) -> Ints:
        """(R, C): `values`, one for each symbol of the records, in their cells."""
        return np.where(self.cells == EMPTY, values.dtype.type(empty), values.take(self.cells))

    def with_rows(self, order: Ints) -> Self:
        return replace(self, cells=self.cells[order])

    @cached_property
    def agreement(self) -> Floats:
        """(R, C): the share of its column that holds each cell's symbol, or 0 in a gap."""
        shares = np.zeros(self.size[::-1], np.float32)
        for share, column in zip(shares, self.encoding.codes.reshape(self.size).T + 1, strict=True):
            share[:] = np.bincount(column)[column] * (column > 0) / len(column)
        return shares.T

    @cached_property
    def conservation(self) -> Floats:
        """(C,): the share of each column's cells that hold its commonest symbol."""
        shares: Floats = self.agreement.max(axis=0)
        return shares

    @cached_property
    def chance_identity(self) -> float:
        """How often two cells that are drawn at random hold the same symbol."""
        codes = self.encoding.codes
        return float(np.square(np.bincount(codes + 1)[1:] / codes.size).sum())

    @cached_property
    def is_aligned(self) -> bool:
        """Whether the rows are versions of one sequence, so that a column means something."""
        if self.layout != "records" or self.records[0].alphabet == "text":
            return self.layout == "units"
        rows, chance = self.size[0], self.chance_identity
        identity = (float(self.agreement.mean()) * rows - 1) / (rows - 1)
        return bool((self.cells == EMPTY).any()) or identity >= chance + _LEAST_ALIGNED * (
            1 - chance
        )
