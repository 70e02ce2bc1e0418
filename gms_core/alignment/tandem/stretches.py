"""One consensus aligned to one window of a record, and the arrays that this shows."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tandem.array import Array, least_score
from gms_core.alignment.tandem.consensus import best_range
from gms_core.alignment.tandem.phases import FAR, Phases, nearest
from gms_core.arrays import Floats, Ints

Range = tuple[int, int]  # of a record; on a circle it may pass either end
LEAST_UNITS = 1.8
# An array ends where its score falls by so many bits and one for each symbol of a unit. Among few
# units a long insertion cannot be placed, so it is also at most so many bits for each unit.
_DROP = 100
_LONGEST_RUN = 16  # symbols; a path would not give up more for the sake of a flank
_STRAY_UNITS = 3  # so many end units may be chance, and do not count in an array's share of errors
_PATCHWORK = 0.25  # jumps over this share of its length show that a period is not an array's own
_BRIEF = 200  # symbols: a short way between two long jumps
_USUAL_ERRORS, _MOST_EXTRA = 0.15, 4  # the share that the scores expect; bits more for an error


class Stretch(NamedTuple):
    """The symbols of a record from `start` on, with the `column`, `jump` and `score` of each."""

    record: int
    start: int
    consensus: Ints
    symbols: Ints
    column: Ints
    jump: Ints
    score: Ints

    @property
    def end(self) -> int:
        return self.start + len(self.symbols)

    def joined(self, other: "Stretch") -> "Stretch":
        """With a stretch of the same consensus that adjoins it on either side."""
        left, right = (self, other) if self.start < other.start else (other, self)
        symbols, column, jump, score = map(np.concatenate, zip(left[3:], right[3:], strict=True))
        jump[len(left.jump)] = nearest(right.column[0] - left.column[-1] - 1, len(self.consensus))
        return Stretch(self.record, left.start, self.consensus, symbols, column, jump, score)


def read(record: int, place: Range, space: SearchSpace) -> Ints:
    whole = space.codes[space.starts[record] :][: space.lengths[record]]
    if place[0] >= 0 and place[1] <= len(whole):
        return whole[place[0] : place[1]]
    return whole[np.arange(*place) % len(whole)]


def split_phases(
    phases: Phases, places: Sequence[tuple[int, Range]], patterns: Sequence[Ints]
) -> Iterator[Stretch]:
    """Each stretch of `phases`, given its record and range, and its consensus."""
    first = 0
    for at, (record, (low, high)), pattern in zip(
        phases.starts.tolist(), places, patterns, strict=True
    ):
        symbols, cell, jump, score = (values[at : at + high - low] for values in phases[1:])
        yield Stretch(record, low, pattern, symbols, cell - first, jump, score)
        first += len(pattern)


def arrays_in(stretch: Stretch, toll: float, space: SearchSpace) -> list[Array]:
    """The significant arrays. They reach as far as their symbols score over `toll` on average."""
    pattern, size, scoring = stretch.consensus, int(space.lengths[stretch.record]), space.scoring
    cost, least = int(scoring.rewards[pattern].sum()), least_score(len(pattern), space)
    drop = max(
        min(_DROP + len(pattern), _DROP * len(stretch.symbols) / len(pattern)) / scoring.bits,
        scoring.x_drop,
    )
    jump = _direct(stretch.jump, len(pattern))
    if len(far := np.flatnonzero(np.abs(jump) > FAR)):  # what remains of them is charged in full
        stretch = stretch._replace(score=stretch.score.copy())
        stretch.score[far] -= (np.abs(jump[far]) - FAR) * scoring.gap_extend
    arrays = []
    for rough in _ranges(
        stretch.score - np.float32(toll) if toll else stretch.score,
        least if toll else least + cost,
        drop,
    ):
        start, end = _trimmed(stretch, *rough, least + cost, space)
        score = int(stretch.score[start:end].sum()) - cost
        if end - start < LEAST_UNITS * len(pattern) or score < least:
            continue
        if np.abs(jump[start + 1 : end]).sum() > _PATCHWORK * (end - start):
            continue
        if _has_spacer(pattern, stretch.column[start:end], stretch.score[start:end], space):
            continue
        # Near an end the path leaves the array early, for a phase that suits the flank.
        before = _exact_run(stretch.symbols[:start][::-1], stretch.column[start], -1, pattern)
        after = _exact_run(stretch.symbols[end:], stretch.column[end - 1], 1, pattern)
        steps = np.ones(before + end - start + after, np.int32)
        steps[before + 1 : len(steps) - after] += _direct(
            stretch.jump[start + 1 : end], len(pattern)
        )
        steps[0] = (stretch.column[start] - before) % len(pattern)
        symbols = stretch.symbols[start - before : end + after][:size]
        columns = np.cumsum(steps[:size], dtype=np.int32)
        arrays.append(
            Array(stretch.record, stretch.start + start - before, symbols, columns, pattern, score)
        )
    return arrays


def _direct(jumps: Ints, period: int) -> Ints:
    """Long jumps that follow each other closely as one: a path strays briefly to like places."""
    if len(far := np.flatnonzero(np.abs(jumps) > FAR)) < 2:
        return jumps
    first = np.flatnonzero(np.diff(far, prepend=-2 * _BRIEF) > _BRIEF)
    direct = jumps.copy()
    direct[far] = 0
    direct[far[first]] = nearest(np.add.reduceat(jumps[far], first), period)
    return direct


def _exact_run(symbols: Ints, column: int, way: int, pattern: Ints) -> int:
    """How many of the first few `symbols` go on from `column` without an error."""
    ahead = symbols[:_LONGEST_RUN].tolist()
    errors = (
        n
        for n, symbol in enumerate(ahead)
        if symbol < 0 or symbol != pattern[(column + way * (n + 1)) % len(pattern)]
    )
    return next(errors, len(ahead))


def _has_spacer(pattern: Ints, column: Ints, scores: Ints, space: SearchSpace) -> bool:
    """Whether the units are unrelated in a long part, as evenly interspersed copies are."""
    scoring = space.scoring
    most = -scoring.mismatch * scoring.verse or scoring.x_drop
    if -scoring.mismatch * len(pattern) <= most:
        return False
    others = np.bincount(column, minlength=len(pattern)) - 1  # than the unit that set the consensus
    totals = np.bincount(column, scores, len(pattern)) - scoring.rewards[pattern]
    losses = -totals * (others > 0) / np.maximum(others, 1)
    return best_range(np.tile(losses, 2)).total > most


def _ranges(scores: Ints | Floats, least: float, drop: float) -> Iterator[Range]:
    """The ranges that score at least `least`, and within which the score never falls by `drop`."""
    waiting = [(0, len(scores))]
    while waiting:
        low, high = waiting.pop()
        start, end, total = best_range(scores[low:high])
        if total < least:
            continue
        start, end = low + start, low + end
        if (fall := best_range(-scores[start:end])).total > drop:
            waiting += [(low, start + fall.start), (start + fall.end, high)]
        else:
            waiting += [rest for rest in ((low, start), (end, high)) if rest[1] > rest[0]]
            yield start, end


def _trimmed(stretch: Stretch, start: int, end: int, least: float, space: SearchSpace) -> Range:
    """Cut off the ends that chance adds. An error costs more in an array that has few."""
    scores, period = stretch.score[start:end], len(stretch.consensus)
    errors = np.maximum(scores < 0, np.abs(stretch.jump[start:end]).clip(max=_LONGEST_RUN))
    width = min(max(int(LEAST_UNITS * period), len(scores) - _STRAY_UNITS * period), len(scores))
    before = np.append([0], np.cumsum(errors > 0))
    rarity = math.log2(_USUAL_ERRORS * width / ((before[width:] - before[:-width]).min() + 1))
    if rarity <= 0:
        return start, end
    peak = best_range(scores - errors * np.float32(min(rarity, _MOST_EXTRA) / space.scoring.bits))
    is_enough = scores[peak.start : peak.end].sum() >= least
    is_enough &= peak.end - peak.start >= LEAST_UNITS * period
    return (start + peak.start, start + peak.end) if is_enough else (start, end)
