"""Cuts paths down to their best-scoring stretches, and measures those."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gms_core.alignment.paths import Paths, concatenate
from gms_core.alignment.ragged import batches, ranges
from gms_core.alignment.search_space import SearchSpace
from gms_core.arrays import Bools, Floats, Ints
from gms_core.stepping import Work
from gms_core.threads import lazily_on_threads

_BATCH = 1 << 17  # columns between two reports of progress
_LEAST_REMAINDER = 64  # symbols; a shorter rest is only the overshoot of an extension


class Alignments(NamedTuple):
    """Paths, each with its score, its identical pairs, and the bits owed to its composition."""

    paths: Paths
    score: Ints
    identical: Ints
    bias: Floats

    def select(self, keep: Bools) -> "Alignments":
        return Alignments(
            self.paths.select(keep), self.score[keep], self.identical[keep], self.bias[keep]
        )


def gather(parts: Sequence[Alignments]) -> Alignments:
    """All the alignments of `parts`."""
    none = np.zeros(0, np.int32)
    return Alignments(
        concatenate([part.paths for part in parts]),
        np.concatenate([none, *(part.score for part in parts)]),
        np.concatenate([none, *(part.identical for part in parts)]),
        np.concatenate([np.zeros(0), *(part.bias for part in parts)]),
    )


def trim(paths: Paths, space: SearchSpace) -> Work[Alignments]:
    """The best-scoring stretch of each path, and then those of what is left on either side."""
    found = []
    while len(paths.owner):
        first, counts = paths.groups()
        remainders = []
        parts = [
            paths.rows(slice(first[batch][0], (first + counts)[batch][-1]))
            for batch in batches(np.add.reduceat(paths.length, first), _BATCH)
        ]
        bests = lazily_on_threads(partial(_best_stretches, space=space), parts)
        for done, (some, best) in enumerate(zip(parts, bests, strict=True), 1):
            found.append(best.select(best.score > 0))
            whole, kept = some.extents(), best.paths.extents()
            for start, end in (
                (whole.query_start, kept.query_start),
                (kept.query_end, whole.query_end),
            ):
                worthwhile = (end - start >= _LEAST_REMAINDER) & (best.score > space.scoring.x_drop)
                remainders.append(some.clip(start, np.where(worthwhile, end, start)))
            yield done / len(parts), None
        paths = concatenate(remainders)
    return gather(found)


def block_scores(paths: Paths, space: SearchSpace) -> Ints:
    """The score of each gapless block."""
    scores = np.empty_like(paths.length)
    for batch in batches(paths.length, _BATCH):
        _, query, target, length = paths.rows(batch)
        pairs = space.score(ranges(query, length), ranges(target, length))
        scores[batch] = np.add.reduceat(pairs, np.cumsum(length) - length, dtype=np.int32)
    return scores


def _best_stretches(paths: Paths, space: SearchSpace) -> Alignments:
    """Solve the maximum-subarray problem for all paths in one pass over their columns."""
    query, target = ranges(paths.query, paths.length), ranges(paths.target, paths.length)
    scores = space.score(query, target)
    first, _ = paths.groups()
    columns = np.cumsum(paths.length) - paths.length
    steps = scores.astype(np.int64)
    entering = space.scoring.gap_costs(paths.skipped())
    entering[first] = 1 << 40  # a huge cost, so that no stretch runs from one path into the next
    steps[columns] -= entering
    totals = np.cumsum(steps, out=steps)
    lowest = np.minimum.accumulate(totals - scores)
    gains = np.subtract(totals, lowest, out=totals)
    starts = columns[first]
    sizes = np.diff(starts, append=len(gains))
    best = np.maximum.reduceat(gains, starts)
    peaks = np.flatnonzero(gains == np.repeat(best, sizes))
    last = peaks[np.searchsorted(peaks, starts)]
    begin = len(lowest) - np.searchsorted(lowest[::-1], lowest[last], "right")

    codes = space.codes.take(query)
    same = np.flatnonzero((codes == space.codes.take(target)) & (codes >= 0))
    low, high = np.searchsorted(same, begin), np.searchsorted(same, last, "right")
    identical = high - low
    bias = _bias(codes.take(same.take(ranges(low, identical))), identical, space)
    return Alignments(paths.clip(query[begin], query[last] + 1), best, identical, bias)


def _bias(codes: Ints, counts: Ints, space: SearchSpace) -> Floats:
    """The bits by which each run of `codes` is likelier under its own composition than the input's.

    This part of a score comes from a biased region. The part expected by chance is subtracted.
    """
    background = space.scoring.frequencies
    if not space.stranded and space.scoring.substitutions is None:
        return np.zeros(len(counts))  # any short passage of text has a vocabulary of its own
    size = len(background)
    cells = np.repeat(np.arange(len(counts)) * size, counts) + codes
    seen = np.bincount(cells, minlength=len(counts) * size).reshape(-1, size)
    expected = np.maximum(counts, 1)[:, None] * background
    divergence = (seen * np.log2(np.maximum(seen, 1) / expected)).sum(axis=1)
    bias: Floats = np.maximum(divergence - (size - 1) / (2 * np.log(2)), 0)
    return bias
