"""Finds the seed hits between chosen pairs of copies, without those of any other pair."""

from typing import NamedTuple

import numpy as np

from gms_core.alignment.copies import Copies
from gms_core.alignment.ragged import batches, changes, pack, ranges, runs, unpack
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.seeds import Seeds, in_sample
from gms_core.arrays import FASTEST_SORT, Bools, Floats, Ints
from gms_core.stepping import Work
from gms_core.threads import lazily_on_threads

# A sample of the words still seeds the whole match of copies that share so many, and such a part.
_AMPLE, _CLOSE = 200, 0.5
_MOST_HITS = 8  # of one seed in one copy, which may hold a short array
_BATCH = 1 << 19  # seeds that are looked up at once


class Partners(NamedTuple):
    """Pairs of copies with `one < other`.

    `shared` counts the words or columns that a pair has in common, and `share` is their part of
    those in its smaller copy.
    """

    one: Ints
    other: Ints
    shared: Floats
    share: Floats

    @classmethod
    def unscored(cls, one: Ints, other: Ints) -> "Partners":
        return cls(one, other, np.zeros(len(one), np.float32), np.zeros(len(one), np.float32))

    def select(self, which: Ints | Bools) -> "Partners":
        return Partners(self.one[which], self.other[which], self.shared[which], self.share[which])


class CopySeeds:
    """The `seeds` that lie in `copies`. An entry of its index is one word in one copy."""

    def __init__(self, seeds: Seeds, copies: Copies, space: SearchSpace) -> None:
        self.seeds, self.copies, self.space = seeds, copies, space
        self.holders = copies.at[seeds.positions]
        first, repeats = runs(changes(seeds.words) | changes(self.holders))
        # Each copy has two sections of entries: its sampled words, then its others.
        sections = 2 * self.holders[first] + ~in_sample(seeds.words[first])
        keys = pack(sections, np.arange(len(first), dtype=np.int32))
        keys.sort(kind=FASTEST_SORT)
        self._sections, order = unpack(keys)
        self._words = np.cumsum(changes(seeds.words[first]), dtype=np.int32)[order]
        self._first, self._repeats = first.astype(np.int32)[order], repeats.astype(np.int32)[order]
        self._keys = pack(self._sections, self._words)
        self._edges = self._sections.searchsorted(np.arange(2 * len(copies.lengths) + 1))
        # A word counts once in a copy, so this is the most that the copy can share.
        repeated = np.bincount(self._sections // 2, self._repeats - 1, len(copies.lengths))
        masked = np.bincount(copies.at[copies.masked] + 1, minlength=len(repeated) + 1)[1:]
        self.distinct: Floats = np.maximum(copies.lengths - masked - repeated, 1)

    def within(self, wanted: Bools) -> Ints:
        """The hits within each `wanted` copy."""
        entries = np.flatnonzero((self._repeats > 1) & wanted[self._sections // 2])
        return self._hits(entries, entries)

    def between(self, pairs: Partners) -> Work[Ints]:
        """The hits between the two copies of each pair."""
        hits: list[Ints] = [np.zeros(0, np.int64)]
        ample = (pairs.shared >= _AMPLE) & (pairs.share >= _CLOSE)
        starts = self._edges[2 * pairs.one]
        counts = self._edges[2 * pairs.one + 2 - ample] - starts

        def of_batch(batch: slice) -> tuple[Ints, float]:
            query = ranges(starts[batch], counts[batch])
            section = np.repeat(2 * pairs.other[batch], counts[batch]) + self._sections[query] % 2
            sought = pack(section, self._words[query])
            target = self._keys.searchsorted(sought)
            found = self._keys.take(target, mode="clip") == sought
            return self._hits(query[found], target[found]), batch.stop / len(counts)

        for some, progress in lazily_on_threads(of_batch, batches(counts, _BATCH)):
            hits.append(some)
            yield progress, None
        return np.concatenate(hits)

    def _hits(self, query: Ints, target: Ints) -> Ints:
        """Each seed of the `query` entries against the nearest in rank of the `target` entries."""
        first, repeats = self._first, self._repeats
        rank = ranges(np.zeros_like(query), repeats[query])
        query, target = np.repeat(query, repeats[query]), np.repeat(target, repeats[query])
        counts = np.minimum(repeats[target], _MOST_HITS)
        others = ranges(first[target] + np.minimum(rank, repeats[target] - counts), counts)
        ones = np.repeat(first[query] + rank, counts)
        return self.seeds.hits(ones[ones < others], others[ones < others], self.space)
