"""Grids with planted blocks and patches, and measures of how a sheet shows them."""

import numpy as np

from gms_core import Model
from gms_core.arrays import Ints
from gms_core.sequence.encoding import AMINO_ACIDS

Patch = tuple[slice, slice]


def rows_of(codes: Ints, letters: str = "ACGT") -> list[str]:
    return [row.tobytes().decode() for row in np.frombuffer(letters.encode(), np.uint8)[codes]]


def fasta_of(rows: list[str]) -> str:
    return "".join(f">row{number}\n{row}\n" for number, row in enumerate(rows, 1))


def alignment_with_blocks(
    seed: int, size: tuple[int, int] = (48, 160)
) -> tuple[list[str], slice, slice]:
    """Proteins with 45% of their letters redrawn, but 5% and 95% in two blocks."""
    rng, width = np.random.default_rng(seed), size[1]
    conserved, variable = (slice(width * at // 16, width * (at + 3) // 16) for at in (3, 10))
    rates = np.full(width, 0.45)
    rates[conserved], rates[variable] = 0.05, 0.95
    redrawn = rng.random(size) < rates
    codes = np.where(redrawn, rng.integers(0, 20, redrawn.shape), rng.integers(0, 20, width))
    return rows_of(codes, AMINO_ACIDS), conserved, variable


def grid_with_patch(seed: int, is_copied: bool = True) -> tuple[list[str], tuple[Patch, Patch]]:
    """48 × 144 random residues, in which a patch of 24 × 24 recurs 36 columns on."""
    codes = np.random.default_rng(seed).integers(0, 20, (48, 144))
    first, second = ((slice(12, 36), slice(left, left + 24)) for left in (42, 78))
    if is_copied:
        codes[second] = codes[first]
    return rows_of(codes, AMINO_ACIDS), (first, second)


def heights(model: Model, *blocks: slice) -> list[float]:
    """The distance from the first row to the last in each block of columns, over its median."""
    apart = np.linalg.norm(model.coords[0] - model.coords[-1], axis=1)
    inside = [(b.start <= model.columns) & (model.columns < b.stop) for b in blocks]
    return [float(np.median(apart[columns]) / np.median(apart)) for columns in inside]


def patch_distance(model: Model, copies: tuple[Patch, Patch]) -> float:
    """The median distance between a cell of one copy and the same cell of the other."""
    sheet = model.as_surface("A patch")
    first, second = (
        sheet.at(*(np.arange(side.start, side.stop, dtype=float) for side in copy))
        for copy in copies
    )
    return float(np.median(np.linalg.norm(first - second, axis=2)))
