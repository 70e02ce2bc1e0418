"""The lines of a track as columns, so that each step runs over a whole column at once."""

import re
from collections.abc import Iterable, Sequence
from itertools import repeat, zip_longest
from operator import gt, itemgetter

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.annotations.detect import Line, split_fields
from gms_core.reading.tables.numerals import decimal_mark, is_missing, to_number
from gms_core.reading.wording import quoted

MAX_POSITION = 10**12  # far past any chromosome


class Columns:
    """`columns[c][r]` is field c of line r, or "" where the line is shorter.

    `needs` completes "Give it ...", for a line that cannot be read.
    """

    def __init__(self, lines: Iterable[Line], separator: str, needs: str) -> None:
        self._lines, self._separator, self._needs = list(lines), separator, needs
        texts = list(map(itemgetter(1), self._lines))
        joined, counts = "\t".join(texts), set(map(str.count, texts, repeat("\t")))
        is_even = separator == "\t" and len(counts) == 1 and min(counts) > 1
        self._columns: Sequence[Sequence[str]]
        if is_even and not any(odd in f"\t{joined}" for odd in ('\t"', "\t ", " \t")):
            cells, width = joined.split("\t"), min(counts) + 1
            self._columns = [cells[column::width] for column in range(width)]
        else:
            rows = map(split_fields, texts, repeat(separator))
            self._columns = list(zip_longest(*rows, fillvalue=""))

    @property
    def width(self) -> int:
        return len(self._columns)

    def __getitem__(self, column: int) -> Sequence[str]:
        return self._columns[column] if column < self.width else [""] * len(self._lines)

    def ranges(self, column: int, origin: int) -> tuple[list[int], list[int]]:
        """This column of starts, which count from `origin`, and the next of ends, 0-based."""
        starts, ends = self._positions(column), self._positions(column + 1)
        if origin:
            starts = [start - origin for start in starts]
        if min(starts, default=0) < 0 or any(map(gt, starts, ends)):
            pairs = enumerate(zip(starts, ends, strict=True))
            raise self.unreadable(next(row for row, (a, b) in pairs if not 0 <= a <= b))
        return starts, ends

    def numbers(self, column: int) -> Floats:
        """A column of values, with NaN for those that are missing."""
        cells = self[column]
        try:
            values = np.array(list(map(float, cells)))
        except ValueError:
            mark = decimal_mark(cells, self._separator)
            if mark is None:
                row = next(row for row, cell in enumerate(cells) if "," in cell)
                raise self.unreadable(row, "a number with a decimal point and no comma") from None
            found = [np.nan if is_missing(cell) else to_number(cell, mark) for cell in cells]
            if None in found:
                raise self.unreadable(found.index(None)) from None
            values = np.array(found, np.float64)
        return np.where(np.isfinite(values), values, np.nan)

    def unreadable(self, row: int, needs: str = "") -> InputError:
        number, line = self._lines[row]
        return InputError(
            f"Line {number} ({quoted(line)}) cannot be read. Give it {needs or self._needs}."
        )

    def _positions(self, column: int) -> list[int]:
        try:
            positions = list(map(int, self[column]))
        except ValueError:
            positions = list(map(_position, self[column]))
        if max(positions, default=0) > MAX_POSITION:
            raise self.unreadable(positions.index(max(positions)))
        return positions


def _position(cell: str) -> int:
    """As a spreadsheet writes it: 1,200 or 1200.0. Else -1, also for the doubtful 1.000."""
    value = to_number(cell, ".")
    if value is None or not value.is_integer() or re.fullmatch(r"[1-9]\d{0,2}\.000", cell):
        return -1
    return int(value)
