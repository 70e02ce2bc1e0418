"""A shape's vertices: all that pictures, meshes and the viewer see of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from gms_core.arrays import Bools, Floats, Ints
from gms_core.shapes.links import Links


class Curve(TypedDict):
    """Vertices `start` to `end`, half-open, evenly spaced from position `first` to `last`."""

    record: int
    start: int
    end: int
    first: float
    last: float


class Lattice(TypedDict):
    """Vertices in rows by columns of this `size`, evenly spread over a grid of so many `cells`.

    The last row or column of a `closed` axis repeats the first.
    """

    size: tuple[int, int]
    cells: tuple[int, int]
    closed: tuple[bool, bool]


class GeometryJson(TypedDict):
    """What the viewer draws. It has no line, so `coords` of one axis get a second."""

    kind: Literal["curves", "points", "surface"]
    dim: int
    coords: NDArray[np.float32]
    lengths: list[int]
    curves: list[Curve]
    period: float | None
    links: Links | None
    laneGap: float | None
    lattice: NotRequired[Lattice]


@dataclass(frozen=True, eq=False)
class Geometry:
    """(N, dim) float32 `coords` of records with these `lengths`.

    A `lattice` makes them a sheet, whose one record is the cells of its grid, row by row.
    Without that or `curves` they are loose points: the rows of a table, which is the one record.
    A `period` says that the axes close into circles of that length.
    `lane_gap` is the usual distance between neighbouring strands, where records run in bundles.
    """

    coords: Floats
    lengths: tuple[int, ...]
    curves: tuple[Curve, ...] = ()
    period: float | None = None
    links: Links | None = None
    lane_gap: float | None = None
    lattice: Lattice | None = None

    @cached_property
    def positions(self) -> Floats:
        """(N,) float64: each vertex's 0-based position in its record."""
        if self.lattice:
            rows, columns = nearest_cells(self.lattice)
            return (rows[:, None] * self.lattice["cells"][1] + columns).ravel()
        if not self.curves:
            return np.arange(len(self.coords), dtype=np.float64)
        runs = [np.linspace(c["first"], c["last"], c["end"] - c["start"]) for c in self.curves]
        return np.concatenate(runs)

    @cached_property
    def curve_index(self) -> Ints:
        """(N,) int32"""
        counts = [curve["end"] - curve["start"] for curve in self.curves] or [len(self.coords)]
        return np.repeat(np.arange(len(counts), dtype=np.int32), counts)

    @cached_property
    def record_index(self) -> Ints:
        """(N,) int32"""
        records = np.array([curve["record"] for curve in self.curves] or [0], np.int32)
        return records.take(self.curve_index)

    @property
    def items(self) -> Ints:
        """(N,): the symbol or row that is nearest to each vertex, over all records end to end."""
        lengths = np.array(self.lengths, np.int32)
        within = np.rint(self.positions).astype(np.int32) % lengths.take(self.record_index)
        items: Ints = (lengths.cumsum() - lengths).take(self.record_index) + within
        return items

    @property
    def joined(self) -> Bools:
        """(N,): whether a line runs from each vertex to the next."""
        joined = np.full(len(self.coords), bool(self.curves))
        joined[[curve["end"] - 1 for curve in self.curves]] = False
        return joined

    @property
    def sliding_period(self) -> float | None:
        """The side of the square, if these are the points of a flat map on a torus."""
        return self.period if not self.curves and self.coords.shape[1] == 2 else None

    def to_json(self) -> GeometryJson:
        coords = self.coords if self.coords.shape[1] > 1 else np.pad(self.coords, [(0, 0), (0, 1)])
        plain: GeometryJson = {
            "kind": "curves" if self.curves else "points",
            "dim": coords.shape[1],
            "coords": np.asarray(coords, np.float32),
            "lengths": [*self.lengths],
            "curves": [*self.curves],
            "period": self.period,
            "links": self.links,
            "laneGap": self.lane_gap,
        }
        return {**plain, "kind": "surface", "lattice": self.lattice} if self.lattice else plain


def nearest_cells(lattice: Lattice) -> list[Floats]:
    """The grid's row that is nearest to each row of vertices, and likewise its column."""
    axes = zip(lattice["size"], lattice["cells"], lattice["closed"], strict=True)
    return [np.rint(np.linspace(0, cells - 1 + loop, size)) % cells for size, cells, loop in axes]
