"""A sheet as lit faces, sorted from back to front."""

import math
from dataclasses import replace

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.export.drawing import MARGIN, Faces, Marks, no_marks
from gms_core.export.projection import Projection, frame
from gms_core.export.strands import directions
from gms_core.export.view import Camera
from gms_core.shapes.surface import Surface

_FACES = 45_000  # keeps an SVG near 3 MB
_LIGHT = np.array([-0.45, -0.6, 0.66])
_LABEL_ROOM = 50  # above and below a ribbon
_BACK_SHADE = 0.8


def surface_marks(
    sheet: Surface,
    colouring: Colouring,
    camera: Camera | None,
    room: tuple[float, float],
    top: float,
    fills: bool,
    share: float,
) -> tuple[Marks, Projection]:
    """A sheet that is in sight as a whole takes this `share` of the room."""
    (rows, row_cells), (columns, column_cells) = _cuts(sheet, 0), _cuts(sheet, 1)
    points = sheet.at(rows, columns).reshape(-1, 3)
    projection = frame(points, camera, room)
    if fills:
        projection = replace(projection, size=room)
    if projection.shows(projection(points), 1).all() and not projection.camera.aspect:
        size = room[0], min(projection.size[1] + _LABEL_ROOM, room[1])
        projection = replace(projection, size=size, scale=share * projection.scale)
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
