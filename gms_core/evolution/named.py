"""The targets that have a name: some shapes, and some functions of a model."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.models.model import Model

_PLACES = 200


class NamedShape(NamedTuple):
    """`axes` gives two or three coordinates for angles from 0 to 2π."""

    title: str
    axes: Callable[[Floats], tuple[Floats, ...]]

    def points(self) -> Floats:
        return evenly(np.column_stack(self.axes(np.linspace(0, 2 * np.pi, 10 * _PLACES))))


class NamedFunction(NamedTuple):
    """Evolution lowers `function`, which `measure` describes."""

    title: str
    measure: str
    function: Callable[[Model], float]


def evenly(line: Floats) -> Floats:
    """200 points at equal distances along a line of (N, dim) points."""
    travelled = np.append([0], np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())
    marks = np.linspace(0, travelled[-1], _PLACES)
    return np.column_stack([np.interp(marks, travelled, axis) for axis in line.T])


def along(model: Model, count: int = _PLACES) -> Floats:
    """(count, dim) float64: the first record's curve at evenly spaced positions, centred."""
    points = model.at(np.linspace(0, len(model.records[0]) - 1, count)).astype(np.float64)
    centred: Floats = points - points.mean(axis=0)
    return centred


def radius(points: Floats) -> float:
    """The root mean square distance of (N, dim) points from their centre."""
    return float(np.sqrt(points.var(axis=0).sum()))


def _thickness(model: Model) -> float:
    points = along(model)
    return float(np.linalg.svd(points, compute_uv=False)[-1] / np.linalg.norm(points))


def _polar(distance: Floats, angle: Floats) -> tuple[Floats, Floats]:
    return distance * np.sin(angle), distance * np.cos(angle)


def _heart(u: Floats) -> tuple[Floats, Floats]:
    height = 13 * np.cos(u) - 5 * np.cos(2 * u) - 2 * np.cos(3 * u) - np.cos(4 * u)
    return 16 * np.sin(u) ** 3, height


def _helix(u: Floats) -> tuple[Floats, Floats, Floats]:
    """Its axis is turned a little toward the eye, or it would look like a wave."""
    along_axis, across, turn = 0.64 * u, np.sin(3 * u), 0.5
    return (
        along_axis * np.cos(turn) + across * np.sin(turn),
        np.cos(3 * u),
        across * np.cos(turn) - along_axis * np.sin(turn),
    )


def _trefoil(u: Floats) -> tuple[Floats, Floats, Floats]:
    return np.sin(u) + 2 * np.sin(2 * u), np.cos(u) - 2 * np.cos(2 * u), -np.sin(3 * u)


SHAPES = {
    "ring": NamedShape("Ring", lambda u: (np.sin(u), np.cos(u))),
    "heart": NamedShape("Heart", _heart),
    "star": NamedShape("Star", lambda u: _polar(1 + 0.35 * np.cos(5 * u), u)),
    "eight": NamedShape("Figure eight", lambda u: (2 * np.sin(u), np.sin(2 * u), np.cos(u) / 5)),
    "spiral": NamedShape("Spiral", lambda u: _polar(u + 1.5, 2 * u)),
    "wave": NamedShape("Wave", lambda u: (u, 1.3 * np.sin(2 * u))),
    "helix": NamedShape("Helix", _helix),
    "trefoil": NamedShape("Trefoil knot", _trefoil),
}
FUNCTIONS = {
    "compact": NamedFunction("Most compact", "Radius", lambda model: radius(along(model))),
    "open": NamedFunction("Most open", "1 / radius", lambda model: 1 / radius(along(model))),
    "flat": NamedFunction("Flattest", "Thickness / radius", _thickness),
}
