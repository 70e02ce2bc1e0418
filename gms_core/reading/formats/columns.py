"""Sequences in the columns of a CSV or TSV file or an Excel sheet."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.reading.entry import Dropped, EmptyRecordError, Entries, Entry, Text
from gms_core.reading.formats.foreign import structured
from gms_core.reading.guess import is_in_blocks, other_share
from gms_core.reading.limits import MAX_RECORD_BYTES

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 10
_SHORTEST_BLOCK = 5  # bases; fewer, as in CAT or ACTA1, may be a name
_MOST = 0.5  # of a column's cells; the others are then judged as records
_LONGEST_LABEL = 15
_SEQUENCE_TITLE = re.compile(
    r"(?i)(?<![a-z])(?:seq|sequences?|peptides?|cdr3|dna|rna|cds|oligos?|primers?|protein)(?![a-z])"
    r"|(?-i:[a-z]Seq)|seq(?:uence)?$"
)
_ABOUT_SEQUENCE = re.compile(r"(?i)name|(?<![a-z])(?:id|type|len|length|source|status)(?![a-z])")
_NAME_TITLE = re.compile(r"(?i)(?<![a-z])(?:id|name|accession|entry|header|identifier)(?![a-z])")
_DESCRIPTION_TITLE = re.compile(r"(?i)desc|definition|protein names")
_LETTERS = re.compile(r"(?:5['\u2019\u2032][ -]*)?[A-Za-z*.?:\s-]+(?:3['\u2019\u2032])?")
_SEQUENCE = re.compile(
    r"(?:5['\u2019\u2032][ -]*)?(?=.*[A-Za-z])(?:(?i:[ACGTUN-]{6,}+|(?=(?:[^ACGT]*+[ACGT]){10})"
    r"[ACGTURYSWKMBDHVNI-]++)|[AC-IK-NP-TV-Y*.-]{8,}+|[AC-IK-NP-Y*.-]{15,}+|[ac-ik-np-y*.-]{25,}+|[A-Z*-]{40,}+)"
    r"-?(?:3['\u2019\u2032])?"
)
_NUMBER = re.compile(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?")
_MISSING = (
    "",
    "NA",
    "N/A",
    "#N/A",
    "NaN",
    "nan",
    "None",
    "NULL",
    "null",
    "-",
    "Sequence unavailable",
)


class Layout(NamedTuple):
    """The columns by their role, and the index of the first row below any `titles`."""

    sequences: list[int]
    name: int | None
    description: int | None
    numeric: int
    titles: list[str]
    start: int


def looks_like_sequence(cell: str) -> bool:
    """Whether a cell is DNA or protein by its letters alone. Spaces may part even blocks."""
    blocks = cell[:500].split()
    letters = "".join(blocks)
    even = len(blocks) == 1 or (len(letters) > _LONGEST_LABEL and is_in_blocks(cell[:500]))
    return even and bool(_SEQUENCE.fullmatch(letters))


def find_layout(rows: Sequence[Sequence[str]]) -> Layout | None:
    """The roles of the columns of the first `rows`, if any column holds sequences."""
    for start in range(1, min(len(rows), _MOST_TITLE_ROWS + 1)):
        titles = [cell.strip().lstrip("#") for cell in rows[start - 1]]
        if any(map(looks_like_sequence, titles)) and not any(map(_is_sequence_title, titles)):
            break
        if any(map(_is_sequence_title, titles)) and (layout := _layout(rows, start, titles)):
            return layout
    start = next((i for i, row in enumerate(rows) if any(map(looks_like_sequence, row))), -1)
    if not 0 <= start <= _MOST_TITLE_ROWS:
        return None
    # Rows above it are data too, if they have capitals where it has a sequence, as short ones do.
    column = next(i for i, cell in enumerate(rows[start]) if looks_like_sequence(cell))
    while start and re.fullmatch("[AC-IK-NP-TV-Y]+", "".join(rows[start - 1][column : column + 1])):
        start -= 1
    above = [cell.strip() for cell in rows[start - 1]] if start else []
    return _layout(rows, start, above if len(above) == len(rows[start]) else [])


def _is_sequence_title(title: str) -> bool:
    return (
        len(title) < 60
        and bool(_SEQUENCE_TITLE.search(title))
        and not _ABOUT_SEQUENCE.search(title)
    )


def _layout(rows: Sequence[Sequence[str]], start: int, titles: list[str]) -> Layout | None:
    body = [row for row in rows[start:] if "".join(row).strip() and row[0][:1] != "#"]
    width = max(map(len, body), default=0)
    titles = (titles + [""] * width)[:width]
    columns: list[list[str]] = [[] for _ in titles]
    for row in body:
        for column, cell in zip(columns, map(str.strip, row), strict=False):
            column += [cell] * (cell not in _MISSING)

    def mostly(test: Callable[[str], object], index: int) -> bool:
        cells = columns[index]
        return bool(cells) and sum(bool(test(c)) for c in cells) >= _MOST * len(cells)

    titled = [i for i in range(width) if _is_sequence_title(titles[i])]
    clear = [i for i in range(width) if mostly(looks_like_sequence, i)]
    # A column of gene names may be titled "protein", but hardly "sequence".
    outright = [i for i in titled if re.search("(?i)seq|peptide|cdr3", titles[i])]
    sequences = [i for i in titled if i in clear or (i in outright and mostly(_is_letters, i))]
    if not sequences:  # labels such as RESISTANT recur, and short sequences seldom do
        unnamed = (i for i in clear if not _NAME_TITLE.search(titles[i]))
        sequences = [
            i
            for i in unnamed
            if 2 * len(columns[i]) >= len(body)
            and (2 * len(set(columns[i])) > len(columns[i]) or len(columns[i][0]) > _LONGEST_LABEL)
        ]
        if not any(titles) and sequences and _is_bases(columns[sequences[0]][0]):
            sequences = [i for i in sequences if _is_bases(columns[i][0])]  # and not qualities
    if not sequences:
        return None
    others = [i for i in range(width) if i not in sequences and columns[i]]
    numeric = [i for i in others if mostly(_NUMBER.fullmatch, i)]
    names = [i for i in others if _NAME_TITLE.search(titles[i])]
    name = next(
        iter(names + [i for i in others if i not in numeric] + others[: sequences[0]]), None
    )
    described = (i for i in others if i != name and _DESCRIPTION_TITLE.search(titles[i]))
    return Layout(sequences, name, next(described, None), len({*numeric} - {name}), titles, start)


def _is_bases(cell: str) -> bool:
    return other_share(cell[:500]) < 1 / 3


def _is_letters(cell: str) -> bool:
    """Whether a cell could be a sequence, however short, and is not a phrase or a proper name."""
    plain = " " not in cell or cell.isupper() or looks_like_sequence(cell)
    return plain and bool(_LETTERS.fullmatch(cell[:500]))


def delimited(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row, after the number of lines above it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    above = 0
    for row in reader:
        yield above, row
        above = reader.line_num


def find_separator(head: str) -> tuple[str, Layout] | None:
    """How the text that starts with `head` is parted into columns, if one holds sequences."""
    lines = head.splitlines(keepends=True)
    for separator in "\t,;":
        if separator in head:
            rows = [row for _, row in islice(delimited(lines, separator), SAMPLE_ROWS)]
            layout = find_layout(rows)
            if layout and _is_table(layout, rows):
                return separator, layout
    if re.match(r'(?i)\s*"?(?:seq|sequences?|peptides?)"?\n', head):  # a table of one column
        rows = [row for _, row in islice(delimited(lines, ","), SAMPLE_ROWS)]
        return (",", layout) if (layout := find_layout(rows)) else None
    return None


def _is_table(layout: Layout, rows: list[list[str]]) -> bool:
    """Tabs may also part the blocks of one pasted sequence, or its position numbers."""
    body = [row for row in rows[layout.start :] if "".join(row).strip()]
    if 2 * sum(len(row) > 1 for row in body) <= len(body):
        return False
    # Prose has commas too, and here and there a word that could be a peptide.
    cells = [row[i].strip() for row in body for i in layout.sequences if i < len(row)]
    uneven = len(set(map(len, rows[max(layout.start - 1, 0) :])) - {0}) > 1 or " " in "".join(cells)
    if uneven and not any(len(c) > _LONGEST_LABEL and looks_like_sequence(c) for c in cells):
        return False
    if any(layout.titles):
        return True
    if layout.name is None:
        return False
    names = [row[layout.name].strip() for row in body if len(row) > layout.name]
    words = [re.sub(r"[\d,.]", "", name).strip() for name in names]
    if not all(re.fullmatch("[ACGTUNacgtun ]*", w) or looks_like_sequence(w) for w in words):
        return True
    if not all(re.fullmatch(r"[0-9]{1,12}\.?", name) for name in names):
        return len(layout.sequences) == 1 and all(0 < len(word) < _SHORTEST_BLOCK for word in words)
    # Numbers are names, unless they count the letters of a line.
    steps = {abs(float(after) - float(before)) for before, after in pairwise(names)}
    return bool(steps) and steps.isdisjoint(sum(map(str.isalpha, "".join(row))) for row in body)


def text_entries(separator: str, layout: Layout, text: Text) -> Entries:
    lines = chain.from_iterable(re.findall(".*\n", block) for block in text.blocks)
    rows = ((text.line + above, row) for above, row in delimited(lines, separator))
    try:
        yield from _entries(rows, layout, text.dropped)
    except csv.Error as error:
        raise InputError(f"The table cannot be read ({error}). Check its quotes.") from error


def sheet_entries(data: bytes, name: str, dropped: Dropped) -> Entries:
    """Those of the first sheet that has any."""
    from gms_core.reading.workbook import read_sheet

    first = read_sheet(data)
    for title in (first.name, *first.others):
        try:
            sheet = first if title == first.name else read_sheet(data, title)
        except InputError:  # an empty one
            continue
        if layout := find_layout(sheet.rows[:SAMPLE_ROWS]):
            dropped["other sheet"] += len(first.others)
            return _entries(enumerate(sheet.rows, 1), layout, dropped)
    raise structured("an Excel workbook with no column of sequences", "Title one 'sequence'.")


def _entries(rows: Iterator[tuple[int, list[str]]], layout: Layout, dropped: Dropped) -> Entries:
    above = [row for _, row in islice(rows, layout.start) if "".join(row).strip()]
    dropped["line| before the first record"] += len(above) - any(layout.titles)
    for line, row in rows:
        cells = [cell.strip() for cell in row] + [""] * (len(layout.titles) - len(row))
        if not any(cells) or (cells[0][:1] == "#" and not any(cells[i] for i in layout.sequences)):
            continue
        if any(layout.titles) and cells == layout.titles:  # where files were joined
            continue
        if any(
            "\n" in cell and i not in layout.sequences and _swallows(cell)
            for i, cell in enumerate(cells)
        ):
            raise InputError(f"A quote at line {line:,} is not closed. Close or remove it.")
        name = "" if layout.name is None else "_".join(cells[layout.name].lstrip(">").split())
        description = "" if layout.description is None else cells[layout.description]
        for index in layout.sequences:
            parts = [name or f"row_{line}"]
            if len(layout.sequences) > 1:
                parts += layout.titles[index].split() or [str(index + 1)]
            if cells[index] in _MISSING:
                yield EmptyRecordError("_".join(parts))
            else:
                yield Entry([cells[index]], "_".join(parts), " ".join(description.split()), line)


def _swallows(cell: str) -> bool:
    """Whether a cell of several lines holds rows of the table."""
    return any(map(looks_like_sequence, re.split("[\t,;\n]", cell)))
