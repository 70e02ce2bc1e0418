"""How alike unrelated windows are: in the words that they share, and when aligned."""

from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.sequence.encoding import Encoding

_MOST_AGREEMENT = 0.5  # or a sequence of one letter would not be like itself
_RAREST_WORD = 2.0**-40  # about 21 bases; longer words only lose sensitivity
_AMPLE = 4_000  # symbols; a window so large has words to spare
_HASHES = 2.0**32
_FALSE_ALARMS = 1e-5  # at most this share of unrelated pairs passes, for each test of a pair
_EDITS_PER_LETTER = 1.5  # distinct edits at one place; not 2, as many gaps give the same text


class Chance(NamedTuple):
    """Words of `length` symbols. `found` is the chance that a window holds a given one."""

    length: int
    agreement: float
    found: float

    def needed(self, words: Floats, stride: Floats) -> Floats:
        """How many of so many `words`, `stride` symbols apart, are more than chance would share.

        Overlapping words are shared in runs. This is Chernoff's bound for a Poisson number of
        runs of geometric length.
        """
        goes_on = np.minimum(self.agreement**stride + self.found, 0.99)[..., None]
        slopes = -np.log(goes_on) * np.linspace(0.05, 0.99, 24)
        growth = np.exp(slopes)
        moments = (1 - goes_on) * growth / (1 - goes_on * growth)
        runs = words[..., None] * self.found * (1 - goes_on)
        bounds = (runs * (moments - 1) - np.log(_FALSE_ALARMS)) / slopes
        least: Floats = np.ceil(bounds.min(axis=-1))
        return least

    def evidence(self, size: int) -> Floats:
        """[length, edits]: the log odds against so good an overlap, or 0 if it may be chance."""
        length, edits = np.ogrid[: size + 1, : size + 1]
        factorials = np.log(np.arange(size + 1).clip(min=1)).cumsum()
        places = factorials[length] - factorials[edits] - factorials[np.abs(length - edits)]
        texts = places + edits * np.log(_EDITS_PER_LETTER / self.agreement)
        odds = -np.logaddexp.accumulate(texts, axis=1) - length * np.log(self.agreement)
        return np.where(odds >= np.log(size / _FALSE_ALARMS), odds, 0)


def agreement_of(encoding: Encoding) -> float:
    """The chance that two unrelated places agree in one more symbol."""
    counts = np.bincount(encoding.codes + 1, minlength=5)[1:].astype(np.float64)
    if encoding.alphabet == "dna":
        counts += counts[::-1]
    shares = counts / max(counts.sum(), 1)
    agreement = min(float(shares @ shares), _MOST_AGREEMENT) or _MOST_AGREEMENT
    # About half of a language's symbols follow from those before them.
    return float(agreement**0.5) if encoding.alphabet == "text" else agreement


def chance_in(size: int, agreement: float, *, stranded: bool, as_filter: bool = False) -> Chance:
    """Words so long that about one pair of unrelated windows in `size` shares any.

    A small window keeps too few such words of a diverged copy, so its words are shorter, unless
    they only serve `as_filter` for an alignment.

    >>> [chance_in(size, 0.25, stranded=True).length for size in (200, 4000, 400_000)]
    [9, 18, 20]
    """
    rarity = float(size) ** -3 * (1 if as_filter else max(_AMPLE / size, 1))
    length = round(np.log(max(rarity, _RAREST_WORD)) / np.log(agreement))
    length = max(min(length, size // 3), 1)
    one = agreement**length * (1 + stranded) + 2 / _HASHES
    return Chance(length, agreement, float(-np.expm1(-(size - length + 1) * one)))
