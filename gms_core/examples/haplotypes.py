"""A simulated locus, with one structural variant of each kind."""

import numpy as np

from gms_core.arrays import Ints

_COUNT, _SEED = 24, 0
_FLANK, _INSERTION, _DELETION, _INVERSION, _UNIT = 260, 420, 320, 420, 480
_CARRIERS = 6, 4, 8  # of the insertion, the deletion and the inversion
_MOST_COPIES = 3
_SUBSTITUTIONS = 0.004
_TURNED_EVERY = 4


def simulated_haplotypes() -> str:
    """FASTA of 24 records of 2 to 4 kb. Each header says what its record carries."""
    rng = np.random.default_rng(_SEED)
    flanks = rng.integers(4, size=(5, _FLANK))
    insertion, deletion, inversion, unit = (
        rng.integers(4, size=size) for size in (_INSERTION, _DELETION, _INVERSION, _UNIT)
    )
    carries = np.zeros((_COUNT, len(_CARRIERS)), bool)  # the first has none, as a reference
    carries[1:] = np.transpose([rng.permutation(_COUNT - 1) < count for count in _CARRIERS])
    entries = []
    for number, (inserted, deleted, inverted) in enumerate(carries.tolist(), 1):
        copies, is_turned = int(rng.integers(_MOST_COPIES)) + 1, number % _TURNED_EVERY == 0
        variants = (
            np.tile(insertion, inserted),
            np.tile(unit, copies),
            _other_strand(inversion) if inverted else inversion,
            np.tile(deletion, not deleted),
        )
        pairs = zip(flanks, variants, strict=False)
        bases = np.concatenate([*(part for pair in pairs for part in pair), flanks[-1]])
        bases = (bases + (rng.random(len(bases)) < _SUBSTITUTIONS)) % 4
        letters = "".join("ACGT"[base] for base in (_other_strand(bases) if is_turned else bases))
        traits = [
            f"{copies} cop{'ies' if copies > 1 else 'y'}",
            *["insertion"] * inserted,
            *["inversion"] * inverted,
            *["deletion"] * deleted,
            *["other strand"] * is_turned,
        ]
        entries.append(f">sim{number:02} a simulated locus; {', '.join(traits)}\n{letters}\n")
    return "".join(entries)


def _other_strand(bases: Ints) -> Ints:
    return 3 - bases[::-1]
