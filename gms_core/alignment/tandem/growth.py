"""Follows arrays outwards from their samples, as far as each consensus holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gms_core.alignment.ragged import batches
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tandem.array import Array, like_periods
from gms_core.alignment.tandem.choice import choose_arrays, lower_density
from gms_core.alignment.tandem.learning import Trial, around
from gms_core.alignment.tandem.overlaps import find_overlaps
from gms_core.alignment.tandem.phases import BATCH, align_phases
from gms_core.alignment.tandem.stretches import Range, Stretch, arrays_in, read, split_phases
from gms_core.stepping import Work

_CLEAR = 32  # symbols past an array, and as many as a unit has up to ten times that, must be seen
_LEAST_STEP = 256  # symbols; a window grows by these and by an eighth of its length


@dataclass(slots=True, eq=False)
class _Growing:
    trial: Trial
    stretch: Stretch
    arrays: list[Array]
    toll: float = 0  # what a lower order scores for each symbol, and this one must exceed

    def wanted(self) -> list[Range]:
        """What must be aligned on either side, where an array comes close to the window's edge."""
        (low, high), period = (self.stretch.start, self.stretch.end), len(self.trial.consensus)
        if not self.arrays:
            return []
        reached = min(a.start for a in self.arrays), max(a.end for a in self.arrays)
        needed = around(reached, _CLEAR + min(period, 10 * _CLEAR), self.trial.bounds)
        wider = around((low, high), period + _LEAST_STEP + (high - low) // 8, self.trial.bounds)
        if not self.toll:  # the words have shown how far it probably goes
            likely = around(self.trial.extent, _LEAST_STEP, self.trial.bounds)
            wider = min(likely[0], wider[0]), max(likely[1], wider[1])
        return [(wider[0], low)] * (needed[0] < low) + [(high, wider[1])] * (needed[1] > high)


def grow(
    learnt: Sequence[tuple[Trial, Stretch]], known: Sequence[Array], space: SearchSpace
) -> Work[list[Array]]:
    """The whole arrays of the samples `learnt`, but for those that others explain as well.

    Where several periods meet, the shortest goes first. A longer one then grows only if it is
    better in its sample, and only as far as it stays so.
    """
    waiting = [_Growing(trial, stretch, arrays_in(stretch, 0, space)) for trial, stretch in learnt]
    _outdo(waiting, known, space)
    found: list[Array] = []
    turn = 0
    while True:
        found += [array for one in waiting if not one.wanted() for array in one.arrays]
        if not (waiting := [one for one in waiting if one.wanted()]):
            return found
        samples = [array for one in waiting for array in one.arrays]
        chosen = choose_arrays([*known, *found, *samples], space, are_whole=False)
        tolls = dict(zip(chosen, lower_density(chosen, space), strict=True))
        waiting = [one for one in waiting if any(array in tolls for array in one.arrays)]
        for one in waiting:
            one.toll = min(tolls[array] for array in one.arrays if array in tolls)
        going, waiting = _first(waiting, space)
        _stop_at(going, [*known, *found])
        while sides := [(one, side) for one in going for side in one.wanted()]:
            pieces = [(one, piece) for one, side in sides for piece in _outwards(side, one.stretch)]
            for batch in batches(np.array([high - low for _, (low, high) in pieces]), BATCH):
                _extend(pieces[batch], space)
                yield 1 - 0.8 ** (turn + batch.stop / len(pieces)), None
            turn += 1
            for one in {one for one, _ in sides}:
                one.arrays = arrays_in(one.stretch, one.toll, space)
            going = _distinct(going, space)
        found += [array for one in going for array in one.arrays]


def _outdo(waiting: Sequence[_Growing], known: Sequence[Array], space: SearchSpace) -> None:
    """Narrow each sample in a `known` array of a lower order to where it fits better."""
    arrays = [*known, *(array for one in waiting for array in one.arrays)] if known else []
    tolls = dict(zip(arrays, lower_density(arrays, space), strict=True))
    for one in waiting:
        if toll := min((tolls.get(array, 0) for array in one.arrays), default=0):
            one.toll, one.arrays = toll, arrays_in(one.stretch, toll, space)


def _stop_at(going: Sequence[_Growing], arrays: Sequence[Array]) -> None:
    """Let none grow into a long array of about its period, which it would only align again."""
    for array in (array for array in arrays if len(array.symbols) > BATCH):
        for one in going:
            trial, (low, high) = one.trial, one.trial.bounds
            if trial.record == array.record and like_periods(len(trial.consensus), array.period):
                low = max(low, array.end) if array.end <= one.stretch.start else low
                high = min(high, array.start) if array.start >= one.stretch.end else high
                one.trial = trial._replace(bounds=(low, high))


def _outwards(side: Range, stretch: Stretch) -> list[Range]:
    pieces = [(low, min(low + BATCH, side[1])) for low in range(*side, BATCH)]
    return pieces[::-1] if side[0] < stretch.start else pieces


def _extend(pieces: Sequence[tuple[_Growing, Range]], space: SearchSpace) -> None:
    places = [(one.trial.record, piece) for one, piece in pieces]
    patterns = [one.trial.consensus for one, _ in pieces]
    phases = align_phases([read(*place, space) for place in places], patterns, space.scoring)
    for (one, _), more in zip(pieces, split_phases(phases, places, patterns), strict=True):
        one.stretch = one.stretch.joined(more)


def _first(waiting: list[_Growing], space: SearchSpace) -> tuple[list[_Growing], list[_Growing]]:
    """Those whose extent meets that of no shorter period or much better fit, and the others."""
    ranked = sorted(
        waiting, key=lambda one: -max(a.score / len(a.symbols) / a.period for a in one.arrays)
    )
    rows = [(one.trial.record, *one.trial.extent) for one in ranked]
    record, start, end = np.array(rows, np.int32).reshape(-1, 3).T
    edges, other, shared = find_overlaps(record, start, end, space)
    one = np.arange(len(ranked)).repeat(np.diff(edges))
    later = set(one[(other < one) & (4 * shared > (end - start)[one])].tolist())
    return [g for n, g in enumerate(ranked) if n not in later], [ranked[n] for n in sorted(later)]


def _distinct(going: list[_Growing], space: SearchSpace) -> list[_Growing]:
    """Of two that have grown into each other with about one period, the wider goes on."""
    ranked = sorted((g for g in going if g.arrays), key=lambda g: -sum(a.score for a in g.arrays))
    rows = [(n, a.record, a.start, a.end, a.period) for n, g in enumerate(ranked) for a in g.arrays]
    owner, record, start, end, period = np.array(rows, np.int32).reshape(-1, 5).T
    edges, other, shared = find_overlaps(record, start, end, space)
    one = np.arange(len(rows)).repeat(np.diff(edges))
    is_same = (owner[other] < owner[one]) & like_periods(period[one], period[other])
    covered = np.bincount(owner[one], shared * is_same, len(ranked))
    lengths = np.bincount(owner, end - start, len(ranked))
    return [g for g, is_kept in zip(ranked, 2 * covered <= lengths, strict=True) if is_kept]
