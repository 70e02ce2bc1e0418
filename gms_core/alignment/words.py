"""A sample of the exact words in a sequence, picked by hash so that all records pick the same."""

from typing import NamedTuple

import numpy as np

from gms_core.arrays import Bools, Ints

_MULTIPLIER = 0x9E3779B1  # Knuth's multiplicative hash
_SYMBOLS_IN_CACHE = 1 << 16


class Words(NamedTuple):
    """A uint32 hash and a start for each word, and whether it was read on the other strand."""

    hashes: Ints
    positions: Ints
    flipped: Bools


def sampled_words(codes: Ints, length: int, every: int, *, stranded: bool) -> Words:
    """About one in `every` of the words of `length` symbols, in order of position.

    A word with an ambiguous symbol is left out. If the `codes` are `stranded`, a word and its
    reverse complement count as one.

    >>> sampled_words(np.array([0, 0, 1, -1, 2, 3, 3]), 3, 1, stranded=True).positions.tolist()
    [0, 4]
    """
    parts = [Words(np.zeros(0, np.uint32), np.zeros(0, np.int32), np.zeros(0, bool))]
    for first in range(0, len(codes) - length + 1, _SYMBOLS_IN_CACHE):
        some = codes[first : first + _SYMBOLS_IN_CACHE + length - 1]
        symbols = some.astype(np.uint32) + np.uint32(1)
        forward = backward = _polynomials(symbols, length)
        if stranded:
            backward = _polynomials(np.uint32(5) - symbols[::-1], length)[::-1]
        hashes = _mixed(forward + backward if stranded else forward)
        picked = np.flatnonzero(hashes <= np.uint32(0xFFFFFFFF // every))
        if some.min() < 0:
            ambiguous = np.flatnonzero(some < 0)
            picked = picked[
                ambiguous.searchsorted(picked) == ambiguous.searchsorted(picked + length)
            ]
        ahead, behind = forward[picked], backward[picked]
        # Hashed again, since the picked hashes are all small and so would collide more often.
        canonical = _mixed(np.minimum(ahead, behind))
        parts.append(Words(canonical, (first + picked).astype(np.int32), behind < ahead))
    return Words(*map(np.concatenate, zip(*parts, strict=True)))


def word_hashes(codes: Ints, length: int) -> Ints:
    """A uint32 hash of the word at each position."""
    return _polynomials(codes.astype(np.uint32) + np.uint32(1), length)


def _polynomials(symbols: Ints, length: int) -> Ints:
    """Each word's symbols as the digits of a number, built by doubling the words' length."""
    words, size = symbols, 1
    for bit in f"{length:b}"[1:]:
        words = words[:-size] * np.uint32(pow(_MULTIPLIER, size, 2**32)) + words[size:]
        size *= 2
        if bit == "1":
            words = words[:-1] * np.uint32(_MULTIPLIER) + symbols[size:]
            size += 1
    return words


def _mixed(values: Ints) -> Ints:
    """Spread each value over all bits, one to one."""
    mixed: Ints = (values ^ values >> np.uint32(15)) * np.uint32(_MULTIPLIER)
    return mixed
