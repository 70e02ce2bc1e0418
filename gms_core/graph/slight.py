"""Slight matches, seen from the graph that the strong ones have made."""

import math
from collections.abc import Sequence

import numpy as np

from gms_core.alignment.match import Match
from gms_core.arrays import Bools, Ints
from gms_core.graph.blocks import blocks_of
from gms_core.graph.gluing import Gluing

_NEAR = 2  # steps; places this close in the graph are drawn together already


def middles(matches: Sequence[Match]) -> tuple[Ints, Ints]:
    """(2, M) records and positions: the middle of each query, and of each target."""
    places = np.array([(match.query, match.target) for match in matches], np.int32)
    record, start, end = places.reshape(-1, 2, 3).T
    return record, (start + end - 1) // 2


def middle_places(matches: Sequence[Match], gluing: Gluing) -> Ints:
    record, position = middles(matches)
    return gluing.axis.place(record, position % gluing.axis.lengths[record])


def lie_together(matches: Sequence[Match], gluing: Gluing, step: float) -> Bools:
    """Whether the two places of each match are side by side without its help."""
    one, other = gluing.roots(middle_places(matches, gluing).ravel())[0].reshape(2, -1)
    together: Bools = np.abs(one - other) <= _NEAR * step
    return together


def is_overruled(match: Match, gluing: Gluing, step: float) -> bool:
    """Whether stronger matches took its places, so that they lie apart all along it."""
    pieces = blocks_of([match], np.zeros(1), gluing.axis).split(math.ceil(step))
    one, other = gluing.roots(pieces.start)[0], gluing.roots(pieces.partner)[0]
    return bool((np.abs(one - other) > _NEAR * step).all())


def close_bubbles(matches: Sequence[Match], gluing: Gluing, step: float) -> Bools:
    """Whether each match pairs most of a record's own stretch with what runs beside that.

    Such a match bends nothing. Without it, the two would be drawn as if they differed.
    """
    axis, (earlier, later) = gluing.axis, np.sort(middle_places(matches, gluing), axis=0)
    starts, ends = gluing.root_ranges()
    own = (starts.searchsorted(later, "right") - 1).clip(0)
    start, end = starts[own], ends[own]
    is_most = (later < end) & (2 * np.array([match.length for match in matches]) >= end - start)
    partner, is_beside = gluing.roots(earlier)[0], np.zeros(len(matches), bool)
    for flank in (start - 1).clip(0), end.clip(max=axis.size - 1):
        is_near = np.abs(gluing.roots(flank)[0] - partner) <= end - start + _NEAR * step
        is_beside |= is_near & (axis.record(flank) == axis.record(later))
    closes: Bools = is_most & is_beside & (axis.record(earlier) != axis.record(later))
    return closes
