"""The role of each column: as the user gave it, or as its title and content plainly say."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.tables.dialect import Dialect
from gms_core.reading.tables.numerals import is_missing, is_number
from gms_core.reading.tables.question import Question
from gms_core.reading.tables.titles import (
    GROUPS,
    SEQUENCES,
    is_coordinate,
    is_identifier,
    plain_title,
)
from gms_core.reading.wording import quoted
from gms_core.sequence.categories import Categories
from gms_core.sequence.table import Role

GIVEN = "as given"
ROW_NUMBERS = "row numbers"
COORDINATES = "coordinates"
_TEXT = "text"
_ROWS_TO_JUDGE = 10  # in fewer rows, measurements too often all differ or count upwards
_DOMINANCE = 5  # of one column's spread over all the others', at which it alone makes the map
_MOST_IDS = 3  # columns of them: an id, a start and an end
_LONG_ID = 1000


@dataclass(slots=True)
class Column:
    """A column with its first cell, its role so far, and the reason for that in a few words."""

    title: str
    example: str
    role: Role
    reason: str


def first_roles(dialect: Dialect, titles: list[str]) -> list[Column]:
    """The roles as far as the titles and the first rows tell them."""
    numeric, width = set(dialect.numeric), len(titles)
    rows = [cells for _, cells in dialect.sample if len(cells) == width]
    has_places = any(plain_title(title) in SEQUENCES for title in dialect.titles)
    columns = []
    for index, title in enumerate(dialect.titles):
        is_row_name = dialect.header_row and not index and not title
        plain = plain_title(title)
        role: Role = "label"
        if has_places and is_coordinate(title):
            role, reason = "ignored", COORDINATES
        elif is_row_name or plain in GROUPS or plain in SEQUENCES:
            reason = "no title" if is_row_name else "its title"
        elif is_identifier(title) and not any(_has_decimals(row[index]) for row in rows):
            reason = "its title"
        elif index in numeric and _is_padded([row[index].strip() for row in rows]):
            reason = "leading zeros"
        elif index in numeric:
            role, reason = "value", "numbers"
        else:
            reason = _TEXT
        columns.append(Column(titles[index], rows[0][index].strip() if rows else "", role, reason))
    if not indexes_of(columns, "value"):  # then the titles cannot mean what they usually do
        for column in map(columns.__getitem__, numeric):
            column.role, column.reason = "value", "the only numbers"
    return columns


def _has_decimals(cell: str) -> bool:
    return is_number(cell) and bool(re.search(r"[.,]\d*[1-9]", cell))


def _is_padded(cells: list[str]) -> bool:
    """Whether these are codes such as 007."""
    return all(map(str.isdecimal, cells)) and any(cell[0] == "0" and cell[1:] for cell in cells)


def give_roles(columns: list[Column], roles: Mapping[str | int, Role]) -> None:
    """Apply the user's `roles`. Where two keys name one column, the later counts."""
    titles = [column.title for column in columns]
    for key, role in roles.items():
        if role not in get_args(Role):
            raise InputError(f"There is no role {role!r}. Use one of {', '.join(get_args(Role))}.")
        for index in find_columns(key, titles):
            columns[index].role, columns[index].reason = role, GIVEN
    if len(named := indexes_of(columns, "name")) > 1:
        first, second = (quoted(titles[index]) for index in named[:2])
        raise InputError(f"Both {first} and {second} are to name the rows. Make one a label.")


def find_columns(key: str | int, titles: Sequence[str]) -> list[int]:
    """The indexes that a title, a number from 1, a range or a list of these names.

    >>> find_columns("B,4-5", "abcde"), find_columns("2", ["x", "1", "2"]), find_columns(2, "x12")
    ([1, 3, 4], [2], [1])
    """
    text = str(key)
    if isinstance(key, str):
        if key in titles:
            return [titles.index(key)]
        folded = [title.casefold() for title in titles]
        if (wanted := key.strip().lstrip("#").casefold()) in folded:
            return [folded.index(wanted)]
    if "," in text:
        return [index for part in text.split(",") for index in find_columns(part, titles)]
    if span := re.fullmatch(r" *(\d{1,9})(-(\d{0,9}))? *", text):
        first, last = int(span[1]), int(span[3] or len(titles)) if span[2] else int(span[1])
        if 1 <= first <= last <= len(titles):
            return list(range(first - 1, last))
    raise InputError(
        f"The table has no column {quoted(text)}. Give a number from 1 to {len(titles)}, "
        f"or a title such as {quoted(titles[-1])}."
    )


def indexes_of(columns: Sequence[Column], *roles: Role) -> list[int]:
    return [index for index, column in enumerate(columns) if column.role in roles]


def review_texts(columns: list[Column], texts: Mapping[int, Categories]) -> None:
    """Correct what the first rows suggested, now that every cell of text is known."""
    for index, (_, names) in texts.items():
        column = columns[index]
        if column.reason != GIVEN and not any(names):
            column.role, column.reason = "ignored", "empty"
        elif column.reason == _TEXT:
            numbers = sum(map(is_number, names))
            if numbers and numbers >= len(names) - numbers - sum(map(is_missing, names)):
                column.role, column.reason = "value", "numbers"  # so its gaps will be named


def review_numbers(columns: list[Column], values: Floats) -> None:
    """Set aside a first column of row numbers, and ask about one that may be ids.

    `values` holds the columns whose role is "value".
    """
    indexes, count = indexes_of(columns, "value"), len(values)
    if count < _ROWS_TO_JUDGE or len(indexes) < 3:
        return
    wide = np.flatnonzero(values.max(axis=0) >= values.min(axis=0) + count - 1).tolist()
    keys = [at for at in wide if _is_key(values[:, at], may_repeat=not at)]
    dominant = _dominant(values) if keys else []
    for at in keys:
        column, own = columns[indexes[at]], values[:, at]
        counts = own.max() - own.min() == count - 1 and len(np.unique(own)) == count
        if column.reason == GIVEN:
            continue
        if counts and indexes[at] == 0 and own.min() < 2:
            column.role, column.reason = "label", ROW_NUMBERS
        elif counts or at in dominant:
            what = "consecutive numbers" if counts else "whole numbers that dwarf the others"
            column.reason = "numbers that may be ids"
            raise Question(
                f"Column {indexes[at] + 1} ({quoted(column.title)}) holds {what}, so it may hold "
                "ids or positions and not measurements.",
                "Say whether it is a name, a label, a value or ignored.",
                column.title,
                may_be_value=True,
            )


def _is_key(numbers: Floats, *, may_repeat: bool) -> bool:
    """Whether these are whole and all different, as ids are. Long ones `may_repeat`."""
    if numbers.min() < 0 or (numbers != np.rint(numbers)).any():
        return False
    return bool(may_repeat and numbers.min() >= _LONG_ID) or len(np.unique(numbers)) == len(numbers)


def _dominant(values: Floats) -> list[int]:
    """The few columns, if any, each of which spreads so far that the rest would have no say."""
    spreads = (values / np.abs(values).max()).std(axis=0)
    order: list[int] = np.argsort(-spreads).tolist()
    for count in range(min(_MOST_IDS, len(order) // 2), 0, -1):
        if spreads[order[count - 1]] > _DOMINANCE * np.linalg.norm(spreads[order[count:]]):
            return order[:count]
    return []


def choose_name(columns: list[Column], texts: Mapping[int, Categories]) -> None:
    """Unless the user chose one, the first label that differs in every row is the name.

    Row numbers come last, as they tell the least.
    """
    if indexes_of(columns, "name"):
        return
    labels = [index for index in indexes_of(columns, "label") if columns[index].reason != GIVEN]
    for index in sorted(labels, key=lambda index: columns[index].example in ("0", "1")):
        if len(texts[index].names) == len(texts[index].indices):
            columns[index].role = "name"
            return
