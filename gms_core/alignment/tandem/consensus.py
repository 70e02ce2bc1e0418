"""What the aligned symbols of an array say of its consensus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import changes, pack, ranges, runs, unpack
from gms_core.alignment.tandem.phases import Phases
from gms_core.arrays import Floats, Ints

# A column is dropped or added once this share of the units ask for it. It is under a half
# because errors near an indel spread its votes over neighbouring columns.
_INDEL_SHARE = 0.4
_LONGEST_INDEL = 12  # symbols; a longer one is a unit's own
_FEW_KINDS = 8  # of symbols, which are counted in a table; more are sorted
# Two motifs differ in at least this share of their columns. Closer ones are variants of one.
_DISTINCT = 0.1
# Another motif must mend so many mismatches for each column that it changes, and so many more.
_MENDED_PER_COLUMN, _MENDED = 3, 5


class Peak(NamedTuple):
    """The range of some values that has the greatest sum."""

    start: int
    end: int
    total: float


def best_range(values: Ints | Floats) -> Peak:
    totals = np.zeros(len(values) + 1, np.float64 if values.dtype.kind == "f" else np.int32)
    np.add.accumulate(values, dtype=totals.dtype, out=totals[1:])
    end = int((totals - np.minimum.accumulate(totals)).argmax())
    start = end - int(totals[end::-1].argmin())
    return Peak(start, end, float(totals[end] - totals[start]))


def revise(patterns: Sequence[Ints], phases: Phases, voters: Ints) -> list[Ints]:
    """Each consensus as the symbols at the positions `voters` would have it."""
    periods = np.array([len(pattern) for pattern in patterns], np.int32)
    old, ends = np.concatenate(patterns), np.cumsum(periods, dtype=np.int32)
    period, first = periods.repeat(periods), (ends - periods).repeat(periods)

    def moved(cell: Ints, by: Ints) -> Ints:
        return first[cell] + (cell - first[cell] + by) % period[cell]

    jump = phases.jump[voters]
    back = voters[(jump < 0) & (jump >= -_LONGEST_INDEL)]
    on = voters[(jump > 0) & (jump <= _LONGEST_INDEL)]
    is_extra = np.zeros(len(phases.cell) + _LONGEST_INDEL, bool)
    is_extra[ranges(back, -phases.jump[back])] = True
    placed = voters[~is_extra[voters]]
    new, visits = commonest(phases.cell[placed], phases.symbols[placed], old)

    skipped = moved(
        phases.cell[on].repeat(phases.jump[on]), ranges(-phases.jump[on], phases.jump[on])
    )
    skips = np.bincount(skipped, minlength=len(old))
    needed = np.maximum(_INDEL_SHARE * (visits + skips), 1)
    # Of the insertions before one column, that of median length is taken.
    before = moved(phases.cell[back], -phases.jump[back])
    order = np.argsort(pack(before, -phases.jump[back]), kind="stable")
    opens, counts = runs(changes(before[order]))
    typical = order[(opens + (counts - 1) // 2)[counts > needed[before[order[opens]]]]]
    added = -phases.jump[back[typical]]
    at, extra = before[typical].repeat(added), ranges(back[typical], added)
    kept = np.insert((skips <= needed) | (period == 1), at, True)
    revised = np.insert(new, at, phases.symbols.take(extra, mode="clip"))[kept]
    edges = [0, *np.cumsum(kept)[ends - 1 + at.searchsorted(ends)].tolist()]
    return [
        revised[low:high] if high > low else pattern
        for low, high, pattern in zip(edges, edges[1:], patterns, strict=False)
    ]


def commonest(cell: Ints, symbol: Ints, old: Ints) -> tuple[Ints, Ints]:
    """The commonest known symbol in each cell, with ties to the `old` one, and the cell's count."""
    if (kinds := int(max(symbol.max(initial=0), old.max())) + 2) <= _FEW_KINDS:
        tally = 2 * np.bincount(cell * kinds + symbol + 1, minlength=len(old) * kinds).reshape(
            -1, kinds
        )
        visits = tally.sum(axis=1) // 2
        tally[:, 0] = 0
        tally[np.arange(len(old)), old + 1] += 1
        return (tally.argmax(axis=1) - 1).astype(old.dtype), visits
    keys = np.sort(pack(cell, symbol)[symbol >= 0])
    first, counts = runs(changes(keys))
    where, what = unpack(keys[first])
    opens, new = np.flatnonzero(changes(where)), old.copy()
    if len(opens):
        votes = pack(2 * counts + (what == old[where]), what)
        new[where[opens]] = unpack(np.maximum.reduceat(votes, opens))[1]
    return new, np.bincount(cell, minlength=len(old))


def other_motif(symbols: Ints, column: Ints, pattern: Ints) -> tuple[Peak, Ints] | None:
    """A range of an array that repeats a different motif, with that motif."""
    wrong = symbols != pattern[column]
    if np.count_nonzero(wrong) < _MENDED + _MENDED_PER_COLUMN:
        return None
    start, end, _ = best_range(wrong - (wrong.mean() + _DISTINCT / 3))
    motif, _ = commonest(column[start:end], symbols[start:end], pattern)
    changed = np.count_nonzero(motif != pattern)
    if changed < _DISTINCT * len(pattern):
        return None
    peak = best_range(wrong.view(np.int8) - (symbols != motif[column]))
    return (peak, motif) if peak.total >= _MENDED + _MENDED_PER_COLUMN * changed else None
