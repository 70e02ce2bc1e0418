"""Finds tandem arrays ahead of the general search, which would pair every unit with every other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gms_core.alignment.paths import Paths
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.seeds import Seeds
from gms_core.alignment.segments import Segments
from gms_core.alignment.tandem.array import Array, mark
from gms_core.alignment.tandem.candidates import Candidates, choose_candidates, recurrences
from gms_core.alignment.tandem.choice import choose_arrays, intruders
from gms_core.alignment.tandem.consensus import other_motif
from gms_core.alignment.tandem.growth import grow
from gms_core.alignment.tandem.learning import Trial, first_trials, learn, sample
from gms_core.alignment.tandem.phases import nearest
from gms_core.alignment.tandem.self_matches import reaches_itself
from gms_core.alignment.tandem.stretches import Range, Stretch, arrays_in
from gms_core.stepping import Work, portion

_PASSES = 4  # each finds the arrays that lay beside better ones in a group of the pass before
_DENSITIES = 0.02, 0.25  # the share of a group in its segments: in the first pass, and in others
_SPLITS = 6  # each parts an array into up to three
# A second look is for arrays of under so many units of up to this length. It tries periods up to
# this share of theirs.
_FEW_UNITS, _LONGEST_MULTIPLE, _SHORTER = 12, 1_000, 0.75
_CLOSE = 0.8  # identity; in such an array the first pass has seen any higher order
_LONG_SEGMENT = 40  # symbols; diverged units seldom agree for so long
_CLOSE_PROTEIN = 0.6  # identity; a consensus is too blunt a model of more diverged protein units


def find_arrays(seeds: Seeds, space: SearchSpace) -> Work[list[Array]]:
    """The arrays of about three units or more, and of two short ones."""
    segments = recurrences(seeds, space)
    arrays: list[Array] = []
    tried: set[tuple[int, Range]] = set()
    for turn in range(_PASSES):
        start, end = 1 - 0.4**turn, 1 - 0.4 ** (turn + 1)
        drafted = start + (end - start) / 8
        candidates = choose_candidates(segments, seeds, space, _DENSITIES[turn > 0])
        trials = yield from portion(first_trials(candidates, space), start, drafted)
        trials = [trial for trial in trials if (trial.record, trial.core) not in tried]
        if turn:  # a sample of the first pass may yet outdo an array found in that pass
            tried.update((trial.record, trial.core) for trial in trials)
        found = yield from portion(_fit(trials, arrays, space), drafted, end)
        if not found:
            break
        arrays += found
        segments = _unexplained(segments, trials, found, space)
    return choose_arrays(arrays, space)


def at_shorter_periods(arrays: list[Array], paths: Paths, space: SearchSpace) -> Work[list[Array]]:
    """With the shorter periods of arrays of few units, and of `paths` that reach themselves.

    The words of a faint array may show only a part of it, and only a multiple of its period.
    """
    start, _, target, end = paths.select(reaches_itself(paths, space)).extents()
    record = space.record(start)
    pairs = np.transpose([record, *([start, end] - space.starts[record]), target - start]).tolist()
    rows = [
        (number, low, high, period, low)
        for number, low, high, period in pairs
        + [(a.record, a.start, a.end, a.period) for a in arrays]
        if high - low < _FEW_UNITS * period and period <= _LONGEST_MULTIPLE
    ]
    if not rows:
        return arrays
    candidates = Candidates(*np.array(rows, np.int32).T)
    trials = yield from portion(first_trials(candidates, space, _SHORTER), 0, 0.2)
    found = yield from portion(_fit(trials, arrays, space), 0.2, 1)
    return choose_arrays(arrays + found, space) if found else arrays


def _fit(trials: list[Trial], known: Sequence[Array], space: SearchSpace) -> Work[list[Array]]:
    """The arrays that grow from `trials`. One that holds a second motif is fitted anew in parts."""
    arrays: list[Array] = []
    for turn in range(_SPLITS + 1):
        if not trials:
            break
        start, end = 1 - 0.2**turn, 1 - 0.2 ** (turn + 1)
        learnt = yield from portion(learn(trials, space), start, (start + end) / 2)
        if not learnt:
            break
        if space.scoring.substitutions is not None:
            learnt = [(trial, stretch) for trial, stretch in learnt if _is_close(stretch, space)]
        grown = yield from portion(grow(learnt, known, space), (start + end) / 2, end)
        trials = []
        chosen = choose_arrays(grown, space, are_whole=False)
        rivals = intruders(chosen, space)
        for array in chosen:
            if turn < _SPLITS and (parts := _parts(array, rivals.get(array))) is not None:
                trials += parts
            else:
                arrays.append(_on_record(array, space))
    return arrays


def _is_close(stretch: Stretch, space: SearchSpace) -> bool:
    return any(array.agrees.mean() >= _CLOSE_PROTEIN for array in arrays_in(stretch, 0, space))


def _parts(array: Array, rival: Array | None) -> list[Trial] | None:
    """If part of an array has another motif: trials for each part, but for that of a `rival`."""
    own, whole = array.consensus, (array.start, array.end)
    if rival and rival.start < array.end and array.start < rival.end:
        parts = [((array.start, rival.start), own), ((rival.end, array.end), own)]
    elif found := other_motif(array.symbols, array.columns % array.period, own):
        begin, stop = array.start + found[0].start, array.start + found[0].end
        parts = [((whole[0], begin), own), ((begin, stop), found[1]), ((stop, whole[1]), own)]
    else:
        return None
    return [
        Trial(array.record, consensus, sample(place, sum(place) // 2, array.period), place, place)
        for place, consensus in parts
        if place[1] - place[0] >= 2 * array.period
    ]


def _on_record(array: Array, space: SearchSpace) -> Array:
    """An array of a circle starts in its first turn, and at the origin if it fills the circle."""
    size = int(space.lengths[array.record])
    if len(array.symbols) < size or not (before := -array.start % size):
        return array if 0 <= array.start < size else replace(array, start=array.start % size)
    steps = np.diff(array.columns, prepend=array.columns[-1])
    steps[0] = nearest(steps[0] - 1, array.period) + 1
    columns = np.cumsum(np.roll(steps, -before), dtype=np.int32)
    columns += array.columns[before] - columns[0]
    return replace(array, start=0, symbols=np.roll(array.symbols, -before), columns=columns)


def _unexplained(
    segments: Segments, tried: Sequence[Trial], found: Sequence[Array], space: SearchSpace
) -> Segments:
    """The segments that the arrays `found` leave open, but for those in samples that gave none."""
    done = mark(found, space, head=0, tail=0)
    for trial in tried:
        low, high = space.starts[trial.record] + trial.core
        if not done[low:high].any():
            done[low:high] = True
    # Diverged units leave room for a longer period that fits a part of their array better.
    explained = done * np.int32(space.total)
    for array in sorted(found, key=lambda array: array.agrees.mean()):
        place = explained[space.starts[array.record] + array.start :][: len(array.symbols)]
        place[:] = space.total if array.agrees.mean() >= _CLOSE else array.period / _SHORTER
    middle = (segments.start + segments.end) // 2
    reach = np.maximum(explained[middle], explained[middle + segments.diagonal])
    is_long = segments.end - segments.start >= _LONG_SEGMENT
    return segments.select((reach == 0) | (is_long & (segments.diagonal > reach)))
