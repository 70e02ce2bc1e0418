"""Colours for the rows of a table."""

from typing import TYPE_CHECKING

import numpy as np

from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_amount, by_kind
from gms_core.reading.tables.numerals import decimal_mark, is_missing, is_number, to_number
from gms_core.sequence.categories import Categories

if TYPE_CHECKING:
    from gms_core.reading.table import Table


def default_label(table: "Table", asked: bool = False) -> str | None:
    """The first label column that puts the rows into groups, as a column of names does not.

    If the table was read with a label `asked` for, that one comes first and is taken as it is.
    """
    for title, categories in table.labels.items():
        if asked or 1 < len(categories.names) <= len(table.values) / 2:
            return title
    return None


def colour_labels(title: str, labels: Categories) -> Colouring:
    """A colour for each row by its label. A column of many different numbers gets a ramp."""
    order = list(range(len(labels.names)))
    if all(is_number(name) or is_missing(name) for name in labels.names):
        mark = decimal_mark(labels.names, "") or "."
        numbers = np.array([to_number(name, mark) for name in labels.names], np.float64)
        if len(numbers) > len(palettes.CATEGORIES):
            return by_amount("label", title, numbers.take(labels.indices))
        order = numbers.argsort().tolist()
    order = [index for index in order if labels.names[index]]
    ranks = np.full(len(labels.names), -1, np.int32)
    ranks[order] = range(len(order))
    kinds = Categories(ranks.take(labels.indices), tuple(labels.names[i] for i in order))
    return by_kind("label", title, kinds, rest="no label")
