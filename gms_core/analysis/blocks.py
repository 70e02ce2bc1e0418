"""Runs of an alignment's columns that are conserved, variable, or mostly gaps."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.sequence.grid import EMPTY, Grid

_MARGIN = 0.15  # of conservation, by which a column must differ from the median to count
_LEAST_SCORE = 0.75  # about two invariant columns among diverged ones
_SLIGHTEST = 0.2  # of the best score of its kind; beside that, a slighter block is noise
_LEAST_GAP_COLUMNS = 5


class Block(NamedTuple):
    """Columns `start` to `end`, half-open, with their mean conservation."""

    kind: Literal["conserved", "variable", "gaps"]
    start: int
    end: int
    conservation: float


def blocks_of(grid: Grid) -> list[Block]:
    """The strongest of each kind come first. They describe the letters, and test nothing."""
    shares = grid.conservation
    is_gappy = (grid.cells == EMPTY).mean(axis=0) > 0.5
    usual = float(np.median(shares[~is_gappy])) if not is_gappy.all() else 0.0
    # A column of gaps ends a block of letters, and the other way round.
    above = np.where(is_gappy, -np.inf, shares - usual - _MARGIN)
    # A diverged family has little conservation to lose, so the loss is measured as a share of it.
    below = np.where(is_gappy, -np.inf, 1 - shares / (usual or 1) - 2 * _MARGIN)
    gaps = np.where(is_gappy, _LEAST_SCORE / (_LEAST_GAP_COLUMNS - 0.5), -np.inf)
    kinds: dict[Literal["conserved", "variable", "gaps"], Floats]
    kinds = {"conserved": above, "variable": below, "gaps": gaps}
    blocks = []
    for kind, scores in kinds.items():
        found = sorted(_peaks(scores), key=lambda peak: -peak[0])
        blocks += [
            Block(kind, start, end, float(shares[start:end].mean()))
            for score, start, end in found
            if score >= max(_LEAST_SCORE, _SLIGHTEST * found[0][0])
        ]
    return blocks


def _peaks(scores: Floats) -> Iterator[tuple[float, int, int]]:
    """Each run whose sum rises to a peak, with that sum. It ends once the sum has fallen well."""
    total, best, start, end = 0.0, 0.0, 0, 0
    for column, score in enumerate([*scores.tolist(), -np.inf]):
        total += score
        if total > best:
            best, end = total, column + 1
        elif total <= max(0, best - _LEAST_SCORE):
            if best:
                yield best, start, end
            total, best, start = 0.0, 0.0, column + 1
