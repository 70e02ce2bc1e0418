"""A grid as a sheet: a bicubic spline through a lattice of knots."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypedDict

import numpy as np
from numpy.typing import NDArray

from gms_core.arrays import Floats, Ints
from gms_core.kernels.cubic import interpolate
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.grid import EMPTY, Grid
from gms_core.shapes.geometry import Curve, Geometry, Lattice
from gms_core.shapes.shape import Shape
from gms_core.writing.rows import Column, Decimals, Labels

_PLACES = 3  # of a row or a column between two cells


class GridCells(TypedDict):
    """What a viewer says of each cell, row by row. Its symbol is `vocabulary[codes[cell]]`.

    `positions` count from 0 in the row's record, and are -1 in a gap. Rows that were laid out as
    they are, without gaps, have none. Each row has one of `records`, and `names` if those differ.
    """

    size: tuple[int, int]
    codes: NDArray[np.int32]
    vocabulary: list[str]
    positions: NDArray[np.int32] | None
    records: list[int]
    names: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Surface(Shape):
    """`points` are the `knots` down by the `knots` across, row by row. An item is a cell.

    Pairs hold the rows first. An axis runs from the middle of its first cell to the middle of its
    last, or if it is `closed`, on to the first again. A grid of one row is drawn as a curve.
    """

    kind = "surface"
    noun = "a surface"

    grid: Grid
    closed: tuple[bool, bool]
    knots: tuple[int, int]
    samples: int
    points: Floats
    period: float | None = None

    @property
    def ids(self) -> list[str]:
        return [self.grid.name]

    @property
    def lengths(self) -> tuple[int, ...]:
        return (self.grid.cells.size,)

    def span(self, axis: int) -> int:
        return self.grid.size[axis] - (not self.closed[axis])

    def knot_places(self, axis: int) -> Floats:
        return np.linspace(0, self.span(axis), self.knots[axis], endpoint=not self.closed[axis])

    @cached_property
    def places(self) -> tuple[Floats, Floats]:
        """The rows and the columns of the samples, which share them as the knots do."""
        rows, columns = self.knots
        down = 1 if rows == 1 else max(2, round(math.sqrt(self.samples * rows / columns)))
        down = min(down, max(self.samples // 2, 2))
        across = max(2, self.samples // down)
        return np.linspace(0, self.span(0), down), np.linspace(0, self.span(1), across)

    @cached_property
    def geometry(self) -> Geometry:
        rows, columns = self.places
        coords = self.at(rows, columns).reshape(len(rows) * len(columns), -1)
        if len(rows) == 1:
            curve = Curve(record=0, start=0, end=len(coords), first=0, last=self.span(1))
            return Geometry(coords, self.lengths, (curve,))
        lattice = Lattice(size=(len(rows), len(columns)), cells=self.grid.size, closed=self.closed)
        return Geometry(coords, self.lengths, lattice=lattice)

    def at(self, rows: Floats, columns: Floats, values: Floats | None = None) -> Floats:
        """(R, C, k): the sheet at any `rows` and `columns`, or (M, k) `values` of its knots."""
        lattice = (self.points if values is None else values).reshape(*self.knots, -1)
        for axis, places in enumerate((rows, columns)):
            count, closed = self.knots[axis], self.closed[axis]
            if count > 1:
                steps = places * ((count - (not closed)) / self.span(axis))
                lines = lattice.reshape(count, -1)
                lines = interpolate(lines, steps % count if closed else steps, closed=closed)
                lattice = lines.reshape(len(places), *lattice.shape[1:])
            lattice = lattice.swapaxes(0, 1)
        return np.ascontiguousarray(lattice)

    def moved(self, points: Floats) -> Self:
        return replace(self, points=points)

    def resampled(self, samples: int) -> Self:
        return replace(self, samples=max(samples, 4))

    def points_from(self, other: Shape) -> Floats | None:
        if not isinstance(other, Surface) or (other.knots[0] == 1) != (self.knots[0] == 1):
            return None
        places = (self.knot_places(a) * other.span(a) / max(self.span(a), 1) for a in (0, 1))
        return other.at(*places).reshape(len(self.points), -1)

    def by_item(self, values: Floats) -> Floats:
        rows, columns = (np.arange(cells, dtype=np.float64) for cells in self.grid.size)
        # A spline overshoots, and a fit must stay within its bounds.
        spread = self.at(rows, columns, values.astype(np.float32)).ravel()
        return spread.clip(float(values.min()), float(values.max()))

    def columns(
        self, names: Sequence[str], records: Ints, positions: Floats | Ints, origin: int
    ) -> dict[str, Column]:
        """Whole `positions` are cells, and any others are those of the samples."""
        grid, (height, width) = self.grid, self.grid.size
        if positions.dtype.kind == "f":
            rows, columns = (p.ravel() for p in np.meshgrid(*self.places, indexing="ij"))
            cells, places = self.geometry.items, _PLACES
        else:
            cells, places = positions.astype(np.int32), 0
            rows, columns = np.divmod(cells, width)
        ids = [record.id for record in grid.records]
        return {
            "record": Labels(grid.row_records.take(cells // width % height), ids),
            "row": Decimals(rows + origin, places),
            "column": Decimals(columns + origin, places),
            "symbol": Labels(grid.symbols.indices.take(cells), grid.symbols.names),
        }

    def cells(self) -> GridCells:
        grid = self.grid
        names = [grid.records[record].id for record in grid.row_records.tolist()]
        is_named = len(set(names)) > 1
        within = grid.cells - record_starts(grid.records).take(grid.row_records)[:, None]
        positions = np.where(grid.cells == EMPTY, EMPTY, within).astype(np.int32).ravel()
        return {
            "size": grid.size,
            "codes": np.asarray(grid.symbols.indices, np.int32),
            "vocabulary": [*grid.symbols.names],
            "positions": positions
            if is_named or (within != np.arange(grid.size[1])).any()
            else None,
            "records": grid.row_records.tolist(),
            "names": names if is_named else [],
        }

    def sources(self) -> list[dict[str, str | int]]:
        grid, digest = self.grid, hashlib.sha256()
        for record in grid.records:
            digest.update(f"{record.aligned or record.sequence}\0".encode())
        facts = {"id": grid.name, "alphabet": grid.records[0].alphabet}
        size = dict(zip(("rows", "columns"), grid.size, strict=True))
        return [{**facts, **size, "sha256": digest.hexdigest()}]
