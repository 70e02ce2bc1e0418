"""Made-up grids whose blocks and patches are known."""

import numpy as np

from gms_core.arrays import Ints
from gms_core.sequence.encoding import AMINO_ACIDS

_CLADES, _MEMBERS, _COLUMNS = 4, 10, 150
CONSERVED = slice(22, 34), slice(118, 128)
VARIABLE, INSERTED = slice(52, 72), slice(94, 100)
COPIES = (slice(8, 32), slice(16, 40)), (slice(8, 32), slice(48, 72))
_LETTERS = np.frombuffer(f"{AMINO_ACIDS}-".encode(), np.uint8)


def simulated_family() -> str:
    """Aligned FASTA of four clades, with two conserved blocks, a variable one and an insertion."""
    rng, rates = np.random.default_rng(1), np.full(_COLUMNS, 0.3)
    rates[VARIABLE] = 0.9
    for block in CONSERVED:
        rates[block] = 0.015
    rows = rng.integers(0, 20, (1, _COLUMNS))
    for children in _CLADES, _MEMBERS:
        rows = rows.repeat(children, axis=0)
        rows = np.where(rng.random(rows.shape) < rates, rng.integers(0, 20, rows.shape), rows)
    rows[_MEMBERS:, INSERTED] = len(AMINO_ACIDS)
    names = (f"{'ABCD'[row // _MEMBERS]}{row % _MEMBERS + 1}" for row in range(len(rows)))
    return "".join(f">{name}\n{line}\n" for name, line in zip(names, _lines(rows), strict=True))


def patched_rows(is_copied: bool = True) -> str:
    """FASTA of 40 rows of 88 random residues, in which a square of 24 recurs 32 columns on."""
    rows = np.random.default_rng(1).integers(0, 20, (40, 88))
    if is_copied:
        rows[COPIES[1]] = rows[COPIES[0]]
    return "".join(f">row{number}\n{line}\n" for number, line in enumerate(_lines(rows), 1))


def _lines(rows: Ints) -> list[str]:
    return [row.tobytes().decode() for row in _LETTERS[rows]]
