"""Each short bin's spectrum of words, less what the whole input leads one to expect."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.composition.scales import Scales
from gms_core.composition.words import Words
from gms_core.scanner.amplifiers import Amplifier
from gms_core.sequence.record import Record
from gms_core.stepping import Work

BINS_PER_WINDOW = 4
_BINS_AT_ONCE = 50
_PSEUDOCOUNT = 0.2  # in a window
_AMPLITUDES_PER_BIN = 8  # whose mean is the bin's weight in a window


@dataclass(frozen=True, eq=False)
class Spectra:
    """(B, W) `counts` of words in bins. Record r has the bins `firsts[r]` to `firsts[r + 1]`.

    Bin b holds the positions `edges[b]` to `edges[b + 1]` of the records, end to end.
    """

    records: Sequence[Record]
    scan_size: int
    words: Words
    firsts: Ints
    edges: Ints
    counts: Floats

    @cached_property
    def sizes(self) -> Floats:
        """(B,): the words that were counted in each bin."""
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def shares(self) -> Floats:
        """(W,): each word's share of the whole input."""
        return np.asarray(self.counts.sum(axis=0) / max(self.sizes.sum(), 1))

    @cached_property
    def residuals(self) -> Floats:
        """(B, W): a count, less what its word's prefix predicts, over the word's `noise`.

        Words overlap, so their counts are correlated. These residuals are not: if all bins come
        from one Markov chain, each direction has a variance of at most 1 for every word in the bin.
        """
        return self.unpredicted(self.counts) / self.noise

    @cached_property
    def noise(self) -> Floats:
        """(W,): the root of each word's share. That of a rare word is raised, to tame its luck."""
        return np.asarray(np.sqrt(self.shares + _PSEUDOCOUNT / self.scan_size))

    @property
    def deviations(self) -> Floats:
        """(W,): the standard deviation that one word of a bin gives each residual, at most."""
        return np.asarray(np.sqrt(self.shares) / self.noise)

    @cached_property
    def freedom(self) -> float:
        """The sum of the variances of `residuals`: about how many directions they vary in."""
        given_prefix = self.shares / np.bincount(self._prefixes, self.noise**2)[self._prefixes]
        free = (self.deviations**2 * (1 - given_prefix)).sum()
        return max(float(free) / (1 + self.words.both_strands), 1)

    def unpredicted(self, counts: Floats) -> Floats:
        """(N, W) `counts`, less each prefix's own count shared out as in the whole input."""
        starts = np.flatnonzero(np.diff(self._prefixes, prepend=-1))
        totals = np.add.reduceat(self.shares, starts).clip(min=1e-12)
        expected = (np.add.reduceat(counts, starts, axis=1) / totals)[:, self._prefixes]
        return np.asarray(counts - expected * self.shares)

    def bins_of(self, record: int) -> slice:
        return slice(self.firsts[record], self.firsts[record + 1])

    def in_windows(self, values: Floats, amplifier: Amplifier, power: int = 1) -> Floats:
        """(B, k): `values` summed over the window around each bin, times amplitude to a `power`."""
        sums = np.zeros(values.shape)
        for number, record in enumerate(self.records):
            own, total = values[self.bins_of(number)], sums[self.bins_of(number)]
            weights = _amplitudes(self.scan_size * len(own) / len(record), amplifier) ** power
            reach = len(weights) // 2
            padded = np.pad(
                own, [(reach, reach), (0, 0)], "wrap" if record.circular else "constant"
            )
            for offset, weight in enumerate(weights):
                total += weight * padded[offset : offset + len(own)]
        return sums

    @cached_property
    def _prefixes(self) -> Ints:
        """(W,): the words are in order, and those that differ only at their end share a number."""
        heads = self.words.spellings[:, :-1]
        return np.asarray(np.diff(heads, axis=0, prepend=heads[:1]).any(axis=1).cumsum())


def count_spectra(records: Sequence[Record], scales: Scales) -> Work[Spectra]:
    words = Words(records, scales.word_length, scales.both_strands)
    width = max(scales.scan_size / BINS_PER_WINDOW, 1)
    bins = [max(1, round(len(record) / width)) for record in records]
    cuts = [
        np.linspace(start, end, count, endpoint=False).round()
        for (start, end), count in zip(pairwise(words.starts.tolist()), bins, strict=True)
    ]
    edges = np.append(np.concatenate(cuts), words.starts[-1]).astype(np.int32)
    counts = np.empty((sum(bins), len(words)))
    for index, (start, end) in enumerate(pairwise(edges.tolist())):
        counts[index] = words.count(start, end)
        if index % _BINS_AT_ONCE == 0:
            yield index / len(counts), None
    return Spectra(records, scales.scan_size, words, np.cumsum([0, *bins]), edges, counts)


def _amplitudes(width: float, amplifier: Amplifier) -> Floats:
    """The mean amplitude of each bin in a window `width` bins wide, around its middle bin."""
    # A record far shorter than the window has one bin, and needs no other.
    reach = min(int(width / 2 + 0.5), 2 * BINS_PER_WINDOW)
    count = (2 * reach + 1) * _AMPLITUDES_PER_BIN
    places = (np.arange(count) - (count - 1) / 2) / (_AMPLITUDES_PER_BIN * width) + 0.5
    return np.asarray(amplifier(places.clip(0, 1)).reshape(2 * reach + 1, -1).mean(axis=1))
