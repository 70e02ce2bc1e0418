"""The coordinates as a table: a row for each vertex, under `#` lines that say how it was made."""

import io
import math
from functools import partial

import numpy as np

from gms_core.export.provenance import provenance_lines
from gms_core.export.view import record_names
from gms_core.models.model import Model
from gms_core.writing.rows import Column, Decimals, format_table

_MAX_PLACES = 6


def coordinate_columns(model: Model, origin: int) -> dict[str, Column]:
    """What tells the vertices apart, `x y z` as far as there are axes, and any `clone`."""
    columns = model.shape.columns(record_names(model), model.record_index, model.positions, origin)
    # All axes get the same places: a flat axis holds rounding noise, not seven digits.
    size = float(np.abs(model.coords).max()) or 1
    places = max(0, _MAX_PLACES - math.floor(math.log10(size)))
    for name, axis in zip("xyz", model.shape.geometry.coords.T, strict=False):
        columns[name] = Decimals(axis, places)
    if len(model.curves) > len(model.shape.lengths):
        columns["clone"] = model.clone_index + origin
    return columns


def coordinates_table(model: Model, separator: str) -> bytes:
    return format_table(
        coordinate_columns(model, 1), separator, provenance_lines(model, whole=True)
    )


coordinates_tsv = partial(coordinates_table, separator="\t")
coordinates_csv = partial(coordinates_table, separator=",")


def coordinates_npy(model: Model) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, model.coords)
    return buffer.getvalue()
