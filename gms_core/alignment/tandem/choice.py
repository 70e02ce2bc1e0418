"""Decides between arrays that overlap: which period is true, and which is a higher order."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tandem.array import Array, least_score
from gms_core.alignment.tandem.overlaps import find_overlaps
from gms_core.arrays import Bools, Ints

_LOWER = 0.6  # an order lower than another has at most this share of its period
_OTHER = 0.1  # the share by which a second period at one place must differ
_INTRUDING = 4  # units; adjoining arrays may share fewer by chance
_CLOSER = 0.7  # the units of a higher order differ at most this share as much as the lower one's
_INHERITED = 0.85  # a repeat in a unit is not new if the unit before is this share as like it
_SURE_BITS = 5  # and chance would give so few differences in one array of 2^this


class _Table:
    """Arrays as columns, with which of them overlap."""

    def __init__(self, arrays: Sequence[Array], space: SearchSpace) -> None:
        rows = [(a.record, a.start, a.end, a.period, a.score) for a in arrays]
        self.record, self.start, end, self.period, self.score = (
            np.array(rows, np.int64).reshape(-1, 5).T
        )
        self.length = end - self.start
        self.edges, self.other, self.shared = find_overlaps(self.record, self.start, end, space)
        self.one = np.arange(len(arrays)).repeat(np.diff(self.edges))
        periods, which = np.unique(self.period, return_inverse=True)
        self._least = np.array([least_score(period, space) for period in periods.tolist()])[which]

    def is_lower(self, one: Ints, other: Ints) -> Bools:
        """Whether `one` has a shorter period, and is significant within one unit of `other`."""
        within = self.score[one] * np.minimum(self.period[other] / self.length[one], 1)
        lower: Bools = self.period[one] <= _LOWER * self.period[other]
        return lower & (within >= self._least[one])

    def covered(self, pairs: Bools, kept: Bools, order: Ints) -> Iterator[tuple[int, Ints]]:
        """In `order`, each array that its `kept` partners in `pairs` mostly cover, and those."""
        most = np.bincount(self.one, self.shared * pairs, len(kept))
        for number in order[(kept & (2 * most > self.length))[order]].tolist():
            rows = slice(self.edges[number], self.edges[number + 1])
            counted = pairs[rows] & kept[self.other[rows]]
            if 2 * self.shared[rows][counted].sum() > self.length[number]:
                yield number, self.other[rows][counted]


def choose_arrays(
    arrays: Sequence[Array], space: SearchSpace, *, are_whole: bool = True
) -> list[Array]:
    """The arrays that no other explains as well. Unless they `are_whole`, some are samples.

    A higher order stays beside a lower one if its units are clearly more alike. Of other arrays at
    one place the best stays, and any of another period whose units are clearly more alike.
    """
    if len(arrays) < 2:
        return list(arrays)
    table, kept = _Table(arrays, space), np.ones(len(arrays), bool)
    one, other, period = table.one, table.other, table.period
    below, above = table.is_lower(other, one), table.is_lower(one, other)
    for number, lower in table.covered(below, kept, np.argsort(period, kind="stable")):
        kept[number] = _is_closer(arrays[number], [arrays[n] for n in lower], space)
    order = np.argsort(-table.score, kind="stable")
    rank = np.argsort(order)
    for number, better in table.covered((rank[other] < rank[one]) & ~below & ~above, kept, order):
        is_new = (np.abs(period[better] - period[number]) > _OTHER * period[number]).all()
        kept[number] = is_new and _is_closer(arrays[number], [arrays[n] for n in better], space)
    if are_whole:  # what each unit holds is listed for the first unit only
        ahead = (table.start[one] - table.start[other]) % space.lengths[table.record[one]]
        is_later = (ahead >= period[other]) & (ahead < table.length[other])
        is_part = (table.length[one] < period[other]) & (2 * table.shared > table.length[one])
        is_part &= table.length[other] >= 3 * period[other]  # two units may well differ in it
        for row in np.flatnonzero(is_later & is_part & kept[one] & kept[other]).tolist():
            own = arrays[one[row]].agrees
            before = arrays[other[row]].agrees[ahead[row] - period[other[row]] :]
            before = before[: table.length[one[row]]]
            kept[one[row]] &= before.sum() < _INHERITED * own.mean() * len(before)
    return [array for array, is_kept in zip(arrays, kept, strict=True) if is_kept]


def lower_density(arrays: Sequence[Array], space: SearchSpace) -> list[float]:
    """For each array, the best score for each symbol of a lower order that mostly covers it."""
    table, best = _Table(arrays, space), np.zeros(len(arrays))
    pairs = table.is_lower(table.other, table.one) & (2 * table.shared > table.length[table.one])
    np.maximum.at(best, table.one[pairs], (table.score / table.length)[table.other[pairs]])
    densities: list[float] = best.tolist()
    return densities


def intruders(arrays: Sequence[Array], space: SearchSpace) -> dict[Array, Array]:
    """For each array that runs on for some units into a rival that fits better there: that one."""
    table = _Table(arrays, space)
    one, other, density = table.one, table.other, table.score / table.length
    pairs = ~table.is_lower(other, one) & ~table.is_lower(one, other)
    pairs &= table.shared >= _INTRUDING * np.maximum(table.period[one], table.period[other])
    pairs &= density[one] < _CLOSER * density[other]
    return {arrays[a]: arrays[b] for a, b in zip(one[pairs], other[pairs], strict=True)}


def _is_closer(array: Array, lower: Sequence[Array], space: SearchSpace) -> bool:
    """Whether neighbouring units of `array` are clearly more alike than those of `lower` there."""
    size, own = int(space.lengths[array.record]), array.agrees
    best = np.zeros(len(own), np.float32)
    for other in lower:
        for turn in (-size, 0, size) if space.circular[array.record] else (0,):
            offset = other.start + turn - array.start
            agrees = other.agrees[max(-offset, 0) : max(len(own) - offset, 0)]
            if len(agrees):
                part = best[max(offset, 0) :][: len(agrees)]
                np.maximum(part, agrees.mean(), out=part)
    if not (covered := best > 0).any():
        return True
    before, now = float((1 - best[covered]).sum()), int((~own[covered]).sum())
    if now >= _CLOSER * before:
        return False
    # The log-odds of so few differences, against the chance that one of many places has as few.
    total = int(covered.sum())
    bits = now * math.log2(max(now, 1) / before)
    bits += (total - now) * math.log2((total - now) / (total - before))
    return bits > _SURE_BITS + math.log2(max(len(other.symbols) for other in lower))
