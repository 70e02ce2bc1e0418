"""A table with a value for each position."""

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.errors import InputError
from gms_core.reading.annotations.placing import Placer
from gms_core.reading.table import Table, table_from_text
from gms_core.reading.wording import counted
from gms_core.sequence.categories import Categories

_POSITION_TITLES = {"position", "pos", "site", "residue", "resi", "coordinate"}
_SEQUENCE_TITLES = {"record", "id", "chrom", "chr", "chromosome", "seqid", "contig", "column 1"}


def values_by_position(text: str, placer: Placer, name: str) -> tuple[Floats, str]:
    """The last column of numbers, spread over the records, and its title or else `name`.

    Positions count from 1. A table of values alone must have one for each symbol.
    """
    table = table_from_text([text], gaps=True)
    titled = [i for i, title in enumerate(table.columns) if title.lower() in _POSITION_TITLES]
    place = titled[0] if titled else 0
    shown = max(set(range(len(table.columns))) - {place}, default=place)
    title = name if table.columns[shown].startswith("column ") else table.columns[shown]
    numbers = table.values[:, shown].clip(-1e38, 1e38).astype(np.float32)
    if shown == place:
        if len(numbers) != placer.starts[-1]:
            raise InputError(
                f"The table has {counted(len(numbers), 'value')} for {placer.starts[-1]:,} "
                "symbols. Give one for each, or add a first column of positions."
            )
        placer.placed += len(numbers)
        return numbers, title
    positions = _zero_based(table.values[:, place])
    owners, names = _sequences(table, len(placer.records))
    placer.expect(names, int(positions.max()) + 1)
    values = np.full(placer.starts[-1], np.nan, np.float32)
    used = np.zeros(len(positions), np.bool_)
    groups = np.split(owners.argsort(kind="stable"), np.bincount(owners).cumsum()[:-1])
    for sequence, rows in zip(names, groups, strict=True):
        for index, offset in placer.targets(sequence):
            places = positions[rows] - offset
            inside = (places >= 0) & (places < len(placer.records[index]))
            values[placer.starts[index] + places[inside]] = numbers[rows[inside]]
            used[rows[inside]] = True
    placer.placed += int(used.sum())
    placer.missed += int((~used).sum())
    return values, title


def _zero_based(positions: Floats) -> Ints:
    wrong = (positions < 1) | (positions > 1e12) | (positions != np.rint(positions))
    if wrong.any():
        raise InputError(
            f"The table has the position {positions[wrong.argmax()]:g}. Give whole positions "
            "that count from 1, or a bedGraph, which counts from 0."
        )
    return positions.astype(np.int64) - 1


def _sequences(table: Table, record_count: int) -> Categories:
    for title, labels in table.labels.items():
        # Without a header, a first column of single letters is the sequence itself.
        if title.lower().lstrip("#") in _SEQUENCE_TITLES and (
            title != "column 1" or max(map(len, labels.names)) > 1
        ):
            return labels
    if record_count > 1:
        raise InputError(
            "The table does not say which record each position is in. Add a column titled 'record'."
        )
    return Categories(np.zeros(len(table.values), np.int32), ("",))
