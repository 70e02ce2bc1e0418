"""A gene's arrow, which runs beside the curve where that has room."""

import numpy as np

from gms_core.arrays import Floats
from gms_core.export.labels.label import Band, Label
from gms_core.export.labels.room import Room
from gms_core.export.labels.screen import Screen
from gms_core.export.strands import norms

BAND_POINTS = 48
_SHIFTS = np.array([5.0, 10, 15, 22, 30])
_SHORTEST = 9  # units; a shorter gene's arrow is drawn this long
_MOST_WINDING = 1.03  # a band cannot follow a curve that winds more between its points
_LEAST_CLEAR = 0.7  # of its length
_LEAST_ONWARD = 0.97
_SPACING = 4  # units between the points that keep other labels off it
_HALF_WIDTH = np.array([2.0, 2.0])


def band_for(label: Label, screen: Screen, room: Room) -> tuple[Band, Floats] | None:
    """The nearest clear band, outside the shape if it can be, with points along it."""
    tail, head = (label.start, label.end)[:: label.strand]
    fine = screen.locate(label.record, np.linspace(tail, head, 3 * BAND_POINTS - 2))[:, :2]
    points = fine[::3]
    length, true_length = (norms(np.diff(each, axis=0)).sum() for each in (points, fine))
    if not 0 < true_length <= _MOST_WINDING * length:
        return None
    if length < _SHORTEST:
        more = float((head - tail) * (_SHORTEST / length - 1) / 2)
        tail, head = tail - more, head + more
        points = screen.locate(label.record, np.linspace(tail, head, BAND_POINTS))[:, :2]
    if not np.isfinite(points).all():
        return None
    shifts = np.outer(_SHIFTS + screen.radius, [1, -1])
    tracks = points + shifts[..., None, None] * normals_of(points)
    is_clear = ~screen.covers(tracks, -1.5) & ~room.meets_line(tracks, _HALF_WIDTH)
    is_clear &= ~room.meets_text(tracks, _HALF_WIDTH).any(axis=2, keepdims=True)
    # Inside a bend that is tighter than its shift, a band would run backwards and loop.
    onward = (np.diff(tracks, axis=2) * np.diff(points, axis=0)).sum(axis=3)
    is_clear &= (onward >= 0).mean(axis=2, keepdims=True) >= _LEAST_ONWARD
    reach = np.square(tracks - screen.middle).sum(axis=(2, 3))
    costs = np.abs(shifts) + (reach < reach[:, ::-1])
    costs[is_clear.mean(axis=2) < _LEAST_CLEAR] = np.inf
    if np.isinf(costs.min()):
        return None
    best = np.unravel_index(costs.argmin(), costs.shape)
    between = np.linspace(0, BAND_POINTS - 1, int(min(length, screen.size.sum()) / _SPACING) + 3)
    track = np.transpose([np.interp(between, range(BAND_POINTS), axis) for axis in tracks[best].T])
    return {"tail": tail, "head": head, "shift": float(shifts[best]), "colour": label.colour}, track


def normals_of(points: Floats) -> Floats:
    """(N, 2) unit vectors to the left of a line through `points`, as one walks along it."""
    ahead = np.gradient(points, axis=0)
    ahead /= np.linalg.norm(ahead, axis=1, keepdims=True) + 1e-9
    return np.asarray(ahead[:, ::-1] * [1, -1])
