"""PHYLIP: the numbers of rows and columns, then rows in one of several layouts."""

import re
from collections.abc import Callable, Iterator

from gms_core.reading.entry import Entries, Text, damaged
from gms_core.reading.formats.rows import (
    NamedLine,
    Row,
    aligned_entries,
    has_shape,
    rows_by_name,
    rows_in_turn,
)

_Lines = list[tuple[int, str]]
_SIZES = re.compile(r"\s*([1-9]\d{0,11})\s+([1-9]\d{0,11})(?:\s+[A-Z]{1,2})*\s*")
_NAME_WIDTH = 10  # in strict PHYLIP, where a name may hold spaces and touch its letters


def phylip_entries(text: Text) -> Entries:
    """A file may hold several alignments, as bootstrap replicates do."""
    sizes, lines = (0, 0), _Lines()
    for number, line in text.lines():
        if found := _SIZES.fullmatch(line):
            if lines:
                yield from _alignment(lines, *sizes)
            sizes, lines = (int(found[1]), int(found[2])), []
        elif line.strip():
            lines.append((number, line))
    yield from _alignment(lines, *sizes)


def _alignment(lines: _Lines, count: int, width: int) -> Entries:
    """The file does not say which layout it has, so take the one that gives the stated sizes."""
    for split in _relaxed, _strict, _two_spaces:
        for rows in _layouts(lines, count, width, split):
            if has_shape(rows, count, width):
                return aligned_entries("PHYLIP", rows)
    raise damaged("PHYLIP", f"it does not hold the {count:,} rows of {width:,} that it states")


def _layouts(
    lines: _Lines, count: int, width: int, split: Callable[[int, str], NamedLine]
) -> Iterator[list[Row]]:
    if not 0 < count <= len(lines):
        return
    # Where both layouts fit, an empty line after the first block shows interleaving.
    gap = 1 < count < len(lines) and lines[count][0] - lines[count - 1][0] > 1
    layouts: list[Callable[[], list[Row]]] = [
        lambda: _sequential(lines, width, split),
        lambda: rows_in_turn(lines[count:], [split(*line) for line in lines[:count]]),
    ]
    yield from (layout() for layout in layouts[:: -1 if gap else 1])
    yield rows_by_name(split(*line) for line in lines)


def _sequential(lines: _Lines, width: int, split: Callable[[int, str], NamedLine]) -> list[Row]:
    rows: list[Row] = []
    missing = 0
    for number, line in lines:
        if missing > 0:
            rows[-1].parts.append(letters := "".join(line.split()))
        else:
            _, name, letters = split(number, line)
            rows.append(Row(name, number, [letters]))
            missing = width
        missing -= len(letters)
    return rows


def _relaxed(number: int, line: str) -> NamedLine:
    name, *words = line.split()
    return number, name, "".join(words)


def _strict(number: int, line: str) -> NamedLine:
    return number, "_".join(line[:_NAME_WIDTH].split()), "".join(line[_NAME_WIDTH:].split())


def _two_spaces(number: int, line: str) -> NamedLine:
    """As PAML writes names of any length that hold single spaces."""
    name, _, letters = line.strip().replace("\t", "  ").partition("  ")
    return number, "_".join(name.split()), "".join(letters.split())
