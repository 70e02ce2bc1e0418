"""What the alignment formats share: named rows, interleaved or one after another."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gms_core.errors import InputError
from gms_core.reading.entry import EmptyRecordError, Entries, Entry, damaged
from gms_core.reading.limits import MAX_RECORDS
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

# A line's number, its name and its letters.
NamedLine = tuple[int, str, str]


@dataclass
class Row:
    """A row of an alignment that begins at `line`, in the `parts` that its file wrote."""

    name: str
    line: int
    parts: list[str]
    description: str = ""

    @property
    def width(self) -> int:
        return sum(map(len, self.parts))


def named(number: int, line: str) -> NamedLine:
    """A name and its letters, less their spaces and any position numbers around them."""
    name, *words = line.split()
    if not all(map(str.isdecimal, words)):
        words = words[words[0].isdecimal() : len(words) - words[-1].isdecimal()]
    return number, name, "".join(words)


def rows_by_name(lines: Iterable[NamedLine]) -> list[Row]:
    """Rows whose every line has the name. Names that were cut short may be alike."""
    lines = list(lines)
    count = _rows_sharing_names(lines)
    rows: dict[object, Row] = {}
    for index, (number, name, letters) in enumerate(lines):
        key = index % count if count else name
        if key not in rows:
            rows[key] = Row(name, number, [])
        rows[key].parts.append(letters)
    return list(rows.values())


def _rows_sharing_names(lines: list[NamedLine]) -> int:
    """The number of rows, if a name recurs within the first block of lines; otherwise 0."""
    names = [name for _, name, _ in lines]
    count = sum(number - index == lines[0][0] for index, (number, _, _) in enumerate(lines))
    distinct = len(set(names[:count]))
    # Blocks may also follow each other with no empty line between.
    if distinct == count or (distinct > 1 and names[distinct:] == names[:-distinct]):
        return 0
    return count if names[count:] == names[:-count] else 0


def rows_in_turn(lines: Sequence[tuple[int, str]], first: list[NamedLine]) -> list[Row]:
    """Interleaved rows that are named in the `first` block alone, before the other `lines`."""
    rows = [Row(name, number, [letters]) for number, name, letters in first]
    for index, (_, line) in enumerate(lines):
        rows[index % len(rows)].parts.append("".join(line.split()))
    return rows


def has_shape(rows: list[Row], count: int | None, width: int | None) -> bool:
    widths = {row.width for row in rows}
    return len(widths) == 1 and count in (None, len(rows)) and width in (None, *widths)


def aligned_entries(
    kind: str,
    rows: list[Row],
    *,
    count: int | None = None,
    width: int | None = None,
    alphabet: Alphabet | None = None,
    marks: dict[str, str] | None = None,
) -> Entries:
    """`count` and `width` are what the file states. `marks` turn its own signs into the usual.

    Those are "-" for a gap, "?" for an unknown letter and "=" for the letter of the first row.
    """
    if not rows:
        raise InputError(f"This {kind} file holds no sequence. Export the alignment again.")
    if len(rows) > MAX_RECORDS:
        raise InputError(f"There are more rows than the limit of {MAX_RECORDS:,}. Split the file.")
    if count not in (None, len(rows)):
        raise damaged(kind, f"it states {count:,} sequences but holds {len(rows):,}")
    width = rows[0].width if width is None else width
    for row in rows:
        if row.width != width:
            where = f"{quoted(row.name)} at line {row.line:,}"
            raise damaged(kind, f"{where} has {row.width:,} columns, not {width:,}")
    table = str.maketrans(marks or {})
    first = "".join(rows[0].parts).translate(table)
    if re.search("[0-9]", first):  # states of characters, and no molecule
        alphabet = "text"
    for row in rows:
        letters = spelled_out("".join(row.parts).translate(table), first, "=")
        if letters.strip("-.~"):
            yield Entry([letters], row.name, row.description, row.line, alphabet, aligned=True)
        else:
            yield EmptyRecordError(row.name)


def spelled_out(row: str, first: str, mark: str) -> str:
    """`row` with each `mark` replaced by the letter of `first` in its column.

    >>> spelled_out("..T-.", "ACGTA", ".")
    'ACT-A'
    """
    return re.sub(f"[{mark}]+", lambda run: first[run.start() : run.end()], row)
