"""The rows of a table as loose points."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self, TypedDict

import numpy as np
from numpy.typing import NDArray

from gms_core.arrays import Floats, Ints
from gms_core.sequence.table import Table
from gms_core.shapes.geometry import Geometry
from gms_core.shapes.shape import Shape
from gms_core.writing.rows import Column, Labels

_OWN_TITLES = ("row", "x", "y", "z", "fit")  # of the columns that a label may not pose as


class LabelColumn(TypedDict):
    """Row r has the label `names[indices[r]]`."""

    title: str
    indices: NDArray[np.int32]
    names: list[str]


class Rows(TypedDict):
    """If they are `named`, the first label is each row's name."""

    named: bool
    labels: list[LabelColumn]


@dataclass(frozen=True, eq=False, repr=False)
class Points(Shape):
    """One point for each row."""

    kind = "points"
    noun = "the map of a table"
    items: ClassVar[str] = "Rows"

    table: Table
    points: Floats
    period: float | None = None

    @property
    def ids(self) -> list[str]:
        return [self.table.name]

    @property
    def lengths(self) -> tuple[int, ...]:
        return (len(self.points),)

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry(self.points, self.lengths, period=self.period)

    def moved(self, points: Floats) -> Self:
        if self.period:  # twice, as a value just below 0 first rounds to the period itself
            points = points % np.float32(self.period) % np.float32(self.period)
        return replace(self, points=points)

    def resampled(self, samples: int) -> Self:
        return self

    def points_from(self, other: Shape) -> Floats | None:
        return other.points if isinstance(other, Points) and other.lengths == self.lengths else None

    def by_item(self, values: Floats) -> Floats:
        return values.astype(np.float32)

    def columns(
        self, names: Sequence[str], records: Ints, positions: Floats | Ints, origin: int
    ) -> dict[str, Column]:
        rows = positions.astype(np.intp)
        columns: dict[str, Column] = {"row": rows + origin}
        for title, labels in self.table.labels.items():
            while title in _OWN_TITLES or title in columns:
                title += " (label)"
            columns[title] = Labels(labels.indices.take(rows), labels.names)
        return columns

    def rows(self) -> Rows:
        """What the viewer says of the row under the pointer."""
        labels: list[LabelColumn] = [
            {"title": title, "indices": np.asarray(indices, np.int32), "names": [*names]}
            for title, (indices, names) in self.table.labels.items()
        ]
        name = self.table.name_column
        labels.sort(key=lambda column: column["title"] != name)
        return {"named": name is not None, "labels": labels}

    def sources(self) -> list[dict[str, str | int]]:
        values = np.ascontiguousarray(self.table.values, "<f8")
        rows, columns = values.shape
        digest = hashlib.sha256(values.data).hexdigest()
        return [{"id": self.table.name, "rows": rows, "columns": columns, "sha256": digest}]
