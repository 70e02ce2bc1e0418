"""Finds the positions that share a short spaced word, by one sort."""

from dataclasses import dataclass

import numpy as np

from gms_core.alignment.ragged import changes, pack, unpack
from gms_core.alignment.search_space import SearchSpace
from gms_core.arrays import FASTEST_SORT, Bools, Ints
from gms_core.threads import on_threads

# Skipping positions makes neighbouring seeds fail independently, so fewer repeats are missed.
_HALF_PATTERN = (0, 1, 2, 4, 5, 7, 10, 11, 13, 14, 15, 17, 18, 20)
_HASH = np.uint32(0x9E3779B1)  # Knuth's multiplicative hash
_WORDS_IN_CACHE = 1 << 16
# Chance hits that are allowed besides those for each symbol. They give short inputs short words.
_EXTRA_HITS, _EXTRA_PROTEIN_HITS = 2_000, 10_000
_MOST_AGREEMENT = 0.6  # caps the chance that two symbols agree, or words would grow without limit


@dataclass(frozen=True, slots=True)
class Seeds:
    """The occurrences of every word that occurs twice, sorted by word and then position."""

    words: Ints
    positions: Ints
    flipped: Bools  # the word is read on the other strand
    span: int
    weight: int  # how many symbols of its span a word reads

    def select(self, keep: Bools) -> "Seeds":
        rows = np.flatnonzero(keep)
        columns = self.words[rows], self.positions[rows], self.flipped[rows]
        return Seeds(*columns, self.span, self.weight)

    def hits(self, query: Ints, target: Ints, space: SearchSpace) -> Ints:
        """Pairs of rows as `pack(diagonal, query)`. Each query must lie before its target."""
        start, end = self.positions[query], self.positions[target]
        inverted = self.flipped[query] != self.flipped[target]
        return pack(np.where(inverted, space.mirror(end + (self.span - 1)), end) - start, start)


def in_sample(words: Ints) -> Bools:
    """A quarter of the words, chosen by hash."""
    chosen: Bools = words.astype(np.uint32) * _HASH >> 30 == 0
    return chosen


def index_seeds(space: SearchSpace) -> Seeds:
    """Index the word at every position. A word and its reverse complement count as one."""
    offsets = _pattern(space)
    count = space.half - int(space.primary[::-1].argmax())

    def keys_from(start: int) -> Ints:
        return _keys(space, offsets, start, min(start + _WORDS_IN_CACHE, count))

    keys = np.concatenate(on_threads(keys_from, range(0, count, _WORDS_IN_CACHE)))
    keys.sort(kind=FASTEST_SORT)
    repeated = ~changes(keys >> 32)
    repeated[:-1] |= repeated[1:]
    words, places = unpack(keys.compress(repeated))
    return Seeds(words, places >> 1, (places & 1).astype(bool), offsets[-1] + 1, len(offsets))


def _keys(space: SearchSpace, offsets: list[int], start: int, end: int) -> Ints:
    """`pack(word, 2·position + flipped)` of the wholly known words at `start:end`."""
    stop = end + offsets[-1]
    codes = space.codes[start:stop]
    known, usable = codes >= 0, space.primary[start:end].copy()
    for offset in offsets:
        usable &= known[offset : offset + len(usable)]
    words = _hash(space.scoring.seed_groups.take(codes), offsets)
    places: Ints = np.arange(2 * start, 2 * end, 2, dtype=np.int32)
    if space.stranded:
        mirrored = space.codes[2 * space.half - stop : 2 * space.half - start]
        opposite = _hash(mirrored.astype(np.uint32), offsets)[::-1].copy()
        places += opposite < words
        np.minimum(words, opposite, out=words)
    return pack(words, places)[usable]


def next_hits(seeds: Seeds) -> Ints:
    """Pair each word with its next occurrence on the same strand, as `pack(diagonal, query)`."""
    hits = []
    for strand in map(np.flatnonzero, (seeds.flipped, ~seeds.flipped)):
        words, positions = seeds.words[strand], seeds.positions[strand]
        first = np.flatnonzero(words[1:] == words[:-1])
        query = positions[first]
        hits.append(pack(positions[first + 1] - query, query))
    return np.concatenate(hits)


def _pattern(space: SearchSpace) -> list[int]:
    """The offsets that a word reads: as few as keep chance hits in proportion to the length.

    The pattern is symmetric, so that it reads the same positions on both strands.
    """
    scoring = space.scoring
    if scoring.substitutions is None:
        # A symbol's reward is about minus the logarithm of its chance to recur.
        agree = float(scoring.frequencies @ 0.5 ** (scoring.rewards[:-1] / 4))
        affordable = space.total + _EXTRA_HITS
    else:
        agree = float((np.bincount(scoring.seed_groups[:-1], scoring.frequencies) ** 2).sum())
        affordable = 2 * space.total + _EXTRA_PROTEIN_HITS
    rarity = max(space.pairs / affordable, 1.01)  # above 1, so that a word has a symbol
    weight = int(np.ceil(np.log(rarity) / -np.log(min(agree, _MOST_AGREEMENT))))
    if weight <= 3:
        return list(range(weight))
    half = list(_HALF_PATTERN[: weight // 2])
    middle = [half[-1] + 2] if weight % 2 else []
    last = 2 * (half[-1] + 1 + len(middle))
    return half + middle + [last - offset for offset in reversed(half)]


def _hash(symbols: Ints, offsets: list[int]) -> Ints:
    count = len(symbols) - offsets[-1]
    words = np.zeros(count, np.uint32)
    for offset in offsets:
        words *= _HASH
        words += symbols[offset : offset + count]
    return words
