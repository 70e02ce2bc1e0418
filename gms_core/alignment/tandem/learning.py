"""Learns a consensus for each candidate from a sample of it: align and vote, until it holds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import batches, ranges
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tandem.array import least_score, like_periods
from gms_core.alignment.tandem.candidates import Candidates
from gms_core.alignment.tandem.consensus import best_range, revise
from gms_core.alignment.tandem.overlaps import find_overlaps
from gms_core.alignment.tandem.periods import draft_units
from gms_core.alignment.tandem.phases import BATCH, align_phases
from gms_core.alignment.tandem.stretches import LEAST_UNITS, Range, Stretch, read, split_phases
from gms_core.arrays import Ints
from gms_core.stepping import Work

_SAMPLE_SYMBOLS, _SAMPLE_UNITS = 500, 8  # a sample has at least so many of each, if it can
_LONGEST_SAMPLE = 20_000  # symbols, unless they are under three units
_MARGIN = 64  # symbols on each side of a sample
_FEW_UNITS = 3  # so few cannot mend a draft by their votes, so it must fit them from the start
_VOTES, _LEAST_GAIN = 3, 0.03  # a consensus is taken after so many, or one that gains so little


class Trial(NamedTuple):
    """A consensus for the sample `core` of an array, which may be as wide as `extent`."""

    record: int
    consensus: Ints
    core: Range
    extent: Range
    bounds: Range  # which the array cannot leave
    votes: int = 0
    score: float = 0
    fitted: Stretch | None = None  # to the consensus before this one, which has the `score`


def first_trials(
    candidates: Candidates, space: SearchSpace, share: float = np.inf
) -> Work[list[Trial]]:
    """One for each likely period of each candidate, with a typical unit as its draft.

    Periods over that `share` of the candidate's offset are left out.
    """
    places = []
    for record, start, end, offset, focus in np.transpose(candidates).tolist():
        size = int(space.lengths[record])
        bounds = (focus - size, focus + size) if space.circular[record] else (0, size)
        extent = around((start, end), 0, bounds)
        places.append((record, sample(extent, focus + offset, offset), extent, bounds))
    trials = []
    for batch in batches(np.array([high - low for _, (low, high), *_ in places]), BATCH):
        samples = [read(record, core, space) for record, core, *_ in places[batch]]
        for number, at, period in draft_units(samples, candidates.offset[batch], space.scoring):
            record, core, extent, bounds = places[batch.start + number]
            draft, core = samples[number][at : at + period], sample(core, core[0] + at, period)
            if period <= share * candidates.offset[batch][number]:
                trials.append(Trial(record, draft, core, extent, bounds))
        yield batch.stop / len(places), None
    return trials


def sample(extent: Range, middle: int, period: int) -> Range:
    """The part of `extent` about `middle` from which a consensus is learnt."""
    length = min(max(_SAMPLE_SYMBOLS, _SAMPLE_UNITS * period), max(_LONGEST_SAMPLE, 3 * period))
    low = max(min(middle - length // 2, extent[1] - length), extent[0])
    return low, min(low + length, extent[1])


def learn(trials: list[Trial], space: SearchSpace) -> Work[list[tuple[Trial, Stretch]]]:
    """The trials whose consensus fits, each aligned."""
    learnt: list[tuple[Trial, Stretch]] = []
    for turn in range(_VOTES + 1):
        if not (trials := _distinct(trials, [trial for trial, _ in learnt], space)):
            break
        following: list[Trial] = []
        for batch in batches(
            np.array([t.core[1] - t.core[0] + 2 * _MARGIN for t in trials]), BATCH
        ):
            for trial, stretch in _round(trials[batch], space):
                learnt.append((trial, stretch)) if stretch else following.append(trial)
            yield 1 - 0.6 ** (turn + batch.stop / len(trials)), None
        trials = following
    return learnt


def around(place: Range, margin: int, bounds: Range) -> Range:
    return max(place[0] - margin, bounds[0]), min(place[1] + margin, bounds[1])


def _round(trials: Sequence[Trial], space: SearchSpace) -> Iterator[tuple[Trial, Stretch | None]]:
    """Align each trial once. Those that are done come with their stretch, and others without."""
    patterns = [trial.consensus for trial in trials]
    places = [(trial.record, around(trial.core, _MARGIN, trial.bounds)) for trial in trials]
    phases = align_phases([read(*place, space) for place in places], patterns, space.scoring)
    stretches = list(split_phases(phases, places, patterns))
    peaks = [best_range(stretch.score) for stretch in stretches]
    # A draft is one unit with all its errors, so its array may not yet stand out.
    low, high = np.transpose([
        peak[:2] if trial.votes else (trial.core[0] - stretch.start, trial.core[1] - stretch.start)
        for trial, stretch, peak in zip(trials, stretches, peaks, strict=True)
    ])  # fmt: skip
    revised = revise(patterns, phases, ranges(phases.starts + low, high - low))

    for old, stretch, peak, consensus in zip(trials, stretches, peaks, revised, strict=True):
        score = peak.total - int(space.scoring.rewards[old.consensus].sum())
        trial = old._replace(consensus=consensus, votes=old.votes + 1, score=score)
        if old.fitted and score < old.score:
            yield old._replace(consensus=old.fitted.consensus), old.fitted
            continue
        is_done = old.votes >= _VOTES or consensus.tobytes() == old.consensus.tobytes()
        is_done |= 0 < old.score <= score <= (1 + _LEAST_GAIN) * old.score
        is_hopeful = not old.votes and old.core[1] - old.core[0] >= _FEW_UNITS * len(consensus)
        fits = peak.end - peak.start >= LEAST_UNITS * len(old.consensus)
        fits &= score >= least_score(len(consensus), space) / 2  # the sample may be only a part
        if is_done and fits:
            yield trial._replace(consensus=old.consensus), stretch
        elif not is_done and (fits or is_hopeful):
            yield trial._replace(fitted=stretch if fits else None), None


def _distinct(trials: list[Trial], done: list[Trial], space: SearchSpace) -> list[Trial]:
    """Drop each trial whose sample is mostly that of a better one of about its period."""
    if not trials:
        return trials
    ranked = done + sorted(trials, key=lambda trial: -trial.score)
    record, start, end, period = np.array([(t.record, *t.core, len(t.consensus)) for t in ranked]).T
    edges, other, shared = find_overlaps(record, start, end, space)
    one = np.arange(len(ranked)).repeat(np.diff(edges))
    score = np.array([trial.score for trial in ranked])
    is_same = (
        (other < one) & (score[other] >= score[one]) & like_periods(period[one], period[other])
    )
    dropped = set(one[is_same & (4 * shared > 3 * (end - start)[one])].tolist())
    return [trial for n, trial in enumerate(ranked) if n >= len(done) and n not in dropped]
