"""The cells below a table's header, as numbers and labels."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import contains
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.tables.dialect import Dialect
from gms_core.reading.tables.numerals import Mark, decimal_mark, is_missing, is_number, to_number
from gms_core.reading.tables.question import Question
from gms_core.reading.tables.rows import Row, is_data, split_rows
from gms_core.reading.wording import counted, quoted
from gms_core.sequence.categories import Categories, categorise

_BLOCK_ROWS = 8192  # an unusual cell sends only its own block to the slow parser


class Cells(NamedTuple):
    """The columns of numbers as a matrix, those of text by index, and the decimal mark."""

    values: Floats
    texts: dict[int, Categories]
    mark: Mark


def read_cells(
    lines: Sequence[str], dialect: Dialect, numeric: list[int], textual: list[int], gaps: bool
) -> Cells:
    """Read `lines` as `whole_rows` gives them. With `gaps` a missing value is NaN, not refused."""
    mark = _find_mark(lines, dialect, numeric)
    matrices: list[Floats] = []
    texts: list[list[str]] = [[] for _ in textual]
    for start in range(dialect.sample[0].line - 1, len(lines), _BLOCK_ROWS):
        block = lines[start : start + _BLOCK_ROWS]
        try:
            values, columns = _load_plain(block, dialect, numeric, textual, mark)
        except ValueError:
            rows = list(_data_rows(block, dialect, start + 1))
            numbers = [_numbers_of(row, dialect, numeric, mark, gaps) for row in rows]
            values = np.array(numbers, np.float64).reshape(len(rows), len(numeric))
            columns = [["".join(row.cells[c : c + 1]) for row in rows] for c in textual]
        matrices.append(values)
        for text, column in zip(texts, columns, strict=True):
            text += column
    tidy = dict(zip(textual, map(tidied, texts), strict=True))
    return Cells(np.concatenate(matrices), tidy, mark)


def tidied(cells: Iterable[str]) -> Categories:
    """Labels that look alike are one, however their spaces and accents are encoded."""
    given = categorise(cells)
    tidy = categorise(normalize("NFC", name).replace("\xa0", " ").strip() for name in given.names)
    return Categories(tidy.indices.take(given.indices), tidy.names)


def _data_rows(lines: Iterable[str], dialect: Dialect, first_line: int) -> Iterator[Row]:
    rows = split_rows(lines, dialect.separator, first_line)
    return (row for row in rows if is_data(row.cells, len(dialect.titles), dialect.separator))


def _find_mark(lines: Sequence[str], dialect: Dialect, numeric: list[int]) -> Mark:
    first = dialect.sample[0].line
    marked = (line if "," in line or "." in line else "" for line in lines[first - 1 :])
    if dialect.separator == "," and not any(map(contains, lines, repeat('"'))):
        return "."
    rows = _data_rows(marked, dialect, first)
    cells = (row.cells[c] for row in rows for c in numeric if c < len(row.cells))
    if mark := decimal_mark(cells, dialect.separator):
        return mark
    row, column = next(
        (row, column)
        for row in _data_rows(lines[first - 1 :], dialect, first)
        for column in numeric
        if "," in "".join(row.cells[column : column + 1])
    )
    raise InputError(
        f"{_place(row, column, dialect)} holds {quoted(row.cells[column])}, whose comma may start "
        "the decimals or part the thousands. Write decimals with a point and no other mark."
    )


def _load_plain(
    block: Sequence[str], dialect: Dialect, numeric: list[int], textual: list[int], mark: Mark
) -> tuple[Floats, list[list[str]]]:
    """NumPy's parser, which is many times faster but raises ValueError at anything unusual."""
    if mark == dialect.separator or not numeric or not (filled := [*filter(str.strip, block)]):
        raise ValueError
    separator = None if dialect.separator == " " else dialect.separator
    kinds: list[type] = [object] * len(dialect.titles)
    for column in numeric:
        kinds[column] = float
    rows: Any = np.loadtxt(
        filled if mark == "." else io.StringIO(_swap_marks("".join(filled))),
        [(str(column), kind) for column, kind in enumerate(kinds)],
        comments=None,
        delimiter=separator,
        ndmin=1,
        quotechar='"',
    )
    values = np.column_stack([rows[str(column)] for column in numeric])
    if len(values) != len(filled) or not np.isfinite(values).all():  # a quote may join rows
        raise ValueError
    texts = [rows[str(column)].tolist() for column in textual]
    return values, texts if mark == "." else [_swap_marks("\0".join(t)).split("\0") for t in texts]


def _swap_marks(text: str) -> str:
    return text.encode().translate(bytes.maketrans(b",.", b".,")).decode()


def _numbers_of(
    row: Row, dialect: Dialect, numeric: list[int], mark: Mark, gaps: bool
) -> list[float]:
    width = len(dialect.titles)
    if any(map(str.strip, row.cells[width:])):
        raise InputError(
            f"Row {row.line} has {counted(len(row.cells), 'cell')} where the others have {width}, "
            f"so column {width + 1} is extra. Remove it, or quote a cell that holds the separator."
        )
    numbers = []
    for column in numeric:
        cell = row.cells[column] if column < len(row.cells) else ""
        number = np.nan if gaps and is_missing(cell) else to_number(cell, mark)
        if number is None:
            raise _fault(row, column, dialect, mark)
        numbers.append(number)
    return numbers


def _place(row: Row, column: int, dialect: Dialect) -> str:
    title = dialect.titles[column]
    return f"Row {row.line}, column {column + 1}" + (f" ({quoted(title)})" if title else "")


def _fault(row: Row, column: int, dialect: Dialect, mark: Mark) -> InputError:
    cell, place = "".join(row.cells[column : column + 1]).strip(), _place(row, column, dialect)
    if is_number(cell):
        return InputError(
            f"{place} holds {quoted(cell)}, but other cells start decimals with '{mark}'. "
            "Use one mark."
        )
    fault, fix = f"{place} holds {quoted(cell)}, which is not a number.", "Correct it"
    if is_missing(cell):
        fault = f"{place} holds {quoted(cell)}, a missing value." if cell else f"{place} is empty."
        fix = "Fill it in, remove its row"
    elif row.line == dialect.sample[0].line and not any(map(is_number, row.cells)):
        return Question(fault, "Correct or remove the row, or say that it is the header.")
    title = dialect.titles[column] or f"column {column + 1}"
    return Question(fault, f"{fix}, or make the column a label or ignored.", title)
