"""What is measured on a sheet, for each cell of its grid."""

from itertools import product

import numpy as np

from gms_core.arrays import Bools, Floats, Ints
from gms_core.models.model import Model

REACH = 8  # windows; at the usual decay, affinity has fallen to a sixteenth there


def conservation(model: Model) -> Floats:
    """The share of the rows that hold the commonest symbol of the cell's column. Gaps differ."""
    grid = model.as_surface("Conservation").grid
    return np.tile(grid.conservation(), grid.size[0])


def repetition(model: Model) -> Floats:
    """The largest share of the window around the cell that recurs a whole number of windows away.

    Those are the copies that the scanner can see. It looks `REACH` windows in each direction.
    """
    grid, settings = model.as_surface("Repetition").grid, model.settings
    codes = grid.encoding.codes.reshape(grid.size)
    (height, width), tall, wide = grid.size, settings.scan_rows, settings.scan_size
    # For each place of the window's first cell.
    best = np.zeros((height - tall + 1, width - wide + 1), np.int32)
    for down, across in product(range(REACH + 1), range(-REACH, REACH + 1)):
        top, left, right = down * tall, max(-across, 0) * wide, max(across, 0) * wide
        rows, columns = height - top, width - left - right
        if (down, across) > (0, 0) and rows >= tall and columns >= wide:
            here = codes[:rows, left : left + columns]
            counts = _box_sums(
                (here == codes[top:, right : right + columns]) & (here >= 0), tall, wide
            )
            for row, column in (0, left), (top, right):
                place = best[row : row + counts.shape[0], column : column + counts.shape[1]]
                np.maximum(place, counts, out=place)
    margins = [(side // 2, (side - 1) // 2) for side in (tall, wide)]
    return np.pad(best, margins, "edge").ravel().astype(np.float32) / (tall * wide)


def _box_sums(marks: Bools, tall: int, wide: int) -> Ints:
    totals = np.zeros((marks.shape[0] + 1, marks.shape[1] + 1), np.int32)
    marks.cumsum(axis=1, dtype=np.int32).cumsum(axis=0, out=totals[1:, 1:])
    bands = totals[tall:] - totals[:-tall]
    sums: Ints = bands[:, wide:] - bands[:, :-wide]
    return sums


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
