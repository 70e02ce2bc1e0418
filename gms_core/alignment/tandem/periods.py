"""Reads the likely periods of a sample from the distances at which its short words recur.

The share of words that recur at a lag tells how alike symbols are that lie so far apart. Each
multiple of a period does about as well as the period, so a lag must beat all shorter ones.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from gms_core.alignment.ragged import pack, ranges, unpack
from gms_core.alignment.scoring import Scoring
from gms_core.arrays import Floats, Ints

_SHORTEST_REACH = 64  # words also recur within a motif such as GGGGCC, so look at least so far
_FOLLOWERS = 48  # a word is paired with at most so many of its next occurrences
_BLUR, _MOST_BLUR = 20, 12  # indels spread a lag by one symbol in so many, and at most so far
_LEAST_IDENTITY = 0.48  # of neighbouring units; no consensus could be learnt from less
_CLOSER = 0.8  # a longer lag counts if symbols differ at most this share as much there
_SIGMAS = 0.5  # standard errors that are taken off each count of words
_HASH = np.uint32(0x9E3779B1)  # Knuth's multiplicative hash


def draft_units(
    samples: Sequence[Ints], offsets: Ints, scoring: Scoring
) -> Iterator[tuple[int, int, int]]:
    """The sample, start and length of a unit for each likely period up to about its offset."""
    sizes = np.array([len(sample) for sample in samples], np.int32)
    reach = np.minimum(np.maximum(offsets + offsets // 5, _SHORTEST_REACH), 2 * sizes // 3) + 1
    # Words are so long that chance gives each about one recurrence within reach.
    rarity = -np.log2(min(float(scoring.frequencies @ scoring.frequencies), 0.5))
    lengths = np.rint(np.log2(np.maximum(reach, _SHORTEST_REACH)) / rarity).astype(np.int32).clip(1)
    at, lags, cut_short = _recurrences(samples, lengths, reach)

    owner, starts = np.arange(len(sizes)).repeat(sizes), np.cumsum(sizes) - sizes
    first, whose = np.cumsum(reach) - reach, np.arange(len(sizes)).repeat(reach)
    lag = ranges(0 * reach, reach)
    counts = _peaks(np.bincount(first[owner[at]] + lags, minlength=len(lag)), lag, reach[whose])
    counts = (counts - _SIGMAS * np.sqrt(counts * lengths[whose])).clip(0)
    places = np.maximum(sizes[whose] - lag - lengths[whose] + 1, 1)
    identity = np.minimum(counts / places, 1) ** (1 / lengths[whose])

    periods: list[list[int]] = [[] for _ in samples]
    errors = np.full(len(sizes), 1 - _LEAST_IDENTITY)
    for row in np.flatnonzero(identity > _LEAST_IDENTITY).tolist():
        if 1 - identity[row] < errors[number := whose[row]]:
            periods[number].append(int(lag[row]))
            errors[number] = _CLOSER * (1 - identity[row])
    for number in np.unique(owner[cut_short]).tolist():
        if offsets[number] > _FOLLOWERS * min(periods[number], default=0) // 2:
            periods[number].append(int(offsets[number]))

    at, lags = unpack(np.sort(pack(at, lags)))
    edges = at.searchsorted(np.append(starts, [len(owner)]))
    for number, size in enumerate(sizes.tolist()):
        rows = slice(edges[number], edges[number + 1])
        for period in periods[number]:
            yield number, _best_unit(at[rows] - starts[number], lags[rows], size, period), period


def _best_unit(at: Ints, lags: Ints, size: int, period: int) -> int:
    """The start of the unit with the fewest errors: that whose words recur in most other units."""
    blur = min(period // _BLUR, _MOST_BLUR)
    in_phase = ((lags + blur) % period <= 2 * blur) & (lags > blur)
    recurs = np.bincount(np.append(at[in_phase], (at + lags)[in_phase]) + 1, minlength=size + 1)
    totals = np.cumsum(np.log1p(recurs))
    return int((totals[period:] - totals[:-period]).argmax())


def _recurrences(samples: Sequence[Ints], lengths: Ints, reach: Ints) -> tuple[Ints, Ints, Ints]:
    """The position and lag of each pair of equal words, and the positions that have yet more."""
    sizes = np.array([len(sample) for sample in samples], np.int32)
    symbols = np.concatenate([*samples, np.zeros(lengths.max(), samples[0].dtype)])
    length, reach = lengths.repeat(sizes), reach.repeat(sizes)
    words = np.arange(len(sizes), dtype=np.uint32).repeat(sizes) * _HASH
    usable = ranges(0 * sizes, sizes) + length <= sizes.repeat(sizes)
    for step in range(lengths.max()):
        letters = symbols[step:][: len(words)] * (step < length)
        words = (words + letters.astype(np.uint32)) * _HASH
        usable &= letters >= 0
    keys, at = unpack(np.sort(pack(words >> 1, np.arange(len(words)))[usable]))
    keys, at = np.append(keys, [-1]), np.append(at, [0])
    rows, found = np.arange(len(at) - 1), []
    for step in range(1, _FOLLOWERS + 1):
        here = at[rows]
        lags = at[rows + step] - here
        kept = np.flatnonzero((keys[rows + step] == keys[rows]) & (lags < reach[here]))
        found.append((here[kept], lags[kept]))
        if not len(rows := rows[kept]):
            break
    positions, lags = map(np.concatenate, zip(*found, strict=True))
    return positions, lags, at[rows]


def _peaks(counts: Ints, lag: Ints, reach: Ints) -> Floats:
    """At each peak, its count with what indels have spread to nearby lags. Elsewhere 0."""
    below, rows = np.append([0], np.cumsum(counts)), np.arange(len(lag))

    def within(radius: Ints) -> tuple[Ints, Ints]:
        left, right = np.minimum(radius, lag), np.minimum(radius, reach - 1 - lag) + 1
        return below[rows + right] - below[rows - left], left + right

    blur = np.minimum(lag // _BLUR, _MOST_BLUR)
    (near, width), (far, far_width) = within(blur), within(4 * blur)
    total = near - (width - 1) * (far - near) / np.maximum(far_width - width, 1)
    height = near + 2 * counts
    is_peak = np.ones(len(lag), bool)
    for step in range(1, int(blur.max()) + 2):
        is_apart = step > blur + 1
        is_peak &= is_apart | (height >= np.roll(height, step)) & (height >= np.roll(height, -step))
    peaks: Floats = total.clip(0) * is_peak
    return peaks
