"""The side from which a shape shows most of itself."""

from functools import cache
from itertools import product
from math import hypot

import numpy as np

from gms_core.arrays import Floats
from gms_core.models.model import Model

FRONT = (0.0, 0.0)
# From behind, the same shows mirrored. From straight above, a camera could not turn on.
_SIDES = sorted(product(range(-75, 91, 15), range(-60, 61, 30)), key=lambda side: hypot(*side))
_SAMPLES = 3000
_CELLS = 80  # across the shape, so that one is about as wide as a tube is drawn
_LEAST_GAIN = 1.05  # for turning further from the front, which the views lay out to be read


def best_side(model: Model) -> tuple[float, float]:
    """The degrees to the right and up from which the shape covers most, and so hides least."""
    if model.settings.dim < 3 or model.shape.period:
        return FRONT
    if model.problem.faces_front:
        return model.problem.front
    points = model.shape.resampled(_SAMPLES).geometry.coords
    points = points - points.mean(axis=0)
    points *= _CELLS / 2 / (np.linalg.norm(points, axis=1).max() or 1)
    if len(points) > 2 * _SAMPLES:
        points = _pooled(points)
    axes = points.T.copy()
    covered = np.array([_covered(plane @ axes) for plane in _planes()])
    # A coil looks alike from many sides, and rounding would choose among them.
    return _SIDES[int(np.argmax(_LEAST_GAIN * covered > covered.max()))]


def axes_at(azimuth: float, elevation: float) -> Floats:
    """The rows right, up and backwards of an upright camera on that side."""
    turn, tilt = np.radians([azimuth, elevation])
    right = np.array([np.cos(turn), 0, -np.sin(turn)])
    back = np.array([np.cos(tilt) * np.sin(turn), np.sin(tilt), np.cos(tilt) * np.cos(turn)])
    up = np.array([-np.sin(tilt) * np.sin(turn), np.cos(tilt), -np.sin(tilt) * np.cos(turn)])
    return np.array([right, up, back])


@cache
def _planes() -> Floats:
    """(sides, 2, 3): right and up."""
    return np.array([axes_at(*side)[:2] for side in _SIDES], np.float32)


def _covered(seen: Floats) -> int:
    column, row = (seen + (_CELLS / 2 + 1)).astype(np.intp)
    return int(np.count_nonzero(np.bincount(column * (_CELLS + 2) + row)))


def _pooled(points: Floats) -> Floats:
    """The mean of the points in each small cube, which bounds the work whatever their order."""
    x, y, z = ((points + (_CELLS / 2 + 1)) / 2).astype(np.intp).T
    cubes = (x * _CELLS + y) * _CELLS + z
    counts = np.bincount(cubes)
    sums = np.column_stack([np.bincount(cubes, axis)[counts > 0] for axis in points.T])
    return (sums / counts[counts > 0, None]).astype(np.float32)
