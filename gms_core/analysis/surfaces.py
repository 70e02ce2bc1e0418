"""What is measured on a sheet, for each cell of its grid."""

import numpy as np

from gms_core.analysis.patches import patches_of
from gms_core.arrays import Floats
from gms_core.models.model import Model


def conservation(model: Model) -> Floats:
    """The share of the rows that hold the commonest symbol of the cell's column. Gaps differ."""
    grid = model.as_surface("Conservation").grid
    return np.tile(grid.conservation, grid.size[0])


def agreement(model: Model) -> Floats:
    """The share of the rows that hold the cell's own symbol in its column. It is 0 in a gap."""
    grid = model.as_surface("Agreement").grid
    return grid.agreement.ravel()


def repetition(model: Model) -> Floats:
    """The largest share of the window around the cell that recurs whole windows away."""
    grid, settings = model.as_surface("Repetition").grid, model.settings
    return patches_of(grid, settings.scan_rows, settings.scan_size).shares


def stretch(model: Model) -> Floats:
    """How large a window is drawn at the cell, over the median. Below 1 the sheet has shrunk.

    It is the geometric mean of the distances between the window's opposite sides. Those hold the
    same slots, so the ripple that every window has does not count.
    """
    sheet = model.as_surface("Stretch")
    places = [sheet.knot_places(0), sheet.knot_places(1)]
    logs = []
    for axis, window in enumerate((model.settings.scan_rows, model.settings.scan_size)):
        if sheet.knots[axis] == 1:
            continue
        size = min(window, sheet.span(axis) / (1 + sheet.closed[axis]))
        first = places[axis] - size / 2
        if not sheet.closed[axis]:
            first = first.clip(0, sheet.span(axis) - size)
        near, far = (
            sheet.at(*(side if a == axis else places[a] for a in (0, 1)))
            for side in (first, first + size)
        )
        logs.append(np.log(np.linalg.norm(far - near, axis=2) + 1e-6).ravel())
    sizes = np.mean(logs, axis=0)
    relative: Floats = np.exp(sheet.by_item(sizes - np.median(sizes)))
    return relative
