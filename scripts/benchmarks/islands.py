"""Genomes with foreign islands, and how many of those a list of stretches finds."""

from collections.abc import Sequence

import numpy as np

from gms_core.arrays import Rng
from gms_core.composition.stretches import Stretch

_CODONS = np.frombuffer(b"ACGT", np.uint8)[np.indices((4, 4, 4)).reshape(3, -1).T]
_EVENNESS = 3.0  # of a Dirichlet; two species then differ by about 3 points in GC content


def species(rng: Rng, length: int) -> str:
    """Random codons by a usage of their own."""
    usage = rng.dirichlet(np.full(len(_CODONS), _EVENNESS))
    return bytes(_CODONS[rng.choice(len(_CODONS), length // 3 + 1, p=usage)])[:length].decode()


def with_islands(length: int, sizes: Sequence[int], seed: int) -> tuple[str, list[tuple[int, int]]]:
    """A host in which stretches of these `sizes` are each from another species, and where."""
    rng = np.random.default_rng(seed)
    host, room = species(rng, length), length // len(sizes)
    parts, ranges, reached = [], [], 0
    for number, size in enumerate(sizes):
        start = number * room + int(rng.integers(room - size))
        parts += [host[reached:start], species(rng, size)]
        ranges.append((start, reached := start + size))
    return "".join([*parts, host[reached:]]), ranges


def tally(found: Sequence[Stretch], ranges: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The islands of which one stretch holds most, and the stretches that touch no island."""
    shared = np.array(
        [[min(each.end, end) - max(each.start, start) for start, end in ranges] for each in found]
    ).reshape(len(found), len(ranges))
    sizes = np.diff(ranges)[:, 0]
    return int((2 * shared > sizes).any(axis=0).sum()), int((shared <= 0).all(axis=1).sum())
