"""A finished or unfinished fold or map."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from gms_core.alignment.match import Match, Matches
from gms_core.arrays import Floats, Ints
from gms_core.embedders.embedder import Embedder
from gms_core.errors import InputError
from gms_core.models.recipe import Subject, recipe_for
from gms_core.options.settings import OPTIONS, Settings
from gms_core.problems.problem import Problem
from gms_core.sequence.record import Record
from gms_core.sequence.table import Table
from gms_core.shapes.curves import Curves
from gms_core.shapes.points import Points
from gms_core.shapes.records import RecordPoints
from gms_core.shapes.shape import Shape
from gms_core.shapes.surface import Surface
from gms_core.threads import one_blas_thread

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from gms_core.colouring.colouring import Colouring
    from gms_core.colouring.schemes import Basis
    from gms_core.export.figure_options import FigureOptions


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Records folded into curves or a sheet, or the rows of a table mapped as points.

    `coords` and the arrays beside it are worked out when they are first read.
    `matches` holds what the view of repeats found, and `note` says so if it left any out.
    `view` is how the page showed the model, as JSON.
    """

    shape: Shape
    settings: Settings
    matches: tuple[Match, ...] = ()
    view: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""
    # The problem that a fold has worked out already, which saves doing that again.
    solved: Problem[Any] | None = None

    @property
    def records(self) -> tuple[Record, ...]:
        """The sequences on the curves. A map or a sheet has none."""
        return self.shape.records if isinstance(self.shape, Curves) else ()

    @property
    def table(self) -> Table | None:
        return self.shape.table if isinstance(self.shape, Points) else None

    @property
    def subject(self) -> Subject:
        """What was given: the records, also those of a map, or the table."""
        if isinstance(self.shape, RecordPoints):
            return self.shape.space.records
        if isinstance(self.shape, Surface):
            return self.shape.grid.records
        return self.table or self.records

    @property
    def coords(self) -> Floats:
        """(N, dim) float32: the samples of the curves, or the rows. A sheet's are (R, C, 3)."""
        coords = self.shape.geometry.coords
        return coords.reshape(len(self.rows), -1, 3) if isinstance(self.shape, Surface) else coords

    @property
    def rows(self) -> Floats:
        """(R,) float64: the 0-based row of the grid at each row of a sheet's samples."""
        return self.as_surface("A row of samples").places[0]

    @property
    def columns(self) -> Floats:
        """(C,) float64: the 0-based column of the grid at each column of a sheet's samples."""
        return self.as_surface("A column of samples").places[1]

    @property
    def positions(self) -> Floats:
        """(N,) float64: the 0-based centre of the window, or the row. A loop ends at its length."""
        return self.shape.geometry.positions

    @property
    def record_index(self) -> Ints:
        """(N,) int32: each sample's index into `records`."""
        return self.shape.geometry.record_index

    @property
    def clone_index(self) -> Ints:
        """(N,) int32: which copy of its record a sample is on, counting rounds within clones."""
        return self.shape.geometry.curve_index % (self.settings.clones * self.settings.rounds)

    @property
    def curves(self) -> tuple[slice, ...]:
        """Each curve's range of samples: for each record, clone and round, in that order."""
        return tuple(slice(curve["start"], curve["end"]) for curve in self.shape.geometry.curves)

    @property
    def names(self) -> list[str]:
        """Each record's name in the view, or its id. A table is one record."""
        given = self.view.get("names")
        renamed = {str(i): name for i, name in given.items()} if isinstance(given, dict) else {}
        return [str(renamed.get(str(i)) or name) for i, name in enumerate(self.shape.ids)]

    @property
    def shown(self) -> list[int]:
        """The indexes of the records that the view does not hide."""
        hidden = self.view.get("hidden")
        hidden = hidden if isinstance(hidden, list | tuple) else ()
        return [index for index in range(len(self.shape.ids)) if index not in hidden]

    def at(self, positions: Floats, record: int = 0) -> Floats:
        """(N, dim) float32: the points of one record's curve at any 0-based `positions`."""
        curves = self.as_curves("A point between positions")
        times = np.atleast_1d(np.asarray(positions, np.float64))
        return curves.along(curves.first_clones[record], times)

    def resampled(self, samples: int | None) -> "Model":
        """The same curves with another number of samples, and at least two for each curve."""
        if samples is None or not isinstance(self.shape, Curves | Surface):
            return self
        shape = self.shape.resampled(OPTIONS["samples"].check("samples", samples))
        return replace(self, shape=shape, settings=replace(self.settings, samples=shape.samples))

    def as_curves(self, purpose: str) -> Curves:
        """The shape, for a `purpose` that only curves serve."""
        if not isinstance(self.shape, Curves):
            raise InputError(f"{purpose} needs {Curves.noun}, and this is {self.shape.noun}.")
        return self.shape

    def as_surface(self, purpose: str) -> Surface:
        if not isinstance(self.shape, Surface):
            raise InputError(f"{purpose} needs {Surface.noun}, and this is {self.shape.noun}.")
        return self.shape

    @cached_property
    def problem(self) -> Problem[Any]:
        """What was compared."""
        if self.solved is not None:
            return self.solved
        found = Matches(self.matches)
        found.note = self.note
        return recipe_for(self.subject, self.settings).problem(self.shape, self.settings, found)

    @one_blas_thread
    def embedder(self) -> Embedder[Any]:
        """How it was embedded."""
        return recipe_for(self.subject, self.settings).start(self.problem)

    def __repr__(self) -> str:
        # A notebook keeps this beside the picture, so it follows the view.
        first, *others = [*map(self.names.__getitem__, self.shown)] or ["hidden records"]
        names = f"{first} and {len(others)} more" if others else first
        size = f"{len(self.coords):,} rows" if self.table else f"{self.settings.samples:,} samples"
        return f"<Model of {names}: {size} in {self.settings.dim}D>"

    # These are conveniences over higher layers, which load only when they are called.

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        colouring: "Basis | Colouring | None" = None,
        **options: "Unpack[FigureOptions]",
    ) -> None:
        """Write the model in the format that the extension of `path` names.

        `options` are a figure's, such as `title`, `camera` and `size`; see docs/exports.md.
        """
        from gms_core.export.formats import save

        save(self, path, colouring=colouring, **options)

    def plot(self, **options: Any) -> "Figure":
        """Draw the model with Matplotlib."""
        from gms_core.notebook.plot import plot

        return plot(self, **options)

    def to_dataframe(self) -> "DataFrame":
        """One row for each sample."""
        from gms_core.notebook.frame import to_dataframe

        return to_dataframe(self)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from gms_core.notebook.widget import display_data

        return display_data(self)
