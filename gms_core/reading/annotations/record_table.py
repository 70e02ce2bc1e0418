"""A user's table with a row for each record, such as a sample sheet."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.reading.annotations.names import aliases
from gms_core.reading.tables.cells import tidied
from gms_core.reading.wording import counted, quoted
from gms_core.sequence.categories import Categories
from gms_core.sequence.record import Record

# A table with such a column says something of places, and not of whole records.
_OF_PLACES = {"pos", "position", "start", "chromstart", "end", "chromend", "stop"}
_FIRST_ROWS = 50  # in which a track that is no such table nearly always repeats a name


class RecordTable(NamedTuple):
    """Each column by its title, with a cell for each record. One without a row has ""."""

    columns: dict[str, Categories]
    note: str

    def choose(self, title: str | None) -> str:
        """`title` if it is a column's. The default is the first that puts records into groups."""
        if title is None:
            groups = (t for t, c in self.columns.items() if 1 < len({*c.names} - {""}) < _filled(c))
            return next(groups, next(iter(self.columns)))
        if title not in self.columns:
            titles = ", ".join(map(quoted, self.columns))
            raise InputError(f"The table has no column {quoted(title)}. Use one of {titles}.")
        return title


def record_table(text: str, records: Sequence[Record]) -> RecordTable | None:
    """None unless `text` has a row of titles, and a column that names each of its records once."""
    text = text.lstrip("\r\n").removeprefix("#")
    separator = max("\t,;", key=text.partition("\n")[0].count)
    rows = (row for row in csv.reader(io.StringIO(text, ""), delimiter=separator) if any(row))
    try:
        titles = [cell.strip() for cell in next(rows, [])]
        if len(records) < 2 or len(titles) < 2 or _OF_PLACES & {t.casefold() for t in titles}:
            return None
        known = _by_name(records)
        if any(title in known for title in titles) or any(map(str.isdigit, titles[1:3])):
            return None  # the first row is data, as in BED
        body = [row for _, row in zip(range(_FIRST_ROWS), rows, strict=False)]
        if all(_rows_of(body, key, known) is None for key in range(len(titles))):
            return None
        body += rows
    except csv.Error:
        return None
    found = [_rows_of(body, key, known) or {} for key in range(len(titles))]
    key = max(range(len(titles)), key=lambda column: len(found[column]))
    if not found[key]:
        return None
    own = [found[key].get(record, []) for record in range(len(records))]
    columns = {
        title or f"column {column + 1}": tidied(_cell(row, column) for row in own)
        for column, title in enumerate(titles)
        if column != key
    }
    note = f"A table with a row for {len(found[key]):,} of {counted(len(records), 'record')}."
    return RecordTable(columns, note)


def _by_name(records: Sequence[Record]) -> dict[str, list[int]]:
    """The records under their ids, and under any shorter name that only one id has."""
    exact, short = defaultdict(list), defaultdict(set)
    for index, record in enumerate(records):
        for name in record.id, *(whole.id for whole in record.cut_from):
            exact[name].append(index)
            for stem, version in aliases(name):
                short[stem].add(name)
                short[f"{stem}.{version}"].add(name)
    return {s: exact[min(names)] for s, names in short.items() if len(names) == 1} | exact


def _rows_of(
    body: list[list[str]], key: int, known: dict[str, list[int]]
) -> dict[int, list[str]] | None:
    """Each record's row by the names in column `key`, or None if one has two."""
    rows: dict[int, list[str]] = {}
    for row in body:
        name = _cell(row, key)
        for record in known.get(name) or known.get(name.casefold(), []):
            if record in rows:
                return None
            rows[record] = row
    return rows


def _cell(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _filled(cells: Categories) -> int:
    return sum(bool(cells.names[index]) for index in cells.indices.tolist())
