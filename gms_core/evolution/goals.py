"""What a sequence evolves toward: a line in space, or a low value of a function of its model."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.evolution.files import read_target
from gms_core.evolution.named import FUNCTIONS, SHAPES, along, radius
from gms_core.kernels.starts import aligned
from gms_core.models.folding import model as fold_model
from gms_core.models.model import Model
from gms_core.sequence.record import Alphabet, Record

# A line is compared with a curve at its own points, if their number is within these bounds.
_LEAST_PLACES, _MOST_PLACES = 200, 1000


class Original(TypedDict):
    """A published shape that is the target. Its own length and settings suit it best."""

    alphabet: Alphabet
    length: int
    size: int
    decay: float
    amplifier: str
    radius: float


@dataclass(frozen=True, eq=False)
class Line:
    """(N, 3) `points`, centred and of radius 1, for evenly spaced positions of the sequence."""

    points: Floats
    original: Original | None = None
    measure = "Distance"

    def score(self, model: Model) -> float:
        """The Procrustes disparity: 0 for the same shape at any size, and 1 for nothing alike."""
        curve = along(model, len(self.points))
        shared = np.linalg.svd(curve.T @ self.points, compute_uv=False).sum()
        return max(0.0, float(1 - (shared / len(curve) / radius(curve)) ** 2))

    def at(self, count: int) -> Floats:
        """(count, 3): the line at that many evenly spaced positions."""
        return _respaced(self.points, count)

    def laid_over(self, curve: Floats) -> Floats:
        """The line at the places of a centred (M, 3) `curve`, turned to it and at its size."""
        points = aligned(self.at(len(curve)), curve)
        return points * (radius(curve) / radius(points))


@dataclass(frozen=True, eq=False)
class Function:
    function: Callable[[Model], Any]
    measure: str = "Score"

    def score(self, model: Model) -> float:
        value = self.function(model)
        if not isinstance(value, Real) or math.isnan(value):
            raise InputError(
                f"The target function gave {value!r:.60}. Return one number, lower for better."
            )
        return float(value)


Goal: TypeAlias = Line | Function


def goal_of(target: Any) -> Goal:
    """From a name, a path, points, a `Model`, a `Record` or a function."""
    if isinstance(target, Line):
        return target
    if isinstance(target, str) and target in SHAPES:
        return line_of(SHAPES[target].points())
    if isinstance(target, str) and target in FUNCTIONS:
        return Function(FUNCTIONS[target].function, FUNCTIONS[target].measure)
    if isinstance(target, str) and not os.path.exists(target):  # noqa: PTH110 - any length is safe
        raise InputError(
            f"{target[:40]!r} is neither a file nor a named target. Use one of "
            f"{', '.join([*SHAPES, *FUNCTIONS])}, or a file of points or of a sequence."
        )
    if isinstance(target, str | os.PathLike):
        return goal_of(read_target(Path(target)))
    if isinstance(target, Record):
        return goal_of(fold_model(target))
    if isinstance(target, Model):
        if len(target.as_curves("A target").records) > 1:
            raise InputError("A target is one curve, and this model has several. Model one record.")
        if target.settings.dim not in (2, 3):
            raise InputError("A target lies in 2 or 3 dimensions. Model it again in 3.")
        return line_of(along(target, _MOST_PLACES), _original(target))
    return Function(target) if callable(target) else line_of(target)


def _original(model: Model) -> Original | None:
    settings, (record,) = model.settings, model.records
    if settings.match != "phase" or not isinstance(settings.amplifier, str):
        return None
    return {
        "alphabet": record.alphabet,
        "length": len(record),
        "size": settings.scan_size,
        "decay": settings.decay,
        "amplifier": settings.amplifier,
        "radius": radius(model.shape.points),
    }


def _respaced(points: Floats, count: int) -> Floats:
    """`count` points that run through (N, dim) `points` at the same pace."""
    marks = np.linspace(0, len(points) - 1, count)
    return np.column_stack([np.interp(marks, np.arange(len(points)), axis) for axis in points.T])


def line_of(given: Any, original: Original | None = None) -> Line:
    try:
        points: Floats = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.ndim != 2:
        raise InputError(
            "A target is a name, a path, a model, a function of a model, or points in 2 or 3 "
            "columns."
        )
    if points.shape[1] not in (2, 3) or len(points) < 2:
        raise InputError(
            f"The target has {len(points):,} rows of {points.shape[1]:,} numbers. Give 2 or 3 "
            "columns, and at least 2 rows in order along the line."
        )
    if not np.isfinite(points).all():
        raise InputError("Some of the target's coordinates are missing or infinite. Remove them.")
    points = _respaced(points, min(max(len(points), _LEAST_PLACES), _MOST_PLACES))
    if not (extent := np.ptp(points, axis=0).max()):
        raise InputError("All points of the target are the same. Give a line with some length.")
    points = np.pad((points - points.mean(axis=0)) / extent, [(0, 0), (0, 3 - points.shape[1])])
    return Line(points / radius(points), original)
