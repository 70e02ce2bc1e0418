"""A model as one camera sees it, and the room that it leaves for labels."""

from dataclasses import replace

import numpy as np

from gms_core.arrays import Bools, Floats, Ints
from gms_core.export.links import link_joints, link_points
from gms_core.export.projection import Projection, frame
from gms_core.export.strands import in_space, trace
from gms_core.export.view import camera_of, first_camera
from gms_core.models.model import Model
from gms_core.shapes.surface import Surface

_CELL = 2  # units on the side of a cell of the map of what is covered
_MOST_POINTS = 200_000
_MOST_STEPS = 40  # that fill in one segment
_FRAMED = 0.86  # of a viewer, which the whole shape fills
_CLEARANCE = 1.5


class Screen:
    """`size` units wide and high. The `projection` is drawn from `origin`, in tubes of `radius`."""

    def __init__(
        self,
        model: Model,
        projection: Projection,
        size: tuple[float, float],
        radius: float,
        origin: tuple[float, float] = (0, 0),
    ) -> None:
        self.model, self.size, self.radius = model, np.array(size), radius
        self._projection, self._origin = projection, np.array([*origin, 0])
        strands = trace(model, most=_MOST_POINTS)
        self.points: Floats = self._project(strands.points)
        filled = self._filled(self.points, strands.joined)
        rows, columns = self._cells(filled).T[::-1]
        shape = tuple(np.ceil(self.size[::-1] / _CELL).astype(int) + 1)
        self._front = np.full(shape, -np.inf, np.float32)
        np.maximum.at(self._front, (rows, columns), filled[:, 2].astype(np.float32))
        self._totals = _totals(np.isfinite(self._front))
        arcs, has_arc = self._project(link_points(model)), np.zeros(shape, bool)
        arcs = self._filled(arcs, link_joints(arcs))
        has_arc[tuple(self._cells(arcs).T[::-1])] = True
        self._arc_totals = _totals(has_arc)
        self.middle: Floats = filled[:, :2].mean(axis=0) if len(filled) else self.size / 2

    def locate(self, record: int, positions: Floats) -> Floats:
        """(N, 3): x, y and nearness at positions of a record. They are NaN behind the camera."""
        if isinstance(sheet := self.model.shape, Surface):
            places = np.column_stack(np.divmod(positions, sheet.grid.size[1]))[..., None]
            return self._project(np.array([sheet.at(*at) for at in places]).reshape(-1, 3))
        if not self.model.records:
            return self.points[positions.astype(np.intp)]
        return self._project(in_space(self.model.at(positions, record)))

    def shows(self, points: Floats) -> Bools:
        return np.asarray(((points[..., :2] >= 0) & (points[..., :2] <= self.size)).all(axis=-1))

    def is_in_front(self, points: Floats) -> Bools:
        """Whether each of these points of the shape is on the screen, and hidden by no other."""
        seen = self.shows(points)
        rows, columns = self._cells(np.where(seen[:, None], points, 0)).T[::-1]
        return np.asarray(seen & (points[:, 2] >= self._front[rows, columns] - 3 * self.radius))

    def covers(self, middles: Floats, half_size: Floats | float) -> Bools:
        """Whether boxes with these (..., 2) `middles` would touch the shape."""
        return self._holds(self._totals, middles, half_size + self.radius + _CLEARANCE)

    def covers_arc(self, middles: Floats, half_size: Floats) -> Bools:
        """Whether a faint arc would strike through such boxes."""
        return self._holds(self._arc_totals, middles, half_size)

    def _holds(self, totals: Ints, middles: Floats, reach: Floats | float) -> Bools:
        low, high = self._cells(middles - reach), self._cells(middles + reach) + 1
        (left, top), (right, bottom) = np.moveaxis(low, -1, 0), np.moveaxis(high, -1, 0)
        inside = totals[bottom, right] - totals[top, right] - totals[bottom, left]
        return np.asarray(inside + totals[top, left] > 0)

    def _project(self, coords: Floats) -> Floats:
        placed = self._projection(coords)
        placed[~self._projection.shows(placed, np.inf)] = np.nan
        return np.asarray(placed + self._origin)

    def _cells(self, points: Floats) -> Ints:
        return np.asarray((points[..., :2].clip(0, self.size) / _CELL).astype(np.intp))

    def _filled(self, points: Floats, joined: Bools) -> Floats:
        """The points on the screen, with enough between them that no label slips through."""
        seen = self.shows(points)
        kept = np.flatnonzero(seen | (joined & np.roll(seen, -1)))
        ahead = np.nan_to_num(points[(kept + joined[kept])] - points[kept])
        counts = (np.abs(ahead[:, :2]).max(axis=1, initial=0) // (2 * _CELL) + 1).astype(np.intp)
        counts = counts.clip(max=_MOST_STEPS)
        owners = np.arange(len(kept)).repeat(counts)
        shares = (np.arange(len(owners)) - (counts.cumsum() - counts)[owners]) / counts[owners]
        filled = points[kept][owners] + ahead[owners] * shares[:, None]
        return np.asarray(filled[self.shows(filled)])


def _totals(taken: Bools) -> Ints:
    """How many cells are taken above and to the left of each corner."""
    return np.pad(taken.cumsum(0).cumsum(1), [(1, 0), (1, 0)])


def screen_of(model: Model, size: tuple[float, float], radius: float) -> Screen:
    """As a viewer of this `size` shows it, by the view's camera or else whole."""
    camera = camera_of(model)
    points = np.zeros((1, 3)) if camera else trace(model, most=_MOST_POINTS).points
    room = size if camera else (_FRAMED * size[0], _FRAMED * size[1])
    seeing = camera._replace(aspect=size[0] / size[1]) if camera else first_camera(model)
    projection = frame(points, seeing, room)
    return Screen(model, replace(projection, size=size), size, radius)
