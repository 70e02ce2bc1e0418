"""Stretches that read alike without a gap, found from shared words and checked letter by letter."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import batches, changes, endings, pack, ranges, runs
from gms_core.alignment.words import Words, sampled_words
from gms_core.arrays import FASTEST_SORT, Bools, Floats, Ints
from gms_core.variants.pair import Box, Pair

_SPARSE_BITS = 32  # long words: chance hardly shares one, and most survive 8% of changes nearby
_SPARSE_EVERY = 6
_MOST_COPIES = 6  # of a word in the reference that one word of the record is paired with
_REACH = 24  # symbols that are checked on each side of a word
_BRIDGE = 256  # words this near on one diagonal are checked as one stretch
_WINDOW = 16  # a symbol counts as aligned if this many around it score above zero
_LEAST_BITS = 6  # a weaker segment could not pay for any gap
_COLUMNS_AT_A_TIME = 1 << 18


class Segments(NamedTuple):
    """Blocks with their scores in bits."""

    ref: Ints
    rec: Ints
    length: Ints
    bits: Floats

    def rows(self, which: Ints | Bools) -> "Segments":
        return Segments(self.ref[which], self.rec[which], self.length[which], self.bits[which])


class Index(NamedTuple):
    """A sparse sample of a reference's long words, sorted by hash."""

    words: Words
    length: int


def index_words(pair: Pair) -> Index:
    length = pair.word_length(_SPARSE_BITS)
    return Index(_sorted(_sparse_words(pair, pair.reference, length)), length)


def sparse_segments(pair: Pair, index: Index) -> tuple[Segments, Segments]:
    """A quick search of close sequences: the segments of `pair`, and of `pair.turned()`."""
    known, length = index
    words = _sorted(_sparse_words(pair, pair.record, length))
    first, counts = _occurrences(known, words)
    counts[counts > _MOST_COPIES] = 0
    theirs, ours = ranges(first, counts), np.repeat(np.arange(len(counts)), counts)
    ref, rec = known.positions[theirs], words.positions[ours]
    turned = known.flipped[theirs] != words.flipped[ours]
    other = pair.turned() if turned.any() else pair
    behind = len(pair.record) - length - rec[turned]
    return (
        _checked(pair, pair.whole, ref[~turned], rec[~turned], length),
        _checked(other, pair.whole, ref[turned], behind, length),
    )


def dense_segments(pair: Pair, box: Box) -> Segments:
    """A sensitive search of `box`, by every word of a length that suits its size.

    In a tandem array a word is paired with its copies nearest to the diagonal of a known corner.
    """
    # Words grow a little faster than the box, so chance hits get sparser as it gets dearer.
    length = pair.word_length(max(8, 1.25 * log2(max(*box.sides, 1)) - 2))
    known, words = (
        _sorted(sampled_words(codes, length, 1, stranded=False))
        for codes in (pair.reference[box.ref : box.ref_end], pair.record[box.rec : box.rec_end])
    )
    corners = [box.ref - box.rec] * (not box.open_start)
    corners += [box.ref_end - box.rec_end] * (not box.open_end)
    first, counts = _occurrences(known, words)
    if len(crowded := np.flatnonzero(counts > _MOST_COPIES)):
        offset = corners[0] - box.ref + box.rec if corners else 0
        expected = np.maximum(words.positions[crowded] + offset, 0)
        run = np.cumsum(changes(known.hashes), dtype=np.int32)
        nearest = pack(run, known.positions).searchsorted(pack(run[first[crowded]], expected))
        last = first[crowded] + counts[crowded] - 2
        first[crowded], counts[crowded] = (nearest - 1).clip(first[crowded], last), 2
    ref = known.positions[ranges(first, counts)] + box.ref
    return _checked(pair, box, ref, words.positions.repeat(counts) + box.rec, length, corners)


def _sparse_words(pair: Pair, codes: Ints, length: int) -> Words:
    # The codes of a text depend on the order of the records, and so would a sample by hash.
    every = _SPARSE_EVERY if pair.stranded else 1
    return sampled_words(codes, length, every, stranded=pair.stranded)


def _sorted(words: Words) -> Words:
    order = pack(words.hashes.view(np.int32), words.positions).argsort(kind=FASTEST_SORT)
    return Words(words.hashes.view(np.int32)[order], words.positions[order], words.flipped[order])


def _occurrences(known: Words, words: Words) -> tuple[Ints, Ints]:
    """For each of `words`, its first row in `known` and its number of rows."""
    first = known.hashes.searchsorted(words.hashes)
    return first, known.hashes.searchsorted(words.hashes, "right") - first


def _checked(
    pair: Pair, box: Box, ref: Ints, rec: Ints, length: int, whole: Sequence[int] = ()
) -> Segments:
    """The good stretches around the words at `ref` and `rec`, and along the `whole` diagonals."""
    order = pack(ref - rec, rec).argsort(kind=FASTEST_SORT)
    diagonal, rec = (ref - rec)[order], rec[order]
    first = changes(diagonal)
    first[1:] |= rec[1:] - rec[:-1] > _BRIDGE
    last = endings(first.cumsum())
    diagonal, start, end = diagonal[first], rec[first] - _REACH, rec[last] + length + _REACH
    for corner in set(whole):
        others = diagonal != corner
        diagonal = np.append(diagonal[others], [corner])
        start, end = np.append(start[others], [box.rec]), np.append(end[others], [box.rec_end])
    start = np.maximum(start, np.maximum(box.ref - diagonal, box.rec))
    sizes = np.minimum(end, np.minimum(box.ref_end - diagonal, box.rec_end)) - start
    if sizes.sum() <= _COLUMNS_AT_A_TIME:
        return _good_parts(pair, diagonal, start, sizes)
    parts = [
        _good_parts(pair, diagonal[some], start[some], sizes[some])
        for some in batches(sizes, _COLUMNS_AT_A_TIME)
    ]
    return Segments(*map(np.concatenate, zip(*parts, strict=True)))


def _good_parts(pair: Pair, diagonal: Ints, start: Ints, sizes: Ints) -> Segments:
    rec = ranges(start, sizes)
    ref = ranges(start + diagonal, sizes)
    totals = pair.totals(ref, rec)
    half = _WINDOW // 2
    padded = np.concatenate([totals[:1].repeat(half), totals, totals[-1:].repeat(half - 1)])
    good = padded[_WINDOW:] > padded[:-_WINDOW]
    edges = changes(good.view(np.int8))
    edges[(sizes.cumsum() - sizes)[sizes > 0]] = True
    first, length = runs(edges)
    bits = (totals[first + length] - totals[first]) * np.float32(pair.scoring.bits)
    return Segments(ref[first], rec[first], length, bits).rows(good[first] & (bits >= _LEAST_BITS))
