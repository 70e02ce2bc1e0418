"""The widget. web/src/widget/main.ts is its other half."""

from collections.abc import Iterable
from operator import index
from typing import Any

import anywidget
import traitlets

from gms_core.alignment.match import Place
from gms_core.assets import read_asset
from gms_core.colouring.colouring import Colouring
from gms_core.colouring.schemes import Basis
from gms_core.errors import InputError
from gms_core.export.colours import colouring_of
from gms_core.export.exhibit import exhibit
from gms_core.models.model import Model
from gms_core.sequence.record import Record
from gms_core.sequence.regions import region

_Selection = traitlets.TraitType[tuple[Place, ...], Iterable[tuple[int, int, int]]]


class ModelView(anywidget.AnyWidget):
    """A model in the page's viewer.

    `selection` holds the ranges that are lit, as `Place(record, start, end)`, 0-based and
    half-open. Read it, assign to it, or `observe` it. A table is record 0, with a position a row.
    So is a grid, with a position a cell, row by row.
    """

    _esm = read_asset("widget.js")
    _content: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    selection = _Selection(default_value=()).tag(sync=True)
    height = traitlets.Int(min=100).tag(sync=True)

    def __init__(self, model: Model, colouring: "Basis | Colouring | None", height: int) -> None:
        self.model = model
        super().__init__(_content=exhibit(model, colouring_of(model, colouring)), height=height)

    @property
    def selected(self) -> list[Record]:
        """The selected ranges as records of their own, ready for `gms.model`."""
        return list(map(self._region, self.selection))

    def __repr__(self) -> str:
        return f"<View of {self.model!r}>"

    @traitlets.validate("selection")
    def _as_places(self, proposal: dict[str, Any]) -> tuple[Place, ...]:
        try:
            places = tuple(Place(*map(index, place)) for place in proposal["value"])
        except TypeError:
            raise InputError(
                "A selection is a list of (record, start, end) in whole numbers, "
                "such as [(0, 10, 40)]."
            ) from None
        return tuple(map(self._checked, places))

    def _checked(self, place: Place) -> Place:
        """The place, with `end` past the length where it crosses the origin."""
        if not self.model.records:
            (rows,) = self.model.shape.lengths
            whole, items = ("table", "rows") if self.model.table else ("grid", "cells")
            if place.record != 0 or not 0 <= place.start < place.end <= rows:
                raise InputError(
                    f"{tuple(place)} is no range of the {whole}. Give (0, start, end), "
                    f"with {items} from 0 up to {rows:,}."
                )
            return place
        return place._replace(end=place.start + len(self._region(place)))

    def _region(self, place: Place) -> Record:
        records = self.model.as_curves("A selected record").records
        if not 0 <= place.record < len(records):
            raise InputError(
                f"The model has no record {place.record}. Choose from 0 to {len(records) - 1}."
            )
        return region(records[place.record], place.start, place.end)
