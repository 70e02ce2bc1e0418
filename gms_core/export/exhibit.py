"""A model as the viewer takes it, for the HTML export and the notebook widget."""

from dataclasses import asdict
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from gms_core.arrays import Floats
from gms_core.colouring.colouring import Colouring
from gms_core.colouring.legend import LegendJson
from gms_core.export.hidden import shown_geometry, shown_legend, shown_mask
from gms_core.export.labels.label import Placed
from gms_core.export.labels.layout import lay_out
from gms_core.export.labels.screen import screen_of
from gms_core.export.layout import Footer, footer
from gms_core.export.provenance import caption_of, remark_of
from gms_core.export.view import (
    camera_of,
    direction_of,
    public_names,
    slide_of,
    title_of,
    torus_remark,
)
from gms_core.models.model import Model
from gms_core.sequence.record import Record
from gms_core.shapes.geometry import GeometryJson
from gms_core.shapes.points import Points, Rows
from gms_core.shapes.surface import GridCells, Surface

Vector: TypeAlias = tuple[float, float, float]

# The spline through the knots is smooth at this density, so more samples would only add bytes.
_SAMPLES_PER_KNOT = 12
_ENOUGH_SAMPLES = 8_000
# Labels are laid out for a desk and for a phone. The viewer takes the nearer, and shows what fits.
_USUAL_STAGE, _USUAL_RADIUS = (1000, 560), 6
_NARROW_STAGE, _NARROW_RADIUS = (350, 380), 5


class ExhibitRecord(TypedDict):
    """`separator` parts the symbols. A feature is a name, a start and an end."""

    name: str
    length: int
    sequence: str
    separator: str
    features: list[tuple[str, int, int]]


class Pose(TypedDict):
    """A camera. `fov` is its vertical field of view, in degrees."""

    position: Vector
    target: Vector
    up: Vector
    fov: float


class Content(TypedDict):
    """All that the HTML export and the widget show. A map has `rows`, and a surface a `grid`."""

    title: str
    remark: str
    geometry: GeometryJson
    records: list[ExhibitRecord]
    rows: Rows | None
    grid: GridCells | None
    hidden: list[int]
    camera: Pose | None
    side: Vector
    slide: tuple[float, float]
    indices: NDArray[np.uint8]
    palette: NDArray[np.uint8]
    legend: LegendJson
    footer: Footer
    labels: list[Placed]
    narrowLabels: list[Placed]


def exhibit(model: Model, colouring: Colouring) -> dict[str, Any]:
    """The `Content` as JSON values, except that each array is its little-endian bytes."""
    return {key: _packed(value) for key, value in _content(model, colouring).items()}


def _content(model: Model, colouring: Colouring) -> Content:
    knots = len(model.shape.points) * model.settings.rounds
    samples = min(model.settings.samples, max(_SAMPLES_PER_KNOT * knots, _ENOUGH_SAMPLES))
    names, shown, legend = public_names(model), shown_mask(model), shown_legend(model, colouring)
    right, up = slide_of(model).tolist()
    return {
        "title": title_of(model),
        "remark": f"{remark_of(model)} {torus_remark(model.shape)}".strip(),
        "geometry": shown_geometry(model.shape.resampled(samples).geometry, shown).to_json(),
        "records": list(map(_record, model.records, names, shown)),
        "rows": model.shape.rows() if isinstance(model.shape, Points) else None,
        "grid": model.shape.cells() if isinstance(model.shape, Surface) else None,
        "hidden": np.flatnonzero(~shown).tolist(),
        "camera": _camera(model),
        "side": direction_of(model),
        "slide": (right, up),
        "indices": np.asarray(colouring.indices[shown.repeat(model.shape.lengths)], np.uint8),
        "palette": np.asarray(colouring.palette, np.uint8),
        "legend": legend.to_json(),
        "footer": footer(legend, caption_of(model)),
        "labels": lay_out(screen_of(model, _USUAL_STAGE, _USUAL_RADIUS), colouring),
        "narrowLabels": lay_out(screen_of(model, _NARROW_STAGE, _NARROW_RADIUS), colouring),
    }


def _packed(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.astype(value.dtype.newbyteorder("<"), copy=False).tobytes()
    if isinstance(value, dict):
        return {key: _packed(item) for key, item in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return list(map(_packed, value))
    return asdict(value) if isinstance(value, Footer) else value


def _record(record: Record, name: str, is_shown: bool) -> ExhibitRecord:
    if not is_shown:  # it keeps its place, as a widget's selection counts in the model's records
        return {"name": name, "length": 0, "sequence": "", "separator": "", "features": []}
    return {
        "name": name,
        "length": len(record),
        "sequence": record.sequence,
        "separator": "" if record.unit == "character" else "\n",
        "features": [
            (feature.name or feature.kind, span.start, span.end)
            for feature in record.features
            if feature.kind != "source"
            for span in feature.spans
        ],
    }


def _camera(model: Model) -> Pose | None:
    camera = camera_of(model)
    if camera is None:
        return None
    return {
        "position": _vector(camera.position),
        "target": _vector(camera.position - camera.distance * camera.axes[2]),
        "up": _vector(np.asarray(model.view["camera"]["up"], float)),
        "fov": float(np.degrees(camera.fov)),
    }


def _vector(values: Floats) -> Vector:
    x, y, z = values.tolist()
    return x, y, z
