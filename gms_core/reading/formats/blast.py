"""A pasted BLAST alignment: numbered rows of Query and Sbjct."""

import re

from gms_core.reading.entry import Entries, Entry, Text

ROW = (
    r"(Query|Sbjct)(?:_\d+)?:?[^\S\n]+(\d{1,12})?[^\S\n]*([A-Za-z*-]+)[^\S\n]*(\d{1,12})?[^\S\n]*$"
)


def blast_entries(text: Text) -> Entries:
    """Each side of each alignment is a record. It goes on while its numbers do."""
    sides: list[tuple[str, int, list[int], list[str]]] = []
    current: dict[str, tuple[list[int], list[str]]] = {}
    pattern = re.compile(rf"\s*{ROW}")
    for number, line in text.lines():
        if not (row := pattern.match(line)):
            text.dropped["line| around the alignment"] += bool(line.strip())
            if line.lstrip().startswith((">", "Score")):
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
        text.dropped["position number"] += len(numbers)
        extent = f"{numbers[0]} to {numbers[-1]}" if numbers else ""
        yield Entry(["\n".join(rows)], side, extent, number)


def _follows(first: int, numbers: list[int]) -> bool:
    return not numbers or abs(first - numbers[-1]) <= 1
