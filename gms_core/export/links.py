"""The matches that do not shape a model, as faint arcs in its picture."""

import numpy as np

from gms_core.arrays import Bools, Floats
from gms_core.export.drawing import Marks
from gms_core.export.strands import in_space
from gms_core.export.view import shown_records
from gms_core.models.model import Model
from gms_core.shapes.links import POINTS_PER_LINK

_RADIUS = 0.3
_GREY = (196, 201, 211)


def link_points(model: Model) -> Floats:
    """(L · POINTS_PER_LINK, 3): the arcs whose two records are shown."""
    links = model.shape.resampled(0).geometry.links
    if links is None:
        return np.zeros((0, 3), np.float32)
    shown = np.isin(links["records"].reshape(-1, 2), shown_records(model)).all(axis=1)
    return in_space(links["coords"][shown.repeat(POINTS_PER_LINK)])


def link_joints(points: Floats) -> Bools:
    """Whether each of those points is joined to the next."""
    return np.arange(1, len(points) + 1) % POINTS_PER_LINK > 0


def with_links(marks: Marks, placed: Floats) -> Marks:
    """`marks` and the arcs, whose points are `placed` on the same paper."""
    return marks._replace(
        points=np.vstack([marks.points, placed]),
        radii=np.append(marks.radii, np.full(len(placed), _RADIUS)),
        rgb=np.vstack([marks.rgb, np.tile(_GREY, (len(placed), 1))]),
        joined=np.append(marks.joined, link_joints(placed)),
    )
