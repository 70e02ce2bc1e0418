"""Random DNA with repeats whose places are known."""

from typing import NamedTuple

import numpy as np

from gms_core.arrays import Ints


class Pair(NamedTuple):
    """Two half-open ranges of one sequence, the earlier first."""

    query_start: int
    query_end: int
    target_start: int
    target_end: int
    inverted: bool
    identity: float


def random_bases(rng: np.random.Generator, length: int, gc: float = 0.5) -> Ints:
    return rng.choice(4, length, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2)


def spell(bases: Ints) -> str:
    return np.frombuffer(b"ACGT", np.uint8)[bases].tobytes().decode()


def mutate(rng: np.random.Generator, bases: Ints, changed: float, indels: float = 0) -> Ints:
    """A copy with those shares of substitutions and of single-base indels."""
    copy = bases.copy()
    places = rng.choice(len(bases), round(changed * len(bases)), replace=False)
    copy[places] = (copy[places] + rng.integers(1, 4, len(places))) % 4
    copy = np.delete(copy, rng.integers(len(copy), size=round(indels * len(copy) / 2)))
    places = rng.integers(len(copy), size=len(bases) - len(copy))
    return np.insert(copy, places, rng.integers(4, size=len(places)))


def plant_family(copies: int, seed: int = 0) -> tuple[str, list[tuple[int, int]]]:
    """Copies of 300 bases, each 9% from their ancestor, at uneven gaps, and where they lie."""
    rng = np.random.default_rng(seed)
    element = random_bases(rng, 300)
    bases = random_bases(rng, 1000 * copies)
    starts = (1000 * np.arange(copies) + rng.integers(600, size=copies)).tolist()
    for start in starts:
        bases[start : start + 300] = mutate(rng, element, 0.08, 0.01)
    return spell(bases), [(start, start + 300) for start in starts]


def plant(length: int, count: int, seed: int = 0, longest: int = 2000) -> tuple[str, list[Pair]]:
    """Repeats of 150 to `longest` bases, 85 to 100% identical, half inverted, half with indels."""
    rng = np.random.default_rng(seed)
    bases = random_bases(rng, length)
    room = length // (2 * count)
    pairs = []
    for slots in np.sort(rng.permutation(2 * count).reshape(-1, 2)):
        size = round(150 * (longest / 150) ** rng.random())
        identity, indels = rng.uniform(0.85, 1), rng.choice([0, 0.015])
        query, target = (slots * room + rng.integers(room - size, size=2)).tolist()
        copy = mutate(rng, bases[query : query + size], max(1 - identity - indels, 0), indels)
        inverted = bool(rng.integers(2))
        bases[target : target + size] = 3 - copy[::-1] if inverted else copy
        pairs.append(Pair(query, query + size, target, target + size, inverted, identity))
    return spell(bases), pairs
