"""An array as the search holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tandem.units import next_unit_pairs
from gms_core.arrays import Bools, Ints
from gms_core.options.settings import MAX_EVALUE

_LIKE = 0.03  # periods that differ by this share are one, blurred by indels


@dataclass(frozen=True, eq=False)
class Array:
    """The `symbols` of a record from `start` on, aligned to endless repeats of a `consensus`.

    Their `columns` count on from one unit to the next. A symbol that does not pass the columns
    before it is inserted. `score` is that of all symbols, less one perfect unit.
    """

    record: int
    start: int
    symbols: Ints
    columns: Ints
    consensus: Ints
    score: float

    @property
    def end(self) -> int:
        return self.start + len(self.symbols)

    @property
    def period(self) -> int:
        return len(self.consensus)

    @cached_property
    def placed(self) -> Bools:
        """Whether each symbol has a column of its own."""
        return np.append(True, self.columns[1:] > np.maximum.accumulate(self.columns)[:-1])

    @cached_property
    def agrees(self) -> Bools:
        """Whether each symbol, but for the last unit's, recurs in its column of the next unit."""
        at = np.flatnonzero(self.placed)
        query, target = next_unit_pairs(at, self.columns[at] - self.columns[0], self.period)
        agrees = np.zeros(int(query.max(initial=0)) + 1, bool)
        agrees[query] = self.symbols[query] == self.symbols[target]
        return agrees


def least_score(period: int, space: SearchSpace, evalue: float | None = None) -> float:
    """The score at which an array of this period is significant."""
    pairs = float(space.tandem_pairs(period))
    return space.scoring.least_score(pairs, evalue or space.scoring.max_evalue)


def beyond_doubt(arrays: Sequence[Array], space: SearchSpace) -> list[Array]:
    """Those that are significant by default. A raised E-value must not let chance hide matches."""
    return [
        array for array in arrays if array.score >= least_score(array.period, space, MAX_EVALUE)
    ]


def like_periods(one: Ints | int, other: Ints | int) -> Bools:
    like: Bools = np.abs(one - other) <= _LIKE * other
    return like


def mark(
    arrays: Sequence[Array], space: SearchSpace, *, head: int, tail: int, span: int = 0
) -> Bools:
    """The positions in arrays, less `head` units at the start and `tail` units at the end.

    The tail is longer by `span`, so that a word which begins in it can lie wholly in the array.
    """
    marked = np.zeros(space.half, bool)
    for array in arrays:
        origin = space.starts[array.record]
        start, end = array.start + head * array.period, array.end - tail * array.period - span
        marked[origin + start : origin + max(end, start)] = True
    for record in np.flatnonzero(space.circular).tolist():
        turns = marked[space.starts[record] :][: 2 * space.lengths[record]].reshape(2, -1)
        turns[:] = turns.any(axis=0)
    return marked
