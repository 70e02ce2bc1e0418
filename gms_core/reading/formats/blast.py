"""A pasted BLAST alignment: numbered rows of Query and Sbjct."""

import re
from collections.abc import Iterable

from gms_core.reading.entry import Dropped, Entries, Entry

ROW = (
    r"(Query|Sbjct)(?:_\d+)?:?[^\S\n]+(\d{1,12})?[^\S\n]*([A-Za-z*-]+)[^\S\n]*(\d{1,12})?[^\S\n]*$"
)


def blast_entries(blocks: Iterable[str], line: int, dropped: Dropped) -> Entries:
    """Each side of each alignment is a record. It goes on while its numbers do."""
    sides: list[tuple[str, int, list[int], list[str]]] = []
    current: dict[str, tuple[list[int], list[str]]] = {}
    pattern = re.compile(rf"\s*{ROW}")
    for number, text in enumerate("".join(blocks).split("\n"), line):
        if not (row := pattern.match(text)):
            dropped["line| around the alignment"] += bool(text.strip())
            if text.lstrip().startswith((">", "Score")):
                current.clear()
            continue
        side, first, letters, last = row.groups()
        if side not in current or (first and not _follows(int(first), current[side][0])):
            current[side] = [], []
            sides.append((side, number, *current[side]))
        numbers, rows = current[side]
        numbers += [int(digits) for digits in (first, last) if digits]
        rows.append(letters)
    for side, number, numbers, rows in sides:
        dropped["position number"] += len(numbers)
        extent = f"{numbers[0]} to {numbers[-1]}" if numbers else ""
        yield Entry(["\n".join(rows)], side, extent, number)


def _follows(first: int, numbers: list[int]) -> bool:
    return not numbers or abs(first - numbers[-1]) <= 1
