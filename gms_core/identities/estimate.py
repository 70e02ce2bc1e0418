"""The identity of windows, from the share of one's words that the other holds.

A word of k symbols survives with probability identityᵏ, so identity is that share's kth root.
Of a repeat that lies across the border of two windows, one half of a window lies wholly in one of
them. So a half counts alone where it fits clearly better than the whole. Short windows that
share a word are then aligned.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Bools, Floats, Ints
from gms_core.identities.chance import Chance, agreement_of, chance_in
from gms_core.identities.overlaps import LONGEST, realign
from gms_core.identities.sharing import Held, choose_probes, count_shared, words_held
from gms_core.identities.windows import Windows
from gms_core.sequence.encoding import Encoding, encode
from gms_core.sequence.record import Record
from gms_core.stepping import Work, portion

UNLIKE = 0.0
_LEAST_SHARE = 0.02  # of a window's words; under it, a few sampled words would decide
_PROBES = 256, 16_384  # for each window: the fewest, and the most
_ALL_PROBES = 1 << 17  # which few windows divide among themselves
_CLEARLY = 1.5  # standard errors
_CELLS_AT_ONCE = 1 << 16


class Letters(NamedTuple):
    """What every map of some records needs to know of them."""

    encoding: Encoding
    agreement: float


class Estimate(NamedTuple):
    """(rows, columns) identities. One under `floor` cannot be told from chance, and is `UNLIKE`."""

    matrix: Floats
    floor: float
    word_length: int | None


class _Contained(NamedTuple):
    """The share of each row's words that each column holds, or 0 if chance explains it.

    `measured` says which rows have enough words to tell.
    """

    shares: Floats
    measured: Bools


def letters_of(records: Sequence[Record]) -> Letters:
    encoding = encode(records)
    return Letters(encoding, agreement_of(encoding))


def estimate(letters: Letters, size: int, rows: Windows, columns: Windows) -> Work[Estimate]:
    """Compare the windows of `rows` with those of `columns`. None is longer than `size`."""
    encoding = letters.encoding
    stranded = encoding.alphabet == "dna"
    aligns = size <= LONGEST
    chance = chance_in(size, letters.agreement, stranded=stranded, as_filter=aligns)
    words = size - chance.length + 1
    probes = np.clip(_ALL_PROBES // max(len(rows.records), len(columns.records)), *_PROBES)
    stride = max(words / int(probes), 1)
    needed = float(chance.needed(np.array(words / stride), np.array(stride)))
    share = min(max(needed * stride / words, _LEAST_SHARE), 1)
    floor = min(np.floor(100 * share ** (1 / chance.length)), 99) / 100

    def held(windows: Windows) -> Work[Held]:
        return words_held(encoding.codes, windows, chance.length, stranded=stranded)

    # Each window is looked for in the other, and a square map has both ways in one.
    ways = 1 if np.array_equal(rows.edges, columns.edges) else 2
    marks = np.linspace(0, 0.2 if aligns else 1, 2 * ways + 1).tolist()
    sides, found = [], []
    for step, windows in enumerate((rows, columns)[:ways]):
        sides.append((yield from portion(held(windows), *marks[step : step + 2])))
    for step, (one, other) in enumerate(zip(sides, sides[::-1], strict=True), ways):
        work = _contained(one, other, chance, stride)
        found.append((yield from portion(work, *marks[step : step + 2])))
    forth, back = found[0], found[-1]
    matrix = np.maximum(forth.shares, back.shares.T)
    alike = matrix >= floor**chance.length
    np.power(matrix, np.float32(1 / chance.length), out=matrix, where=alike)
    matrix[~alike] = UNLIKE
    matrix[~forth.measured] = matrix[:, ~back.measured] = np.nan
    if aligns:
        aligning = realign(matrix, encoding, (rows, columns)[:ways], chance, size)
        floor = min(floor, (yield from portion(aligning, 0.2, 1)))
    return Estimate(matrix, float(floor), None if aligns else chance.length)


def _contained(one: Held, other: Held, chance: Chance, stride: float) -> Work[_Contained]:
    probes = choose_probes(one, chance.length, stride)
    shared = yield from count_shared(probes, other)
    tried = np.array([probes.counts.sum(axis=0), probes.counts[0]], np.float32)
    strides = np.maximum(np.diff(one.edges) / np.maximum(tried[0], 1), 1)
    needed = chance.needed(tried, strides).astype(np.float32)[..., None]
    measured = tried[0] >= needed[0, :, 0]
    tried = np.maximum(tried, 1)[..., None]
    # Words that overlap stand or fall together, so they count as fewer trials.
    trials = tried[1] * np.minimum(2 * strides / chance.length, 1).astype(np.float32)[:, None]
    shares = np.empty((len(measured), shared.shape[2]), np.float32)
    step = max(_CELLS_AT_ONCE // shares.shape[1], 1)
    for first in range(0, len(shares), step):
        some = slice(first, first + step)
        shares[some] = _best_share(shared[:, some], tried[:, some], needed[:, some], trials[some])
    return _Contained(shares, measured)


def _best_share(shared: Ints, tried: Floats, needed: Floats, trials: Floats) -> Floats:
    whole, half = shared[0] + shared[1] + shared[2], np.maximum(shared[0], shared[2])
    of_whole, of_half = whole / tried[0], half / tried[1]
    error = np.sqrt(of_whole * (1 - of_whole) / trials)
    stands_out = (half >= needed[1]) & ((of_half > of_whole + _CLEARLY * error) | (of_half == 1))
    best: Floats = np.where(stands_out, of_half, of_whole * (whole >= needed[0]))
    return best
