"""A table's separator, header and numeric columns, told from its first lines."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.reading.tables.header import MAX_TITLE_ROWS, find_header, given_header
from gms_core.reading.tables.numerals import is_missing, is_number
from gms_core.reading.tables.rows import Row, is_comment, is_data, split_rows, whole_rows

# The dialect is told from a sample: so many rows, or in a wide table so many cells.
_SAMPLE_ROWS, _SAMPLE_CELLS = 200, 5_000
_SAMPLE_LINES = 5_000  # among which those rows are sought, past comments and empty lines
_SCORED_ROWS = 20  # the last of the sample, which are below any titles


class Dialect(NamedTuple):
    """`titles` has one item for each column, empty where the table gives none.

    `header_row` is their line, or 0. `sample` holds the first rows of data, and `notes` counts the
    rows above that are neither a header nor comments. `is_doubtful` says that the first row of
    data may be a header.
    """

    separator: str
    titles: list[str]
    numeric: list[int]
    sample: list[Row]
    header_row: int
    notes: int
    is_doubtful: bool


def sniff_dialect(
    lines: Sequence[str], separator: str = "", header_row: int | None = None
) -> Dialect:
    """The dialect of a table of numbers, or the reason why `lines` are none."""
    separator, rows = (
        (separator, _sample(lines, separator)) if separator else _find_separator(lines)
    )
    width = _usual_width(rows)
    if not _numeric_score(rows)[0]:
        raise _no_numbers()
    numeric = _numeric_columns([row.cells for row in _data(rows) if len(row.cells) == width])
    if header_row is None:
        header, start, is_doubtful = find_header(rows, numeric, width, separator)
    else:
        header, start, is_doubtful = given_header(rows, header_row, width, separator)
    sample = [row for row in rows[start:] if is_data(row.cells, width, separator)]
    if not sample:
        raise _no_numbers()
    titles, line = ([cell.strip() for cell in header.cells], header.line) if header else ([], 0)
    # R writes no title over its row names; a separator after each row adds a last column.
    padding = [""] * (width - len(titles))
    titles = padding + titles if sample[-1].cells[-1].strip() else titles + padding
    notes = sum(row.line != line and not is_comment(row.cells, width) for row in rows[:start])
    return Dialect(separator, titles[:width], numeric, sample, line, notes, is_doubtful)


def _no_numbers() -> InputError:
    return InputError(
        "The table holds no numbers. Give one row for each point, with its values parted "
        "by commas, semicolons or tabs."
    )


def _data(rows: list[Row]) -> list[Row]:
    """The rows that are no comments, as far as can be told without knowing the width."""
    plain = [row for row in rows if not row.cells[0].startswith(("#", "```"))]
    return plain if len(plain) > 1 else [row for row in rows if not is_comment(row.cells)]


def _find_separator(lines: Sequence[str]) -> tuple[str, list[Row]]:
    """The separator that finds the most numbers, and the first rows.

    Labels hold spaces, so spaces part cells only where nothing else does.
    """
    samples = {"\t": _sample(lines, "\t")}
    text = "".join(cell for row in samples["\t"] for cell in row.cells)
    samples |= {mark: _sample(lines, mark) for mark in ";,|" if mark in text or not text}
    best = max(samples, key=lambda separator: _numeric_score(samples[separator]))
    spaced = _sample(lines, " ")
    with_commas = [cell for row in _data(spaced)[-1:] for cell in row.cells if "," in cell]
    decimal_commas = best == "," and len(with_commas) > 1 and all(map(is_number, with_commas))
    undivided = _usual_width(samples[best]) < 2 and _numeric_score(spaced) > _numeric_score(
        samples[best]
    )
    undivided &= len(spaced) > 1 or len(samples) == 1  # a header alone, such as "day 1,day 2"
    return (" ", spaced) if decimal_commas or undivided else (best, samples[best])


def _sample(lines: Sequence[str], separator: str) -> list[Row]:
    rows, count, cells = [], 0, 0
    try:
        for row in split_rows(whole_rows(lines[:_SAMPLE_LINES], separator), separator):
            rows.append(row)
            if not is_comment(row.cells):
                count, cells = count + 1, cells + len(row.cells)
            if count >= _SAMPLE_ROWS or (cells > _SAMPLE_CELLS and count > MAX_TITLE_ROWS):
                break
    except InputError:
        pass  # the wrong separator can make one huge cell; with the right one, reading fails later
    return rows


def _usual_width(rows: list[Row]) -> int:
    """The commonest count of cells among the rows with numbers."""
    widths = Counter(len(row.cells) for row in _data(rows) if any(map(is_number, row.cells)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _numeric_score(rows: list[Row]) -> tuple[float, float]:
    """The numbers in a row and in a cell, on average. Rows of odd width count as having none."""
    width, last = _usual_width(rows), _data(rows)[-_SCORED_ROWS:]
    numbers = sum(is_number(c) for row in last if len(row.cells) == width for c in row.cells)
    return (numbers / len(last), numbers / len(last) / width) if numbers else (0, 0)


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    """The columns in which at least half of the values below the first row are numbers."""
    return [
        index
        for index, column in enumerate(zip(*rows, strict=True))
        if 2 * sum(map(is_number, column)) >= max(1, sum(not is_missing(c) for c in column[1:]))
    ]
