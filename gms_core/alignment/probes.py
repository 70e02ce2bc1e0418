"""How much of a long sequence lies in large repeats, from a few thousand of its words."""

from itertools import pairwise

import numpy as np

from gms_core.alignment.words import word_hashes
from gms_core.arrays import Ints

_PROBES = 2_000
_WORD = 24
_FILTER_BITS = 20  # a table of this many bits passes few other words, and stays in the cache
_NEARBY = 10_000  # symbols; a word that recurs within so many is in a tandem array
_MOST_COPIES = 20  # a word with more, unless they are close by, is in a short interspersed repeat
_REACH = 4  # probes; two that far apart may vouch for each other
_SYMBOLS_AT_ONCE = 1 << 16


def repeated_share(codes: Ints, *, stranded: bool) -> float:
    """The share of evenly spaced words that recur nearby, or together with a neighbouring word.

    It sees tandem arrays, and copies at least 90% alike that are over a thousandth of the length.
    """
    starts = np.linspace(0, len(codes) - _WORD, _PROBES).astype(np.int64)
    words = codes[starts[:, None] + np.arange(_WORD)]
    is_known = (words >= 0).all(axis=1)
    strands = [words, 3 - words[:, ::-1]] if stranded else [words]
    hashes = np.concatenate([word_hashes(each.ravel(), _WORD)[::_WORD] for each in strands])
    known = np.flatnonzero(np.tile(is_known, len(strands)))
    if not len(known):
        return 0
    spacing = len(codes) / _PROBES
    places: list[list[int]] = [[] for _ in hashes]
    is_repeated = np.zeros(_PROBES, bool)
    found_hashes, found_places = _occurrences(codes, hashes[known])
    for word, first, end in zip(known.tolist(), *_ranges(found_hashes, hashes[known]), strict=True):
        own, copies = starts[word % _PROBES], found_places[first:end]
        near = np.diff(copies.searchsorted([own - _NEARBY, own + _NEARBY]))
        is_repeated[word % _PROBES] |= word < _PROBES and near[0] > 1
        places[word] = copies[copies != own].tolist() if end - first <= _MOST_COPIES else []
    for word in known.tolist():
        probe, direction = word % _PROBES, 1 if word < _PROBES else -1
        for step in range(1, min(_REACH + 1, _PROBES - probe)):
            ahead = direction * step * spacing
            offsets = (other - one for one in places[word] for other in places[word + step])
            if any(abs(offset - ahead) < spacing / 4 for offset in offsets):
                is_repeated[[probe, probe + step]] = True
    # A single mutation spoils a word, so those between two that recur count as well.
    for one, other in pairwise(np.flatnonzero(is_repeated).tolist()):
        is_repeated[one:other] |= other - one <= _REACH
    return float(is_repeated[is_known].mean())


def _occurrences(codes: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """The hash and the start of each word that may be `wanted`, in order of both."""
    shift = np.uint32(32 - _FILTER_BITS)
    passes = np.zeros(1 << _FILTER_BITS, bool)
    passes[wanted >> shift] = True
    parts = []
    for first in range(0, len(codes) - _WORD + 1, _SYMBOLS_AT_ONCE):
        hashes = word_hashes(codes[first : first + _SYMBOLS_AT_ONCE + _WORD - 1], _WORD)
        passed = np.flatnonzero(passes.take(hashes >> shift))
        parts.append((hashes[passed], first + passed))
    hashes, places = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(hashes, kind="stable")
    return hashes[order], places[order]


def _ranges(ordered: Ints, values: Ints) -> tuple[Ints, Ints]:
    return ordered.searchsorted(values), ordered.searchsorted(values, "right")
