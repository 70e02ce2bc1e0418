"""The parts of `Model.view` that exports honour. A saved view may have been edited by hand."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from gms_core.analysis.best_side import FRONT, axes_at, best_side
from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.export.titles import joined_names, shape_title
from gms_core.models.model import Model
from gms_core.shapes.shape import Shape
from gms_core.writing.names import numbered_apart

HIDDEN_NAME = "a hidden record"
FIELD_OF_VIEW = 30  # degrees, as in the page
_SPARE_ROOM = 1.2  # as a curve swings out between its knots


class Camera(NamedTuple):
    """`axes` holds the rows right, up and backwards. `fov` is vertical, in radians.

    `aspect` is the width of its window over the height, where the page has told it.
    """

    position: Floats
    axes: Floats
    distance: float
    fov: float
    aspect: float | None = None


def camera_of(model: Model) -> Camera | None:
    """The saved camera, or None where the view frames the shape by itself."""
    saved = model.view.get("camera")
    return None if saved is None else camera_from(saved)


def camera_from(saved: Mapping[str, Any]) -> Camera:
    try:
        position, target, up = np.array([saved["position"], saved["target"], saved["up"]], float)
        back = position - target
        right = np.cross(up, back)
        axes = np.array([right, np.cross(back, right), back])
        lengths, fov = np.linalg.norm(axes, axis=1), float(saved["fov"])
        aspect = float(saved.get("aspect") or 0)
        if not (np.isfinite(lengths).all() and lengths.all() and 0 < fov < 180):
            raise ValueError("it has no direction or no field of view")
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"The view's camera cannot be used ({error}). Reset the view.") from None
    known = aspect if 0 < aspect < np.inf else None
    return Camera(position, axes / lengths[:, None], float(lengths[2]), np.radians(fov), known)


def first_camera(model: Model) -> Camera | None:
    """The saved camera, or one on the side that shows most. None is the front, framed by itself."""
    if (saved := camera_of(model)) or (side := best_side(model)) == FRONT:
        return saved
    return camera_from(pose_at(model, *side))


def pose_at(model: Model, azimuth: float, elevation: float) -> dict[str, Any]:
    """A camera that sees the whole shape from so many degrees to the right of its front, and up."""
    if model.settings.dim < 3 and (azimuth, elevation) != FRONT:
        raise InputError("A flat shape is seen from the front. Leave out the camera, or use 3D.")
    _, up, back = axes_at(azimuth, elevation)
    coords, links = model.shape.geometry.coords, model.shape.geometry.links
    points = np.vstack([model.shape.points, coords, *([links["coords"]] if links else [])])
    target, distance = whole_view(np.pad(points, [(0, 0), (0, 3 - points.shape[1])]))
    return {
        "position": (target + _SPARE_ROOM * distance * back).tolist(),
        "target": target.tolist(),
        # The page turns its camera about `up`, which stays upright unless it is the line of sight.
        "up": [0, 1, 0] if abs(elevation) < 90 else up.round(9).tolist(),
        "fov": FIELD_OF_VIEW,
    }


def direction_of(model: Model) -> tuple[float, float, float]:
    """From the shape towards the side that shows most, for a viewer that frames it by itself."""
    x, y, z = axes_at(*best_side(model))[2].tolist()
    return x, y, z


def whole_view(points: Floats) -> tuple[Floats, float]:
    """The target and the distance at which a camera sees all the points from any side."""
    target = np.array([(axis.min() + axis.max()) / 2 for axis in points.T], float)
    offsets = np.subtract(points.T, target[:, None].astype(points.dtype), order="C")
    radius = float(np.sqrt(np.square(offsets).sum(axis=0).max())) or 1
    return target, radius / float(np.sin(np.radians(FIELD_OF_VIEW / 2)))


def slide_of(model: Model) -> Floats:
    """How far the user has slid a flat map round its torus."""
    try:
        slide = np.array(model.view.get("slide") or (0, 0), np.float32).reshape(2)
    except (TypeError, ValueError):
        raise InputError("The view's slide is not two numbers. Reset the view.") from None
    return np.nan_to_num(slide, posinf=0, neginf=0)


def torus_remark(shape: Shape) -> str:
    """What a viewer must say of a shape whose axes close into circles."""
    if shape.period is None:
        return ""
    if shape.kind == "curves":
        return "Space wraps round here. The curve is drawn whole, so close places can look apart."
    if shape.points.shape[1] == 2:
        return "Opposite edges are joined. Drag, or use the arrow keys, to slide the points round."
    return "Opposite sides are joined, so a cluster can look cut. A 2D map can be slid round."


def shown_records(model: Model) -> list[int]:
    """The indexes of the records that are not hidden, of which a drawing needs one."""
    if not (shown := model.shown):
        raise InputError("Every record is hidden, so there is nothing to draw. Show at least one.")
    return shown


def record_names(model: Model) -> list[str]:
    """Each record's name in the view, or its id. Equal names are numbered to keep them apart."""
    return numbered_apart(model.names, "{} ({})")


def public_names(model: Model) -> list[str]:
    """Like `record_names`, for a text that is shown: a hidden record goes unnamed."""
    shown = set(shown_records(model))
    return [name if i in shown else HIDDEN_NAME for i, name in enumerate(record_names(model))]


def title_of(model: Model) -> str:
    if isinstance(given := model.view.get("title"), str):
        return given
    if model.view.get("names") or len(model.shown) < len(model.shape.ids):
        names = record_names(model)  # a description could tell what the user has renamed or hidden
        return joined_names([names[record] for record in shown_records(model)])
    return shape_title(model.shape)
