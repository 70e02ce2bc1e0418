"""The words that set some ranges apart from the rest of the input."""

from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.composition.words import Words

_MOST_LISTED = 6
_FALSE_ALARMS = 0.05  # among all words of a range that is like the rest


class Keyword(NamedTuple):
    """A word, how often the range has it, and how often it would at the rate of the rest."""

    word: str
    found: int
    expected: float


def keywords(words: Words, totals: Floats, ranges: Iterable[tuple[int, int]]) -> list[Keyword]:
    """Those that are more common in `ranges` than chance allows, by Dunning's likelihood ratio.

    `totals` is the spectrum of the whole input.
    """
    inside = np.minimum(sum((words.count(*each) for each in ranges), 0 * totals), totals)
    outside = totals - inside
    if not (inside.any() and outside.any()):
        return []
    # A word and its reverse complement hold half of their count each, and are listed as one.
    columns = np.flatnonzero(np.arange(len(words)) <= words.opposites)
    both = 1 + (columns != words.opposites[columns])
    here, there = inside[columns] * both, outside[columns] * both
    evidence = np.zeros(len(columns))
    for counts in here, there:
        even = (here + there) * counts.sum() / totals.sum()
        evidence += 2 * counts * np.log(counts.clip(min=1e-9) / even.clip(min=1e-9))
    expected = there * here.sum() / there.sum()
    evidence[here <= expected] = 0
    least = NormalDist().inv_cdf(_FALSE_ALARMS / max(len(columns), 2)) ** 2
    return [
        Keyword(words.name(columns[i]), round(here[i]), float(expected[i]))
        for i in np.argsort(-evidence, kind="stable")[:_MOST_LISTED]
        if evidence[i] > least
    ]
