"""A sheet as lit faces, sorted from back to front, with its rows and columns numbered."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.export.drawing import MARGIN, MUTED, Faces, Marks, Part, Strokes, Text, no_marks
from gms_core.export.projection import Projection, frame
from gms_core.export.strands import directions
from gms_core.export.view import Camera
from gms_core.shapes.surface import Surface

_FACES = 45_000  # keeps an SVG near 3 MB
_LIGHT = np.array([-0.45, -0.6, 0.66])
_BACK_SHADE = 0.8
_TICK, _TICK_TEXT, _TICK_GAP = 5, 9, 30  # the last is the least room between two numbers


def surface_marks(
    sheet: Surface,
    colouring: Colouring,
    camera: Camera | None,
    room: tuple[float, float],
    top: float,
    fills: bool,
) -> tuple[Marks, Projection]:
    (rows, row_cells), (columns, column_cells) = _cuts(sheet, 0), _cuts(sheet, 1)
    points = sheet.at(rows, columns).reshape(-1, 3)
    projection = frame(points, camera, room)
    if fills:
        projection = replace(projection, size=room)
    placed, offset = projection(points), np.array([MARGIN, top + MARGIN])
    numbers = np.arange(len(placed)).reshape(len(rows), -1)
    quads = np.stack([numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]], -1)
    cells = row_cells[:, None] * sheet.grid.size[1] + column_cells
    shown = projection.shows(placed, MARGIN)[quads].all(axis=2)
    corners = placed[quads[shown]]
    normals = directions(np.cross(corners[:, 3] - corners[:, 1], corners[:, 2] - corners[:, 0]))
    is_back = normals[:, 2] < 0
    light = 0.6 + 0.34 * (normals @ _LIGHT) * np.where(is_back, -1, 1) + 0.2 * np.abs(normals[:, 2])
    light *= np.where(is_back, _BACK_SHADE, 1)
    rgb = (colouring.palette[colouring.indices[cells[shown]]] * light[:, None]).clip(0, 255)
    order = np.argsort(corners[..., 2].sum(axis=1), kind="stable")
    faces = Faces(corners[order, :, :2] + offset, np.rint(rgb[order]).astype(np.uint8))
    marks = no_marks(top + projection.size[1] + 2 * MARGIN)._replace(top=top, faces=faces)
    return marks, projection


def edge_numbers(sheet: Surface, projection: Projection, marks: Marks) -> list[Part]:
    """The numbers of rows along the first column, and of columns along the first row."""
    faces, offset = marks.faces, np.array([MARGIN, marks.top + MARGIN])
    assert faces is not None
    return [part for axis in (0, 1) for part in _ticks(sheet, axis, projection, faces, offset)]


def _cuts(sheet: Surface, axis: int) -> tuple[Floats, Ints]:
    """The places between faces along an axis, and the cell of each face.

    Where each cell can have a face of its own, faces end where cells do, so colours stay sharp.
    """
    cells, knots = sheet.grid.size[axis], sheet.knots
    wanted = max(math.sqrt(_FACES * knots[axis] / knots[1 - axis]), 2 * knots[axis])
    count = cells * round(wanted / cells) if wanted > 0.7 * cells else round(wanted)
    cuts = np.linspace(-0.5, cells - 0.5, count + 1)
    if not sheet.closed[axis]:
        cuts = np.unique(cuts.clip(0, cells - 1))
    return cuts, np.rint((cuts[:-1] + cuts[1:]) / 2).astype(np.int32)


def _ticks(
    sheet: Surface, axis: int, projection: Projection, faces: Faces, offset: Floats
) -> Iterator[Part]:
    """Round numbers beside the edge, wherever they are clear of the sheet and of each other."""
    cells = sheet.grid.size[axis]
    step = next(s * 10**p for p in range(9) for s in (1, 2, 5) if cells <= 25 * s * 10**p)
    numbers = np.unique([1, *range(step, cells + 1, step)])
    places = [numbers - 1.0, np.zeros(1)]
    placed = projection(sheet.at(*places[:: 1 - 2 * axis]).reshape(-1, 3))
    middles = faces.corners.mean(axis=1)
    outwards = np.eye(2)[axis] * -1  # rows are numbered on the left, and columns above
    taken: list[Floats] = []
    for number, point, seen in zip(
        numbers, placed[:, :2] + offset, projection.shows(placed, 1), strict=True
    ):
        centre = point + outwards * (_TICK + _TICK_TEXT)
        is_covered = (np.abs(middles - centre).max(axis=1) < _TICK_TEXT).any()
        if seen and not is_covered and all(math.dist(centre, c) > _TICK_GAP for c in taken):
            taken.append(centre)
            yield Strokes(np.array([[*point, *(point + outwards * _TICK)]]), 0.7, MUTED)
            x, y = centre.tolist()
            yield Text(
                x, y + _TICK_TEXT / 2 - 1 + axis * 3, f"{number:,}", _TICK_TEXT, MUTED, "middle"
            )
