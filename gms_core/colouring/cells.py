"""Colours for the cells of a grid."""

from dataclasses import replace

import numpy as np

from gms_core.analysis.surfaces import agreement, conservation, repetition, stretch
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_amount, by_kind
from gms_core.colouring.composition import by_symbol
from gms_core.colouring.legend import Swatch
from gms_core.models.model import Model
from gms_core.sequence.grid import EMPTY, Grid, is_picture

_STRETCH_RANGE = (0.5, 2.0)  # fixed, so that an even sheet has an even colour
_CLOSE = 0.85  # median conservation, above which single differences say more than columns do


def usual_scheme(grid: Grid) -> str:
    if grid.size[0] == 1:
        return "column"
    if grid.is_aligned:
        return "agreement" if np.median(grid.conservation) > _CLOSE else "conservation"
    is_drawn = grid.layout == "records" and grid.records[0].alphabet == "text"
    return "symbol" if is_drawn else "repetition"


def by_axis(axis: int, model: Model) -> Colouring:
    name, size = ("row", "column")[axis], model.as_surface("Colouring by row or column").grid.size
    places = np.indices(size, np.float32)[axis].ravel()
    ends = "1", f"{size[axis]:,}"
    return by_amount(
        name, name.title(), places, (0, size[axis] - 1), ends=ends, ramp=palettes.POSITION
    )


def by_cell_symbol(model: Model) -> Colouring:
    grid = model.as_surface("Colouring by cell").grid
    if is_picture(grid.records) and len(grid.symbols.names) <= 255:
        colours = [palettes.NEUTRAL if name == "-" else name.lower() for name in grid.symbols.names]
        return by_kind("symbol", "Colour", grid.symbols, colours)
    return laid_out(by_symbol(grid.records), grid)


def laid_out(colouring: Colouring, grid: Grid) -> Colouring:
    """The colours of the records' symbols, in their cells."""
    return _with_gaps(replace(colouring, indices=grid.lay(colouring.indices, 0).ravel()), grid)


def by_conservation(model: Model) -> Colouring:
    title, ends = "Conservation", ("0%", "100%")
    colouring = by_amount("conservation", title, conservation(model), (0, 1), ends=ends)
    return _with_gaps(colouring, model.as_surface("Conservation").grid)


def by_agreement(model: Model) -> Colouring:
    title, ends = "Same in its column", ("0%", "100%")
    colouring = by_amount("agreement", title, agreement(model), (0, 1), ends=ends)
    return _with_gaps(colouring, model.as_surface("Agreement").grid)


def by_repetition(model: Model) -> Colouring:
    title, ends = "Recurs nearby", ("0%", "100%")
    colouring = by_amount("repetition", title, repetition(model), (0, 1), ends=ends)
    return _with_gaps(colouring, model.as_surface("Repetition").grid)


def by_stretch(model: Model) -> Colouring:
    ends = "shrunk to half", "twice as large"
    values = stretch(model)
    return by_amount("stretch", "Stretch", values, _STRETCH_RANGE, ends=ends, logarithmic=True)


def _with_gaps(colouring: Colouring, grid: Grid) -> Colouring:
    """Empty cells take the last colour of the palette, which a ramp keeps for them."""
    is_empty = grid.cells.ravel() == EMPTY
    if not is_empty.any():
        return colouring
    rgb = np.frombuffer(bytes.fromhex(palettes.GAP[1:]), np.uint8)
    palette = np.vstack([colouring.palette[:255], rgb])
    swatches = (
        *colouring.legend.swatches,
        Swatch("gap" if grid.is_aligned else "empty", palettes.GAP),
    )
    return Colouring(
        colouring.scheme,
        np.where(is_empty, np.uint8(len(palette) - 1), colouring.indices),
        palette,
        replace(colouring.legend, swatches=swatches),
    )
