"""Which row of a table holds its titles."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.reading.tables.numerals import is_missing, is_number, to_number
from gms_core.reading.tables.rows import Row, is_comment
from gms_core.reading.tables.titles import is_identifier

MAX_TITLE_ROWS = 30  # instruments and spreadsheets write a few lines of notes above the header
_ROWS_TO_JUDGE = 4  # below a first row of numbers; fewer show no pattern that it could break
_LONG_RUN = 7  # rising numbers, which chance gives in one row of 5,040
_YEARS = (1800, 2100)


class Header(NamedTuple):
    """`row` holds the titles, if any. The data starts at index `start` of the rows.

    `is_doubtful` says that the first row of data may be a header of numbers.
    """

    row: Row | None
    start: int
    is_doubtful: bool = False


def given_header(rows: Sequence[Row], line: int, width: int, separator: str) -> Header:
    """The header on the `line` that the user named. 0 says that there is none."""
    for index, row in enumerate(rows):
        if row.line == line:
            return Header(_uncommented(row, width, separator), index + 1)
        if not line and not (is_comment(row.cells, width) or _is_title(row.cells, width)):
            return Header(None, index)
    raise InputError(
        f"Row {line} cannot be the header. Name one of the first rows that hold anything, or 0."
    )


def find_header(rows: Sequence[Row], numeric: list[int], width: int, separator: str) -> Header:
    """The first row that titles the columns of numbers. No row below it is ever skipped."""
    found = Header(None, 0)
    is_certain, notes = False, 0
    for index, given in enumerate(rows):
        row = _uncommented(given, width, separator)
        commented = is_comment(given.cells, width)
        has_words = _has_words(row.cells, numeric, width) and index + 1 < len(rows)
        # Only a gap sets apart a line of notes that happens to fill every column.
        adjoins = found.row is not None and row.line == found.row.line + 1
        if is_certain and not commented and (adjoins or not has_words):
            return found
        if has_words:
            if not (commented and is_certain):
                found = Header(row, index + 1)
                is_certain = not commented and len(row.cells) >= width
        elif commented or (not found.row and _is_title(row.cells, width)):
            notes += not commented
            if notes > MAX_TITLE_ROWS:
                break
        elif found.row and not is_comment(rows[found.start - 1].cells):
            return found
        else:
            below = [cells for _, cells in rows[index + 1 :] if len(cells) == width]
            if _titles_follow(rows[index + 1 : MAX_TITLE_ROWS], row, numeric, width):
                continue
            verdict = len(row.cells) in (width - 1, width) and _judge(row.cells, below, numeric)
            if verdict:
                return Header(row, index + 1)
            return Header(found.row, index, verdict is None and not found.row)
    return found


def _titles_follow(later: Sequence[Row], row: Row, numeric: list[int], width: int) -> bool:
    """Whether `row` is a note such as "Plate,7": it has too few values, and a header comes next."""
    if not _is_partial(row.cells, numeric, width):
        return False
    full = next((cells for _, cells in later if not _is_partial(cells, numeric, width)), None)
    return full is not None and _has_words(full, numeric, width)


def _is_partial(cells: list[str], numeric: list[int], width: int) -> bool:
    return len(cells) != width or not all(cells[c].strip() for c in numeric if c)


def _uncommented(row: Row, width: int, separator: str) -> Row:
    """`#FID,IID` and `# x y` are headers too. A # alone may title a column of row numbers."""
    first, *rest = row.cells
    if not first.lstrip().startswith("#") or is_missing(first):
        return row
    if title := first.strip().lstrip("#").strip():
        return Row(row.line, [title, *rest])
    return Row(row.line, rest) if rest and separator == " " and len(rest) >= width else row


def _has_words(cells: list[str], numeric: list[int], width: int) -> bool:
    """Whether words outnumber numbers above the columns of numbers. R leaves out the corner."""
    if len(cells) < width - 1 or any(map(str.strip, cells[width:])) or _is_title(cells, width):
        return False
    above = cells if len(cells) < width else [cells[column] for column in numeric]
    if 0 not in numeric and len(set(above)) == 1 < len(above) and re.search(r"\d", cells[0]):
        return False  # a sample such as s1, with the same word in place of each value
    words = sum(not is_missing(cell) and not is_number(cell) for cell in above)
    blanks = sum(not cell.strip() for cell in above[1:])
    return words > sum(map(is_number, above)) + blanks


def _is_title(cells: list[str], width: int) -> bool:
    """Whether a row is a line of notes, which leaves most columns empty."""
    filled = [cell for cell in cells if cell.strip()]
    if all(map(is_number, filled)):
        return len(cells) == 1 < width - 1
    alone = len(filled) == 1 and width > 1 and bool(cells[0].strip())
    return alone or 2 * len(filled) < width - 1


def _judge(cells: list[str], below: list[list[str]], numeric: list[int]) -> bool | None:
    """Whether a first row of numbers holds titles, such as times or years. None is doubt."""
    if not below:
        return False
    names = [row[0].strip() for row in below]
    has_corner = len(cells) < len(below[0]) or not is_number(cells[0])
    if has_corner and [cell.strip() for cell in cells[-len(names) :]] == names and len(names) > 2:
        return True  # a matrix with the same names along both sides
    if len(cells) < len(below[0]):
        return 0 not in numeric and all(map(is_number, cells))  # as R writes it
    corner = cells[0].strip()
    if (not corner and all(names)) or (is_identifier(corner) and corner not in names):
        return True
    columns = [column for column in numeric if is_number(cells[column])]
    first = [_value(cells[column]) for column in columns]
    others = [[_value(row[column]) for column in columns] for row in below]
    rises = len(first) > 1 and _rises(first) and 2 * sum(map(_rises, others)) <= len(others)
    steps = {round(b - a, 9) for a, b in pairwise(first)}
    is_scale = rises and (len(first) >= _LONG_RUN or (len(steps) == 1 and len(first) > 3))
    is_plainer = _is_plainer([cells[c] for c in columns], [r[c] for r in below for c in columns])
    if is_plainer and steps == {1} and first[0] in (0, 1):
        return True  # as pandas numbers columns
    if len(below) < _ROWS_TO_JUDGE:
        return False
    is_odd = not is_missing(corner) and not is_number(corner) and _is_odd_name(corner, names)
    signs = is_odd + is_plainer + is_scale
    if signs + (rises and len(first) > 2 and not is_scale) > 1:
        return True
    # Times and years are whole and rise. Four counts do so by chance in one table of 24.
    is_series = rises and all(value.is_integer() for value in first)
    is_dated = len(first) > 2 and (first[0] == 0 or _YEARS[0] <= first[0] < first[-1] <= _YEARS[1])
    return None if signs or (is_series and (len(first) > 3 or is_dated)) else False


def _value(cell: str) -> float:
    return to_number(cell, ".") or to_number(cell, ",") or 0.0


def _rises(values: list[float]) -> bool:
    return all(a < b for a, b in pairwise(values))


def _is_plainer(cells: list[str], below: list[str]) -> bool:
    """Whether `cells` are different whole numbers, above numbers that nearly all have decimals."""
    whole = [cell.strip() for cell in cells if cell.strip().isdecimal()]
    rare = 10 * sum(cell.strip().lstrip("-").isdecimal() for cell in below) < len(below)
    return len(set(whole)) == len(cells) > 1 and rare


def _is_odd_name(corner: str, names: list[str]) -> bool:
    """Whether a word stands above names that all hold digits, as "time" above s1, s2, s3."""
    return not re.search(r"\d", corner) and all(re.search(r"\d", name) for name in names)
