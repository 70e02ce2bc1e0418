"""Marks as flat strokes and discs from back to front, for the formats that have no depth."""

from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.export.drawing import Marks
from gms_core.export.strands import directions

RIM_WIDTH = 0.4
SEAM_WIDTH = 0.5  # of a face's outline in its own colour, which covers the seams of smoothing
# Strokes laid over each other to look round: their share of the width, and black (-) or white (+).
_SHADED = [(1.0, -0.45), (0.74, 0.0), (0.26, 0.3)]
_PLAIN = [(1.0, -0.1)]
_RIM_TINT = -0.3
_LEAST_SHADED_RADIUS = 1.0
_OVERLAP = 0.35  # each stroke reaches this much further than the one below, to cover its seam


class Coat(NamedTuple):
    """One stroke for each bead: a quadratic curve from `start` to `end`, drawn towards `bend`."""

    start: Floats
    bend: Floats
    end: Floats
    rgb: Ints
    widths: Floats


class Discs(NamedTuple):
    """Small ones have no `rims`, which would be all that shows of them."""

    centres: Floats
    radii: Floats
    rgb: Ints
    rims: Ints | None


def coats(marks: Marks) -> list[Coat]:
    """A bead gets all its coats before the next one is painted.

    Each is a curve from one segment's middle to the next one's, so that they all meet.
    """
    # Tubes that touch keep one order, where sorting by exact depth would interleave their beads.
    order = np.argsort(np.rint(marks.points[:, 2] / (2 * marks.radii.mean())), kind="stable")
    xy = marks.points[:, :2]
    ahead = (np.roll(xy, -1, axis=0) - xy) * marks.joined[:, None] / 2
    at, ahead, behind = xy[order], ahead[order], -np.roll(ahead, 1, axis=0)[order]
    layers = _SHADED if marks.radii.mean() >= _LEAST_SHADED_RADIUS else _PLAIN
    painted = []
    for level, (share, tint) in enumerate(layers, 1):
        start, end = (at + way + directions(way) * (_OVERLAP * level) for way in (behind, ahead))
        rgb, widths = _tinted(marks.rgb[order], tint), 2 * share * marks.radii[order]
        painted.append(Coat(start, at, end, rgb, widths))
    return painted


def discs(marks: Marks) -> Discs:
    order = np.argsort(marks.points[:, 2], kind="stable")
    # Of dots on nearly the same spot only the front one shows, which bounds the file's size.
    column, row = (marks.points[order, :2] / marks.radii.min()).astype(np.int64).T
    _, fronts = np.unique((column << 32 | row)[::-1], return_index=True)
    order = order[np.sort(len(order) - 1 - fronts)]
    rgb = marks.rgb[order]
    rims = _tinted(rgb, _RIM_TINT) if marks.radii.mean() >= _LEAST_SHADED_RADIUS else None
    return Discs(marks.points[order, :2], marks.radii[order], _tinted(rgb, 0), rims)


def _tinted(rgb: Floats, tint: float) -> Ints:
    tinted: Ints = np.rint(rgb * (1 - abs(tint)) + 255 * max(tint, 0)).astype(np.uint8)
    return tinted
