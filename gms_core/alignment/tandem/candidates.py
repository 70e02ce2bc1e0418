"""Where an array may lie, and at what offset.

Inside an array a word next recurs one period on, or after a mutation a few periods on. Segments
of about one offset are grouped along the sequence, and the best groups of a region are tried.
"""

from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import changes, pack, runs, unpack
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.seeds import Seeds, next_hits
from gms_core.alignment.segments import Segments, join_hits
from gms_core.alignment.tandem.array import like_periods
from gms_core.alignment.tandem.overlaps import find_overlaps
from gms_core.arrays import Ints

_STEPS_PER_OCTAVE = 4  # offsets within about a fifth of each other are one group, despite indels
_LONE_OFFSET = 1_000  # at a longer offset, a hit with no other beside it is taken for chance
_FINER = 4  # past that offset the steps are so much finer, as indels blur it less in proportion
# The periods that the segments of three units span, and those of two, less mutated ends. Two long
# units are left to the general search, which aligns a single pair more exactly.
_THREE_UNITS, _TWO_UNITS, _LONG_UNIT = 1.5, 0.4, 500
_LEAST_COVER = 0.3  # a group's segments are together at least this share of a unit
# The longest stretch of one group that may hold no segment: so many symbols plus so many periods.
_GAP_SYMBOLS, _GAP_PERIODS = 200, 4
_LEAST_BITS = -6  # chance may give some dozens of such groups, which their periods then rule out
_TRIED = 2  # groups at one place, the least likely by chance first
_NESTED = 8  # a group whose offset is so many times shorter is no rival, but a part of the unit


class Candidates(NamedTuple):
    """Ranges of records that recur `offset` symbols on, most surely from `focus`."""

    record: Ints
    start: Ints
    end: Ints
    offset: Ints
    focus: Ints


def recurrences(seeds: Seeds, space: SearchSpace) -> Segments:
    """The stretches whose words next recur in the same record, within a third of its length."""
    segments = join_hits(next_hits(seeds), seeds.span)
    is_lone = segments.end - segments.start == seeds.span
    segments = segments.select(~is_lone | (segments.diagonal <= _LONE_OFFSET))
    record = space.record(segments.start)
    return segments.select(
        (record == space.record(segments.start + segments.diagonal))
        & (segments.diagonal <= space.lengths[record] // 3)
    )


def choose_candidates(
    segments: Segments, seeds: Seeds, space: SearchSpace, density: float
) -> Candidates:
    """The groups of that `density` which chance would hardly give, and few better ones cover."""
    if not len(segments.start):
        return Candidates(*np.zeros((5, 0), np.int32))
    octaves = np.log2(segments.diagonal)
    octaves += (_FINER - 1) * (octaves - np.log2(_LONE_OFFSET)).clip(0)
    steps = np.rint(_STEPS_PER_OCTAVE * octaves).astype(np.int32)
    order = np.argsort(pack(steps, segments.start), kind="stable")
    (offset, start, end), steps = segments.select(order), steps[order]
    reach, record = unpack(np.maximum.accumulate(pack(steps, end)))[1], space.record(start)
    opens = changes(steps) | changes(record)
    opens[1:] |= start[1:] - reach[:-1] > _GAP_SYMBOLS + _GAP_PERIODS * offset[1:]
    first, counts = runs(opens)
    support = np.add.reduceat(end - start, first)
    low, high = start[first], reach[first + counts - 1]
    longest = unpack(np.maximum.reduceat(pack(end - start, np.arange(len(end))), first))[1]
    period = offset[longest]

    # The first segment could have been anywhere, and each later one anywhere near the last.
    scoring = space.scoring
    per_symbol = scoring.bits * float(scoring.frequencies @ scoring.rewards[:-1])
    matched = counts * seeds.weight + (support - counts * seeds.span) * seeds.weight / seeds.span
    places = (high - low) / counts * np.maximum(period / _STEPS_PER_OCTAVE, 1)
    bits = (
        matched * per_symbol - np.log2(space.total * 1.0 * period) - (counts - 1) * np.log2(places)
    )
    kept = np.flatnonzero(
        (bits >= _LEAST_BITS)
        & (high - low >= np.where(period < _LONG_UNIT, _TWO_UNITS, _THREE_UNITS) * period)
        & (support >= np.maximum(density * (high - low), _LEAST_COVER * period))
    )
    kept = kept[np.argsort(-bits[kept], kind="stable")]
    record = record[first[kept]]
    origin = space.starts[record]
    low, high, focus = (at[kept] - origin for at in (low, high + period, start[longest]))
    return _least_covered(Candidates(record, low, high, period[kept], focus), space)


def _least_covered(ranked: Candidates, space: SearchSpace) -> Candidates:
    record, start, end, offset, _ = ranked
    overlaps, covers = find_overlaps(record, start, end, space), np.zeros(len(record))
    chosen = []
    for number in range(len(record)):
        if covers[number] < _TRIED - 0.5:
            chosen.append(number)
            rows = overlaps.rows(number)
            other = overlaps.other[rows]
            # Any mutation makes words skip a unit, so twice a chosen offset leaves room for more.
            if (
                covers[number]
                and like_periods(2 * offset[other[other < number]], offset[number]).any()
            ):
                continue
            is_rival = _NESTED * offset[other] > offset[number]
            covers[other] += is_rival * overlaps.shared[rows] / (end[other] - start[other])
    return Candidates(*(column[chosen] for column in ranked))
