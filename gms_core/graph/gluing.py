"""Glues each place onto one earlier place that it matches, and so on down to a root.

Places with the same root are one place of the graph. Since a place follows only its strongest
match, alignments that disagree by a few symbols cannot smear a stretch into a point.
"""

from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import ranges
from gms_core.arrays import Ints
from gms_core.graph.axis import Axis
from gms_core.graph.blocks import Blocks

_CLOSING_PIECES = 200_000  # the most into which all blocks are cut to test them again
_SHORTEST_PIECE = 4
_MOST_ROUNDS = 12  # each at least halves the roots that are still apart


class _Parents(NamedTuple):
    """From `edges[i]` up to the next, place p has the parent `shift[i] + way[i] · p`."""

    edges: Ints
    shift: Ints
    way: Ints

    @property
    def is_root(self) -> Ints:
        return np.asarray((self.shift == 0) & (self.way == 1))


class Gluing:
    def __init__(self, blocks: Blocks, axis: Axis) -> None:
        self.axis = axis
        self._glued: list[Blocks] = []
        self.add(blocks)
        if len(axis.lengths) > 2:
            self._close(self._glued[0])

    def add(self, blocks: Blocks) -> None:
        self._glued.append(blocks.later_first())
        together = Blocks(*map(np.concatenate, zip(*self._glued, strict=True)))
        self._parents = _paint(together, self.axis)

    def roots(self, places: Ints) -> tuple[Ints, Ints]:
        """The root of each place, and 1 or -1 as the axis runs the same way there or not."""
        edges, shift, way = self._parents
        roots, ways = places.astype(np.int32), np.ones(len(places), np.int8)
        moving = np.arange(len(places))
        while len(moving):
            here = roots[moving]
            row = edges.searchsorted(here, "right") - 1
            parents = shift[row] + way[row] * here
            goes_on = parents < here
            moving = moving[goes_on]
            roots[moving] = parents[goes_on]
            ways[moving] *= way[row[goes_on]]
        return roots, ways

    def root_ranges(self) -> tuple[Ints, Ints]:
        """The starts and ends of the stretches that are glued onto nothing, each in one record."""
        edges, is_root = self._parents.edges, self._parents.is_root
        joined = is_root[1:] & is_root[:-1] & ~np.isin(edges[1:], self.axis.starts)
        ends = np.append(edges[1:], [self.axis.size])
        return edges[is_root & np.append(True, ~joined)], ends[is_root & np.append(~joined, True)]

    def _close(self, blocks: Blocks) -> None:
        """Glue two records that match a third but not each other, as distant relatives may not."""
        record = self.axis.record
        between = blocks.select(record(blocks.start) != record(blocks.partner))
        longest = max(int(between.length.sum(dtype=np.int64)) // _CLOSING_PIECES, _SHORTEST_PIECE)
        pieces = between.split(longest)
        for _ in range(_MOST_ROUNDS):
            half = pieces.length // 2
            one, one_way = self.roots(pieces.start + half)
            other, other_way = self.roots(pieces.partner + pieces.way * half)
            apart = record(one) != record(other)
            if not apart.any():
                return
            way, pieces = (one_way * other_way * pieces.way)[apart], pieces.select(apart)
            # They rank below all that is glued already, so that they take only roots.
            strength = pieces.strength - len(self._glued) * 2 * blocks.strength.max()
            again = Blocks(one[apart], np.ones_like(half[apart]), other[apart], way, strength)
            self.add(_widened(again, pieces.length, self.axis))


def _widened(pairs: Blocks, length: Ints, axis: Axis) -> Blocks:
    """Single pairs as blocks of about `length` around them, within their records."""
    back = on = length // 2
    for place, way in (pairs.start, 1), (pairs.partner, pairs.way):
        record = axis.record(place)
        before = place - axis.starts[record]
        after = axis.lengths[record] - 1 - before
        back = np.minimum(back, np.where(way > 0, before, after))
        on = np.minimum(on, np.where(way > 0, after, before))
    start, partner = pairs.start - back, pairs.partner - pairs.way * back
    return pairs._replace(start=start, length=back + on + 1, partner=partner)


def _paint(blocks: Blocks, axis: Axis) -> _Parents:
    """Give each stretch the parent of the strongest block that covers it."""
    blocks = blocks.select(np.lexsort((-blocks.partner, blocks.length, blocks.strength)))
    start, end = blocks.start, blocks.start + blocks.length
    edges = np.unique(np.concatenate([axis.starts, start, end[end < axis.size]]))
    low, high = edges.searchsorted(start), edges.searchsorted(end)
    strongest = np.full(len(edges), -1)
    np.maximum.at(strongest, ranges(low, high - low), np.arange(len(low)).repeat(high - low))
    # Row -1 leaves a place where it is.
    shift, way = np.append(blocks.partner - blocks.way * start, [0]), np.append(blocks.way, [1])
    return _Parents(edges, shift[strongest].astype(np.int32), way[strongest].astype(np.int8))
