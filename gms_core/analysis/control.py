"""The shuffled control of a model: the same symbols and settings, and none of the order."""

from dataclasses import replace

import numpy as np

from gms_core.models.folding import Folding
from gms_core.models.model import Model
from gms_core.sequence.grid import EMPTY, Grid
from gms_core.sequence.record import Record
from gms_core.sequence.shuffle import shuffled
from gms_core.shapes.surface import Surface


def control_of(model: Model) -> Folding:
    """Each record is shuffled on its own, but a grid as a whole."""
    if not isinstance(model.shape, Surface):
        copies = [shuffled(record, rng=seed) for seed, record in enumerate(model.records)]
        return Folding(copies, model.settings)
    grid = model.shape.grid
    settings = replace(model.settings, stack_units=False, sort_rows=False, width=grid.size[1])
    return Folding(_shuffled_rows(grid), settings)


def _shuffled_rows(grid: Grid) -> list[Record]:
    """The gaps of an alignment stay where they are. Those between units are filled."""
    indices, names = grid.symbols
    first, is_filled = grid.records[0], grid.cells.ravel() != EMPTY
    generator, cells = np.random.default_rng(0), indices.copy()
    cells[is_filled] = generator.permutation(indices[is_filled])
    if grid.layout == "units":
        cells[~is_filled] = generator.choice(indices[is_filled], (~is_filled).sum())
    rows = cells.reshape(grid.size) if grid.layout == "records" else cells[None]
    if grid.layout == "wrapped":
        rows = rows[:, is_filled]
    joint = "" if first.unit == "character" else "\n"
    texts = [joint.join(map(names.__getitem__, row)) for row in rows.tolist()]
    if first.alphabet == "text":
        return [Record(text, "text", "control", unit=first.unit) for text in texts]
    return [
        Record(text.replace("-", ""), first.alphabet, "control", aligned=text) for text in texts
    ]
