"""The short word that starts at each position, as a column of a spectrum."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.sequence.encoding import encode
from gms_core.sequence.record import Record

_MOST_WORDS = 400  # of a large vocabulary the commonest are kept; rarer ones are mostly noise
_MOST_LETTERS = 100  # of a text, before they are joined into words


class Words:
    """The words of `length` symbols in `records`, which lie end to end from their `starts`.

    `spellings` is (W, length): each word's symbols, as indices into `letters`. A position whose
    word is rare, ambiguous or cut off by its record's end has the column W.
    """

    def __init__(
        self, records: Sequence[Record], length: int, both_strands: bool, most: int = _MOST_WORDS
    ) -> None:
        encoding = encode(records)
        codes, letters = encoding.codes, encoding.vocabulary
        if records[0].alphabet == "rna":
            letters = "ACGU"
        if encoding.alphabet == "text":
            kept = _commonest(np.bincount(codes), _MOST_LETTERS if length > 1 else most)
            kept = np.array(sorted(kept.tolist(), key=letters.__getitem__), np.intp)
            codes = _ranks(kept, len(letters)).take(codes)
            letters = [letters[code] for code in kept.tolist()]
        self.starts, self.letters, self.both_strands = encoding.starts, letters, both_strands
        self.alphabet, self._joint = encoding.alphabet, " " * (records[0].unit != "character")

        base = len(letters) + 1  # the last digit is for a symbol that is not counted
        self._numbers = _word_numbers(codes, self.starts, base, length)
        digits = np.indices((base,) * length).reshape(length, -1).T
        usable = (digits < base - 1).all(axis=1)
        if encoding.alphabet == "dna":
            kept = np.flatnonzero(usable)
        else:
            kept = _commonest(np.bincount(self._numbers, minlength=len(digits)) * usable, most)
        self.spellings: Ints = digits[kept]
        self._columns = _ranks(kept, len(digits))

    def __len__(self) -> int:
        return len(self.spellings)

    def name(self, column: int) -> str:
        return self._joint.join(self.letters[code] for code in self.spellings[column].tolist())

    def columns(self, start: int, end: int) -> Ints:
        """The column of each position in this range."""
        return self._columns.take(self._numbers[start:end])

    def count(self, start: int, end: int) -> Floats:
        """(W,): the spectrum of a range. Where strands count alike, each has half a say."""
        counts = np.bincount(self.columns(start, end), minlength=len(self) + 1)[:-1]
        return (counts + counts[self.opposites]) / 2

    @cached_property
    def opposites(self) -> Ints:
        """(W,): the column that counts as the same word, which is its own unless strands do."""
        if not self.both_strands:
            return np.arange(len(self))
        return np.asarray((3 - self.spellings) @ 4 ** np.arange(self.spellings.shape[1]))


def _commonest(counts: Ints, most: int) -> Ints:
    """Up to `most` indices that occur. A tie at the limit is left out whole, so order is moot."""
    too_rare = np.sort(counts)[-most - 1] if len(counts) > most else 0
    return np.flatnonzero(counts > too_rare)


def _ranks(kept: Ints, size: int) -> Ints:
    """A table that numbers the `kept` among `size` values, and gives the others the next number."""
    ranks = np.full(size, len(kept), np.int16)
    ranks[kept] = np.arange(len(kept))
    return ranks


def _word_numbers(codes: Ints, starts: Ints, base: int, length: int) -> Ints:
    """The word at each position, with its symbols as the digits of a number."""
    digits = codes.astype(np.int16)
    digits[digits < 0] = base - 1
    numbers: Ints = digits.astype(np.int16 if base**length < 2**15 else np.int32)
    for offset in range(1, length):
        numbers *= base
        numbers[:-offset] += digits[offset:]
    for offset in range(1, length):
        numbers[np.maximum(starts[1:] - offset, starts[:-1])] = base**length - 1
    return numbers
