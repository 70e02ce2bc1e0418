"""Lays a run of N beside what a relative has in its place.

Unread letters match nothing, so each dropout of an assembly would open a bubble, as if the
records differed there.
"""

import re
from collections.abc import Sequence

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.graph.axis import Axis
from gms_core.graph.blocks import Blocks
from gms_core.graph.gluing import Gluing
from gms_core.sequence.record import Record

_SHORTEST = 10  # symbols of a run
_UNREAD = {"dna": "N", "rna": "N", "protein": "X"}
_LENGTH_SLACK = 0.2  # by which a run may differ from the stretch that it stands for
_MOST_ROUNDS = 8  # where runs of several records overlap, each round closes one more


class UnknownRuns:
    """Where the runs lie on an axis."""

    def __init__(self, records: Sequence[Record], axis: Axis) -> None:
        found = [
            (number, run.start(), run.end() - 1)
            for number, record in enumerate(records)
            if (letter := _UNREAD.get(record.alphabet))
            for run in re.finditer(f"{letter * _SHORTEST}+", record.sequence)
        ]
        record, first, last = np.array(found, np.int32).reshape(-1, 3).T
        ends = np.sort([axis.place(record, first), axis.place(record, last)], axis=0)
        self._starts, self._ends = np.sort(ends[0]), np.sort(ends[1]) + 1

    def bridge(self, gluing: Gluing) -> bool:
        """Glue the two arms of each bubble that a run opened, and say if there was any."""
        for done in range(_MOST_ROUNDS if len(self._starts) else 0):
            arms = _arms(gluing)
            lowest = np.where(arms.way > 0, arms.partner, arms.partner - arms.length + 1)
            unknown = self._within(arms.start, arms.length) + self._within(lowest, arms.length)
            arms = arms.select(2 * unknown >= arms.length)
            if not len(arms.start):
                return done > 0
            gluing.add(arms)
        return len(self._starts) > 0

    def _within(self, start: Ints, length: Ints) -> Floats:
        edges = np.stack([self._starts, self._ends], axis=1).ravel()
        before = np.cumsum(self._ends - self._starts).repeat(2)
        before = np.append([0], before[:-1])
        return np.asarray(
            np.interp(start + length, edges, before) - np.interp(start, edges, before)
        )


def _arms(gluing: Gluing) -> Blocks:
    """Each stretch that is a record's own, paired with as long a one of a relative in its place."""
    axis, (start, end) = gluing.axis, gluing.root_ranges()
    start, end = start[end - start >= _SHORTEST], end[end - start >= _SHORTEST]
    record, length = axis.record(start), end - start
    has_left, has_right = start > axis.starts[record], end < (axis.starts + axis.lengths)[record]
    left, left_way = gluing.roots(start - has_left)
    right, right_way = gluing.roots(end - ~has_right)
    flank, way = np.where(has_left, left, right), np.where(has_left, left_way, right_way)
    relative = axis.record(flank)
    low, high = axis.starts[relative], (axis.starts + axis.lengths)[relative] - 1
    # At a record's end there is one flank, and the relative may end sooner.
    room = np.where((way > 0) == has_left, high - flank, flank - low)
    is_between = has_left & has_right
    room = np.where(is_between, way * (right - left) - 1, room)
    fits = (np.abs(room - length) <= _LENGTH_SLACK * length) & (left_way == right_way)
    fits &= axis.record(right) == relative
    length = np.minimum(length, room)
    start, partner = np.where(has_left, (start, flank + way), (end - length, flank - way * length))
    # They rank below every match, so that they take only what is glued onto nothing.
    arms = Blocks(start, length, partner, way, np.full(len(start), -np.inf))
    return arms.select((relative != record) & (length >= _SHORTEST) & (fits | ~is_between))
