"""Finds tandem arrays ahead of the general search, which would pair every unit with every other."""

from collections.abc import Generator

import numpy as np

from gms_core.arrays import Bools, Floats, Ints
from gms_core.matching.layout import Layout
from gms_core.matching.paths import Paths
from gms_core.matching.ragged import changes, pack, runs, unpack
from gms_core.matching.seeds import Seeds, next_hits
from gms_core.matching.segments import Segments, join_hits, promising

_STEPS_PER_OCTAVE = 4
_BREAK = 200
_LEAST_EXTENT = 40


def array_segments(seeds: Seeds, layout: Layout) -> Generator[float, None, Segments]:
    """The segments that pair each unit of an array of three or more with the next unit.

    Inside an array a word next recurs one period on, or after a mutation a few periods on.
    Segments of about one offset are grouped along the sequence, and where groups overlap, the
    best supported wins.
    """
    segments = join_hits(next_hits(seeds), seeds.span)
    segments = segments.select(segments.end - segments.start > seeds.span)
    record = layout.record(segments.start)
    segments = segments.select(
        (record == layout.record(segments.start + segments.diagonal))
        & (segments.diagonal <= layout.lengths[record] // 3)
    )
    segments = yield from promising(segments, layout)
    steps = np.rint(_STEPS_PER_OCTAVE * np.log2(segments.diagonal)).astype(np.int32)
    order = np.argsort(pack(steps, segments.start), kind="stable")
    offset, start, end = segments.select(order)
    reach = unpack(np.maximum.accumulate(pack(steps[order], end)))[1]
    opens = changes(steps[order]) | changes(layout.record(start))
    opens[1:] |= start[1:] - reach[:-1] > _BREAK + offset[1:] // 2
    first, counts = runs(opens)
    offset, low, high = offset[first], start[first], reach[first + counts - 1]
    merit = prefer_short(np.add.reduceat(end - start, first), offset)

    candidates = np.flatnonzero(high - low >= np.maximum(1.5 * offset, _LEAST_EXTENT))
    taken, wins = np.zeros(layout.half, bool), np.zeros(len(first), bool)
    for group in candidates[np.argsort(-merit[candidates], kind="stable")].tolist():
        stretch = taken[low[group] : high[group] + offset[group]]
        if 2 * np.count_nonzero(stretch) < len(stretch):
            stretch[:] = wins[group] = True
    return segments.select(np.sort(order[np.repeat(wins, counts)]))


def prefer_short(support: Ints, period: Ints) -> Floats:
    """Weigh support so that a multiple of a period wins only if it fits clearly better."""
    merit: Floats = support / period**0.2
    return merit


def periods(paths: Paths, layout: Layout) -> Ints:
    """The commonest offset of each path that reaches its own target, and 0 for any other path."""
    query_start, query_end, target_start, _ = paths.extents()
    tandem = (target_start <= query_end) & (target_start > query_start)
    tandem &= layout.record(query_start) == layout.record(target_start)
    arrays = paths.select(tandem)
    keys = pack(np.cumsum(changes(arrays.owner)), arrays.target - arrays.query)
    keys, which = np.unique(keys, return_inverse=True)
    owner, offset = unpack(keys)
    order = np.lexsort((-np.bincount(which, arrays.length), owner))
    found = np.zeros(len(tandem), np.int32)
    found[tandem] = offset[order][changes(owner[order])]
    return found


def later_units(paths: Paths, period: Ints, layout: Layout) -> Bools:
    """Mark the positions of the first half that lie in an array, past its first unit."""
    extents = paths.extents()
    marked = np.zeros(layout.half, bool)
    tandem = period > 0
    for start, end in zip(
        extents.target_start[tandem].tolist(), extents.target_end[tandem].tolist(), strict=True
    ):
        marked[start:end] = True
    for record in np.flatnonzero(layout.circular).tolist():
        turns = marked[layout.starts[record] :][: 2 * layout.lengths[record]].reshape(2, -1)
        turns[:] = turns.any(axis=0)
    return marked
