"""A sheet as triangles: bare for GLB, or as a closed slab for STL."""

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.export.strands import directions
from gms_core.export.tube import Mesh
from gms_core.models.model import Model
from gms_core.shapes.surface import Surface

# Enough vertices to show each cell's colour and each bend, whatever `samples` is.
_FOR_CELL, _FOR_KNOT, _VERTICES = 4, 16, (20_000, 150_000)


def surface_of(model: Model) -> Surface | None:
    """The shape, if it is drawn as faces. A grid of one row is drawn as a curve."""
    return model.shape if isinstance(model.shape, Surface) and model.shape.knots[0] > 1 else None


def skin(sheet: Surface, colouring: Colouring | None) -> Mesh:
    """One layer of triangles, whose normals face the front."""
    wanted = max(_FOR_CELL * sheet.grid.cells.size, _FOR_KNOT * len(sheet.points))
    sheet = sheet.resampled(max(int(np.clip(wanted, *_VERTICES)), 4 * len(sheet.points)))
    height, width = map(len, sheet.places)
    # A closed axis ends on its first vertices, which it then shares.
    rows, columns = height - sheet.closed[0], width - sheet.closed[1]
    lattice = sheet.geometry.coords.reshape(height, width, 3)[:rows, :columns].astype(np.float64)
    numbers = (np.arange(height) % rows)[:, None] * columns + np.arange(width) % columns
    a, b, c, d = numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]
    cells = sheet.geometry.items.reshape(height, width)[:rows, :columns].ravel()
    return Mesh(
        0,
        lattice.reshape(-1, 3),
        _normals(lattice, sheet.closed),
        colouring.indices.take(cells) if colouring else np.zeros_like(cells),
        np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3),
    )


def slab(sheet: Surface, thickness: float) -> Mesh:
    """A front, a back and a rim. `thickness` is a share of the sheet's longest side."""
    front = skin(sheet, None)
    count = len(front.vertices)
    lift = front.normals * (thickness / 2 * np.ptp(front.vertices, axis=0).max())
    start, end = _border(front.triangles, count)
    rim = np.stack([end, start, start + count, end, start + count, end + count], axis=1)
    return Mesh(
        0,
        np.concatenate([front.vertices + lift, front.vertices - lift]),
        np.concatenate([front.normals, -front.normals]),
        np.tile(front.colours, 2),
        np.concatenate([front.triangles, front.triangles[:, ::-1] + count, rim.reshape(-1, 3)]),
    )


def _normals(lattice: Floats, closed: tuple[bool, bool]) -> Floats:
    down, across = (
        np.roll(lattice, -1, axis) - np.roll(lattice, 1, axis)
        if is_closed
        else np.gradient(lattice, axis=axis)
        for axis, is_closed in enumerate(closed)
    )
    return directions(np.cross(down, across).reshape(-1, 3))


def _border(triangles: Ints, count: int) -> tuple[Ints, Ints]:
    """The edges that no other triangle runs along the other way."""
    start, end = triangles.ravel().astype(np.int64), np.roll(triangles, -1, axis=1).ravel()
    is_open = ~np.isin(
        start * count + end, end.astype(np.int64) * count + start, assume_unique=True
    )
    return start[is_open], end[is_open]
