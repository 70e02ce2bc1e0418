"""Lets the inner units of arrays seed matches with other places, but not with each other.

Two arrays meet through their first and last units alone, which leads into the longest alignment
on either strand. A place outside any array meets every unit.
"""

from collections.abc import Sequence

import numpy as np

from gms_core.alignment.match import Limits
from gms_core.alignment.ragged import changes, pack, ranges, runs, unpack
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.seeds import Seeds
from gms_core.alignment.segments import Segments, join_hits, promising
from gms_core.alignment.tandem.array import Array, mark
from gms_core.alignment.thinning import seed_segments
from gms_core.arrays import Bools, Ints
from gms_core.stepping import Work, portion

_HIT_BUDGET, _SEGMENT_BUDGET = 500_000, 4_000  # between inner units and other places
_NEAR = 48  # symbols; so close to an array, a segment may be the rest of its end unit
_ONLY_ENDS = "Some long tandem arrays are matched with other places only by their end units."


def segments_around(
    arrays: Sequence[Array], seeds: Seeds, space: SearchSpace, limits: Limits, focus: Bools | None
) -> Work[tuple[Segments, str]]:
    """The segments for the general search to extend, and a note on any left out."""
    masked = mark(arrays, space, head=1, tail=1, span=seeds.span)
    outer = seeds.select(~masked.take(seeds.positions)) if arrays else seeds
    segments, note = yield from portion(seed_segments(outer, masked, space, limits, focus), 0, 0.9)
    more, other_note = yield from portion(_inner(seeds, arrays, masked, space, focus), 0.9, 1)
    return _merge(_between(segments, arrays, space), more), f"{note} {other_note}".strip()


def _inner(
    seeds: Seeds, arrays: Sequence[Array], masked: Bools, space: SearchSpace, focus: Bools | None
) -> Work[tuple[Segments, str]]:
    """The segments between `masked` units and places in no array, and a note on any left out."""
    # One unit that is no longer than a word is no evidence of a copy.
    long = [array for array in arrays if array.period > seeds.span]
    if not long:
        return Segments(*np.zeros((3, 0), np.int32)), ""
    inner = np.flatnonzero((masked & mark(long, space, head=0, tail=0)).take(seeds.positions))
    outer = np.flatnonzero(~mark(arrays, space, head=0, tail=0).take(seeds.positions))
    words, wanted = seeds.words[outer], seeds.words[inner]
    first = words.searchsorted(wanted)
    counts = words.searchsorted(wanted, "right") - first
    inner, first, counts = inner[counts > 0], first[counts > 0], counts[counts > 0]
    if focus is not None:
        is_met = np.append([0], np.cumsum(focus[seeds.positions[outer]]))
        counts *= focus[seeds.positions[inner]] | (is_met[first + counts] > is_met[first])
    starts = np.sort([space.starts[array.record] + array.start for array in long])
    fits = _cheapest(starts.searchsorted(seeds.positions[inner], "right"), counts, _HIT_BUDGET)
    one, other = inner.repeat(counts * fits), outer[ranges(first, counts * fits)]
    hits = seeds.hits(np.minimum(one, other), np.maximum(one, other), space)
    segments = _between(join_hits(hits, seeds.span), arrays, space)
    segments = yield from promising(segments, space)
    middle = (segments.start + segments.end) // 2
    unit = np.where(masked[middle], middle, space.forward(middle + segments.diagonal))
    kept = _cheapest(starts.searchsorted(unit, "right"), np.ones_like(unit), _SEGMENT_BUDGET)
    return segments.select(kept), "" if fits.all() and kept.all() else _ONLY_ENDS


def _cheapest(owner: Ints, costs: Ints, budget: int) -> Bools:
    """Mark the rows of the owners whose costs, from the lowest up, are within `budget`."""
    totals = np.bincount(owner, costs)
    order = np.argsort(totals, kind="stable")
    affordable = np.zeros(len(totals), bool)
    affordable[order] = np.cumsum(totals[order]) <= budget
    return affordable.take(owner)


def _between(segments: Segments, arrays: Sequence[Array], space: SearchSpace) -> Segments:
    """Without the segments that pair one array's units, which would only align it again."""
    if not arrays:
        return segments
    rows = sorted((space.starts[a.record] + a.start, len(a.symbols), a.period) for a in arrays)
    start, length, period = np.array(rows, np.int32).T
    end, widest = unpack(np.maximum.accumulate(pack(start + length, np.arange(len(rows)))))
    low = (segments.start + segments.end) // 2
    high = space.forward(low + segments.diagonal)
    last = start.searchsorted(low + _NEAR, "right") - 1
    is_inside = (last >= 0) & (high < end[last] + _NEAR)
    return segments.select(~is_inside | (high < (start + period)[widest[last]]))


def _merge(one: Segments, other: Segments) -> Segments:
    """Both sets as one, with those fused that overlap on a diagonal."""
    if not len(other.start):
        return one
    diagonal, start, end = map(np.concatenate, zip(one, other, strict=True))
    order = np.argsort(pack(diagonal, start))
    diagonal, start, end = diagonal[order], start[order], end[order]
    reach = unpack(np.maximum.accumulate(pack(diagonal, end)))[1]
    opens = changes(diagonal)
    opens[1:] |= start[1:] > reach[:-1]
    first, counts = runs(opens)
    return Segments(diagonal[first], start[first], reach[first + counts - 1])
