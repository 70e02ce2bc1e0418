"""Matrices of distances as programs write them: PHYLIP, and one triangle alone."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.tables.numerals import decimal_mark, is_missing, is_number, to_number
from gms_core.reading.tables.rows import is_comment, split_rows
from gms_core.sequence.squares import as_distances

_PHYLIP_NAME = 10  # the width of a name in the original format
_LEAST_ROWS = 3  # of a triangle; two rows of unequal length are only a faulty table
_MOST_TITLES, _MOST_NOTES = 3, 30  # lines above a matrix, and below it
_LEAST_IDENTITY = 0.7  # ANI is not reported below it, and few sets of distances lie all above
_PHYLIP_START = re.compile(
    r"\s*+(?:[2-9]|[1-9]\d{1,5})[ \t]*+[\r\n]\s*+[^\r\n]++\s++[^\r\n]+[ \t.]\d[\d.eE-]*+\s",
    re.ASCII,
)


class Matrix(NamedTuple):
    """A square of `values` with any `names` of its rows. `form` is how it was written."""

    values: Floats
    names: list[str]
    form: str


def starts_as_phylip(text: str) -> bool:
    """Whether a count stands alone above a row, of which the next has a name and a distance."""
    return bool(_PHYLIP_START.match(text))


def read_matrix(lines: Sequence[str]) -> Matrix | None:
    """The matrix, if the lines are PHYLIP distances, or leave a triangle or the diagonal out."""
    opening = "".join(islice(filter(str.strip, lines), _LEAST_ROWS + 1))
    if starts_as_phylip(opening):
        count, *rest = filter(str.strip, lines)
        if matrix := _phylip(int(count), rest):
            return matrix
    end = len(lines)
    while end > max(len(lines) - _MOST_NOTES, 0) and _is_note(lines[end - 1]):
        end -= 1
    if end < len(lines) and not lines[end].strip():  # MEGA writes a caption below, after a gap
        lines = lines[:end]
    for separator in "\t;, ":
        if matrix := _without_diagonal(lines, separator):
            return matrix
        ending = islice(_filled(reversed(lines), separator), _LEAST_ROWS)
        tapers = [b - a for a, b in pairwise(map(len, ending))] in ([1, 1], [-1, -1])
        if tapers and (matrix := _triangle([*_filled(lines, separator)], separator)):
            return matrix
    return None


def _is_note(line: str) -> bool:
    """Whether a line is empty or prose."""
    has_values = any(map(is_number, re.split("[\t;,]", line)[1:]))
    words = sum(word.isalpha() for word in line.split())
    return not line.strip() or (words > 2 and not has_values)


def _without_diagonal(lines: Sequence[str], separator: str) -> Matrix | None:
    """A square matrix with named rows, whose diagonal is empty or holds dashes."""
    rows: list[list[str]] = []
    for number, (_, cells) in enumerate(split_rows(reversed(lines), separator), 1):
        if number >= len(cells) or not is_missing(cells[-number]):
            return None
        cells[-number] = "0"
        rows.append(cells)
        if len(cells) != len(rows[0]) or not all(map(is_number, cells[1:])):
            return None
        if number == len(cells) - 1:
            break
    rows.reverse()
    if len(rows) < _LEAST_ROWS or sum(map(bool, map(str.strip, lines))) > len(rows) + _MOST_TITLES:
        return None
    mark = decimal_mark((cell for row in rows for cell in row[1:]), separator) or "."
    values = np.array([[to_number(cell, mark) for cell in row[1:]] for row in rows], np.float64)
    whole = as_distances(values)
    if whole is None:
        return None
    _refuse_similarities(whole)
    return Matrix(whole, [row[0] for row in rows], "no diagonal")


def _refuse_similarities(values: Floats) -> None:
    """Only the diagonal tells distances from identities such as ANI, which would map inside out."""
    given = values[values != 0]  # some programs write 0 for a pair that they cannot measure
    for whole in (1, 100) if len(given) else ():
        if _LEAST_IDENTITY * whole <= given.min() <= given.max() <= whole:
            raise InputError(
                f"This matrix has no diagonal, and its values of {given.min():g} to "
                f"{given.max():g} may be similarities. If so, subtract each from {whole}. If they "
                "are distances, add the diagonal of zeros."
            )


def _filled(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Each row's cells, less the gaps after the first."""
    for _, cells in split_rows(lines, separator):
        if not is_comment(cells):
            kept = [cell.strip() for at, cell in enumerate(cells) if not (at and is_missing(cell))]
            yield kept if kept[0] else kept[1:]


def _triangle(rows: list[list[str]], separator: str) -> Matrix | None:
    """The rows at the end that each have one cell more, or one less, than the row before."""
    step, start = len(rows[-1]) - len(rows[-2]), len(rows) - 1
    while start and len(rows[start]) - len(rows[start - 1]) == step:
        above, below = rows[start - 1], (row[0] for row in rows[start:])
        is_header = len(above) > _LEAST_ROWS and all(map(str.__eq__, above[1:], below))
        if (is_header and step < 0) or not all(map(is_number, above[1:])):
            break
        start -= 1
    header, body = rows[start - 1] if start else [], rows[start:][::step]
    if len(body) < _LEAST_ROWS or len(body[0]) not in (1, 2):
        return None
    if any(len(row) > 2 and all(map(is_number, row[1:])) for row in rows[: max(start - 1, 0)]):
        return None  # the end of an ordinary table
    firsts = [row[0] for row in body]
    numbered = len(set(firsts)) == len(firsts) and all(map(str.isdecimal, firsts))
    is_named = len(body[0]) == 2 or not all(map(is_number, firsts))
    is_named |= numbered and firsts[0] != "0"
    cells = [row[is_named:][::step] for row in body]
    mark = decimal_mark((cell for row in cells for cell in row), separator) or "."
    numbers = [[to_number(cell, mark) for cell in row] for row in cells]
    if any(None in row for row in numbers):
        return None
    names = firsts if is_named else []
    if numbers[0] and len({row[-1] for row in numbers}) > 1:
        # There is no diagonal, nor a row for the point that has no distance to list.
        numbers.insert(0, [])
        absent = [title for title in header[::step] if title not in names]
        names = [absent[-1] if absent else "", *names] if names else []
    values = _square(numbers)
    if not numbers[0]:
        _refuse_similarities(values)
    names = names or (header[::step] if len(header) == len(values) else [])
    form = f"{'lower' if step > 0 else 'upper'} triangle"
    return Matrix(np.ascontiguousarray(values[::step, ::step]), names[::step], form)


def _square(lower: Sequence[Sequence[float | None] | Floats]) -> Floats:
    """The symmetric matrix of a lower triangle, with or without its diagonal."""
    values = np.zeros((len(lower), len(lower)))
    for index, row in enumerate(lower):
        values[index, : len(row)] = values[: len(row), index] = row
    return values


def _phylip(count: int, lines: list[str]) -> Matrix | None:
    """A count, then each name with its row, which may go on over several lines."""
    layouts = {
        "square": [count] * count,
        "lower with diagonal": range(1, count + 1),
        "upper with diagonal": range(count, 0, -1),
        # These come last, as a name could otherwise take in the first number of its row.
        "lower": range(count),
        "upper": range(count - 1, -1, -1),
    }
    for layout, sizes in layouts.items():
        for split in _by_word, _by_width, _from_end:
            if found := _phylip_rows(lines, sizes, split):
                names, rows = found
                step = -1 if layout.startswith("upper") else 1
                if layout == "square":
                    values = np.array(rows)
                else:
                    values = _square([row[::step] for row in rows[::step]])[::step, ::step]
                if not values.diagonal().any() and np.isfinite(values).all():
                    return Matrix(np.ascontiguousarray(values), names, "PHYLIP")
    opening = [line.split() for line in lines[:_LEAST_ROWS]]
    is_square = bool(opening) and len(opening[0]) == count + 1 and _is_zero(opening[0][1])
    if is_square or [*map(len, opening)] == [1, 2, 3]:
        raise InputError(
            f"These PHYLIP distances do not fit their count of {count:,}. Give that many names, "
            "each with its row of numbers, and 0 from a name to itself."
        )
    return None


def _is_zero(cell: str) -> bool:
    return to_number(cell, ".") == 0


def _phylip_rows(
    lines: list[str], sizes: Sequence[int], split: Callable[[str, int], list[str]]
) -> tuple[list[str], list[Floats]] | None:
    remaining, names = iter(lines), []
    rows: list[Floats] = []
    try:
        for size in sizes:
            name, *cells = split(next(remaining), size)
            while 0 < len(cells) < size:
                cells += next(remaining).split()
            if len(cells) != size:
                return None
            names.append(name.strip())
            rows.append(np.array(cells, np.float64))
    except (StopIteration, ValueError):
        return None
    return None if next(remaining, None) else (names, rows)


def _by_word(line: str, _: int) -> list[str]:
    return line.split()


def _by_width(line: str, _: int) -> list[str]:
    return [line[:_PHYLIP_NAME], *line[_PHYLIP_NAME:].split()]


def _from_end(line: str, size: int) -> list[str]:
    """For a long name with spaces in it."""
    return line.rsplit(None, size)
