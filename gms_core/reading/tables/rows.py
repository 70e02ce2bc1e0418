"""Lines as rows of cells. A quote joins lines only where they are no rows of their own."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, repeat
from operator import contains
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.reading.tables.numerals import is_missing, is_number

_MAX_CELL_LINES = 1000  # a quote that is still open after so many lines was never meant as one


class Row(NamedTuple):
    """The cells that start on the 1-based `line`."""

    line: int
    cells: list[str]


def whole_rows(lines: Sequence[str], separator: str) -> list[str]:
    """One row in each item. The further lines of a row leave empty items, to keep the numbers."""
    rows = list(lines)
    opens = re.compile(rf'(?:^|{re.escape(separator)}) *"(?:[^"]|"")*+$')
    for index in compress(count(), map(contains, lines, repeat('"'))):
        line = rows[index]
        if line.count('"') % 2 == 0 or not opens.search(line):
            continue
        end = _end_of_row(lines, index, separator)
        if end is None:
            rows[index] = _as_written(line, separator)
        else:
            rows[index:end] = ["".join(lines[index:end]), *[""] * (end - index - 1)]
    return rows


def _end_of_row(lines: Sequence[str], start: int, separator: str) -> int | None:
    """The index after the row that begins with an open quote, or None if the quote is stray."""
    following = (lines[i] for i in range(start, min(start + _MAX_CELL_LINES, len(lines))))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    own = [_literal(line, separator) for line in lines[start : start + reader.line_num]]
    widths = [len(parts) for parts in own if any(parts)]
    are_rows = min(widths[0], widths[-1]) >= len(cells)
    are_rows |= len(widths) > 2 and min(widths) == max(widths) > 1
    return None if are_rows and any(map(is_number, own[-1])) else start + reader.line_num


def _literal(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in line.split(None if separator == " " else separator)]


def _as_written(line: str, separator: str) -> str:
    """The line, quoted so that a stray quote is a character of its cell."""
    cells = _literal(line, separator)
    escaped = ('"{}"'.format(c.replace('"', '""')) if c.count('"') % 2 else c for c in cells)
    return separator.join(escaped) + "\n"


def split_rows(rows: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Row]:
    """The items of `whole_rows` that hold anything, as cells."""
    for line, text in enumerate(rows, first_line):
        if '"' in text:
            cells = _unquoted(text, separator, line)
        else:
            cells = text.split() if separator == " " else text.removesuffix("\n").split(separator)
        if any(map(str.strip, cells)):
            yield Row(line, cells)


def _unquoted(text: str, separator: str, line: int) -> list[str]:
    text = text.expandtabs(1).strip() if separator == " " else text.removesuffix("\n")
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"Row {line} cannot be read ({error}). Check its quotes.") from None


def is_comment(cells: list[str], width: int | None = None) -> bool:
    """A row of the table's `width` with values is data, even if its name starts with #."""
    if not cells[0].lstrip().startswith(("#", "```")) or is_missing(cells[0]):
        return False
    has_values = any(is_number(cell) or (cell.strip() and is_missing(cell)) for cell in cells[1:])
    return not has_values or width not in (None, len(cells))


def is_data(cells: list[str], width: int, separator: str) -> bool:
    """Whether a row below the header is no comment. `#9,failed,failed` fills its columns."""
    is_full = separator != " " and len(cells) == width > 1 and all(map(str.strip, cells))
    return not is_comment(cells, width) or (is_full and cells[0].lstrip()[1:2].isalnum())
