"""From the lines or the array of a table to its columns' roles, and on to the `Table`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.decoding import Decoding
from gms_core.reading.tables import roles
from gms_core.reading.tables.cells import Cells, read_cells, tidied
from gms_core.reading.tables.dialect import Dialect, sniff_dialect
from gms_core.reading.tables.matrices import Matrix, read_matrix
from gms_core.reading.tables.numerals import to_number
from gms_core.reading.tables.question import Question
from gms_core.reading.tables.roles import Column, indexes_of
from gms_core.reading.tables.rows import is_comment, split_rows, whole_rows
from gms_core.reading.wording import counted, listed, quoted
from gms_core.sequence.categories import Categories, categorise
from gms_core.sequence.squares import as_distances
from gms_core.sequence.table import Role, Table

_TOTAL = re.compile(r"(?i)\s*(?:(?:grand )?totals?|sum)[: ]*")
_ROUNDED_SUM = 0.01  # of the column's absolute values, by which a printed total may be off
_TITLES_NAMED = 5  # of one role, in the note


@dataclass(slots=True)
class Survey:
    """Reads one table. What it has found out stays here, also when the table is then refused.

    `given` and `given_header` are the user's choices, and `remarks` go into the table's note.
    With `skips_absent`, a role for a column that has been edited away is no error. `decoding`
    has the encoding that the user named, and afterwards the one that was found.
    """

    given: Mapping[str | int, Role] = field(default_factory=dict)
    given_header: int | None = None
    skips_absent: bool = False
    decoding: Decoding = field(default_factory=Decoding)
    columns: list[Column] = field(default_factory=list)
    header_row: int = 0
    first_row: int = 0
    has_fixed_roles: bool = False
    sheets: tuple[str, ...] = ()
    remarks: list[str] = field(default_factory=list)

    def of_lines(self, lines: list[str], separator: str = "") -> Table:
        if matrix := read_matrix(lines):
            return self._of_matrix(matrix)
        dialect = sniff_dialect(lines, separator, self.given_header)
        self.header_row, self.first_row = dialect.header_row, dialect.sample[0].line
        titles = distinct_titles(dialect.titles)
        self.columns = roles.first_roles(dialect, titles)
        self._give_roles()
        if dialect.is_doubtful:
            line, cells = dialect.sample[0]
            raise Question(
                f"Row {line} ({quoted(', '.join(cells))}) may be a header of numbers, or data.",
                "Say which row is the header, or that there is none.",
            )
        if dialect.header_row:
            dialect = dialect._replace(titles=titles)
        rows = whole_rows(lines, dialect.separator)
        values, texts, mark = self._settle(rows, dialect)
        self.remarks += ["no header"] * (not dialect.header_row)
        self.remarks += ["decimal commas"] * (mark == ",")
        self.remarks += [f"skipped {counted(dialect.notes, 'title row')}"] * bool(dialect.notes)
        return self._table(values, texts)

    def of_array(self, array: Floats) -> Table:
        titles = distinct_titles([""] * array.shape[1])
        firsts = zip(titles, array[0].tolist(), strict=True)
        self.columns = [Column(title, f"{first:g}", "value", "numbers") for title, first in firsts]
        self._give_roles()
        measured = self._measured()
        values = array if len(measured) == len(titles) else array.take(measured, axis=1)
        if not np.isfinite(values).all():
            row, at = divmod(int(np.isfinite(values).argmin()), len(measured))
            raise Question(
                f"Row {row + 1}, column {measured[at] + 1} holds {values[row, at]}, a missing "
                "value.",
                "Fill it in, remove its row, or make the column a label or ignored.",
                titles[measured[at]],
            )
        texts = {
            index: categorise(f"{value:.15g}" for value in array[:, index].tolist())
            for index in indexes_of(self.columns, "name", "label")
        }
        return self._table(values, texts)

    def _of_matrix(self, matrix: Matrix) -> Table:
        values, names, form = matrix
        titles = distinct_titles(["name"] * bool(names) + (names or [""] * len(values)))
        self.columns = [Column(title, "", "value", form) for title in titles]
        if names:
            self.columns[0] = Column("name", names[0], "name", form)
        self._give_roles()
        if self._measured() != [*range(bool(names), len(titles))]:
            raise InputError(f"Every column of a matrix ({form}) is a value. Give it no role.")
        self.has_fixed_roles = True
        self.remarks.append(form)
        texts = {0: tidied(names)} if names else {}
        return self._table(values, texts, is_matrix=not values.diagonal().any())

    def _settle(self, rows: list[str], dialect: Dialect) -> Cells:
        """Read the cells, and again whenever all of them show that a role was wrong."""
        total = _pop_total(rows, dialect)
        cells, measured = self._read(rows, dialect), self._measured()
        if total and not _adds_up(total[1], measured, cells):
            rows.append(total[0])
            cells = self._read(rows, dialect)
        elif total:
            self.remarks.append("skipped the last row, of totals")
        roles.review_texts(self.columns, cells.texts)
        if self._measured() != measured:
            cells, measured = self._read(rows, dialect), self._measured()
        count, width = cells.values.shape
        if width == count + 1 and as_distances(cells.values[:, 1:]) is not None:
            if (first := self.columns[measured[0]]).reason != roles.GIVEN:
                first.role, first.reason = "label", "beside a matrix"
        elif width != count or cells.values.diagonal().any():
            roles.review_numbers(self.columns, cells.values)
        if self._measured() != measured:
            cells = self._read(rows, dialect)
        roles.choose_name(self.columns, cells.texts)
        return cells

    def _read(self, rows: list[str], dialect: Dialect) -> Cells:
        textual = indexes_of(self.columns, "name", "label")
        return read_cells(rows, dialect, indexes_of(self.columns, "value"), textual, gaps=False)

    def _give_roles(self) -> None:
        if self.skips_absent:
            titles = {column.title for column in self.columns}
            self.given = {key: role for key, role in self.given.items() if key in titles}
        roles.give_roles(self.columns, self.given)

    def _measured(self) -> list[int]:
        return indexes_of(self.columns, "value")

    def _table(
        self, values: Floats, texts: Mapping[int, Categories], is_matrix: bool = False
    ) -> Table:
        columns = self.columns
        if not values.shape[1]:
            raise InputError("The table has no column of values. Add one, or give one that role.")
        distances = values if is_matrix else as_distances(values)
        if distances is not None and distances is not values:
            self.remarks.append("one triangle")
        titles = [column.title for column in columns]
        asked = (roles.find_columns(k, titles) for k, role in self.given.items() if role == "label")
        first = [index for found in asked for index in found if columns[index].role == "label"][:1]
        labelled = dict.fromkeys(first + indexes_of(columns, "name", "label"))
        return Table(
            values if distances is None else distances,
            tuple(titles[index] for index in self._measured()),
            {titles[index]: texts[index] for index in labelled},
            self._note(values, distances is not None),
            label=titles[first[0]] if first else None,
            roles={column.title: column.role for column in columns},
            holds_distances=distances is not None,
        )

    def _note(self, values: Floats, holds_distances: bool) -> str:
        rows, parts = counted(len(values), "row"), []
        phrases: dict[Role, str] = {"name": "names in", "label": "labels in", "ignored": "ignored"}
        for role, words in phrases.items():
            own = [c for c in self.columns if c.role == role and c.reason != "empty"]
            titles = [quoted(column.title) for column in own[:_TITLES_NAMED]]
            titles += [f"{len(own) - len(titles):,} more"] * (len(own) > len(titles))
            parts += [f"{words} {listed(titles)}"] if titles else []
        size = f"{rows} of {counted(values.shape[1], 'number')}"
        size = f"Distances between {rows}" if holds_distances else size
        return "; ".join([size, *parts, *self.remarks]) + "."


def distinct_titles(titles: list[str]) -> list[str]:
    """A title of its own for each column."""
    distinct: dict[str, None] = {}
    for number, given in enumerate(titles, 1):
        title = given or f"column {number}"
        while title in distinct:
            title += f" ({number})"
        distinct[title] = None
    return list(distinct)


def _pop_total(rows: list[str], dialect: Dialect) -> tuple[str, list[str]] | None:
    """Remove a last row that is called Total or Sum, and give it whole and as cells."""
    for index in range(len(rows) - 1, dialect.sample[0].line, -1):
        for _, cells in split_rows([rows[index]], dialect.separator, index + 1):
            if is_comment(cells, len(dialect.titles)):
                continue
            if not _TOTAL.fullmatch(next(filter(str.strip, cells))):
                return None
            whole = rows[index]
            del rows[index:]
            return whole, cells
    return None


def _adds_up(total: list[str], measured: list[int], cells: Cells) -> bool:
    """Whether a row sums the columns above it, or has gaps. A gene may be called SUM."""
    given = [to_number("".join(total[index : index + 1]), cells.mark) for index in measured]
    if None in given:
        return True
    sums, sizes = cells.values.sum(axis=0), np.abs(cells.values).sum(axis=0)
    return bool(2 * (np.abs(sums - np.array(given)) <= _ROUNDED_SUM * sizes).sum() >= len(given))
