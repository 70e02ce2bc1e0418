"""A table's map as a file: coordinates beside the rows' labels, or a picture."""

import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.export.provenance import GENERATOR
from gms_core.reading.table import Table
from gms_core.writing.rows import Column, Labels, format_table

if TYPE_CHECKING:
    from gms_core.colouring.colouring import Colouring

MAP_FORMATS = ("tsv", "csv", "npy", "png", "svg")
PICTURES = ("png", "svg")


def map_format_of(path: str | os.PathLike[str]) -> str:
    """The one of `MAP_FORMATS` that `path` ends in."""
    name = Path(path).name
    extension = name.rpartition(".")[2].lower()
    if extension not in MAP_FORMATS:
        known = ", ".join(f".{ending}" for ending in MAP_FORMATS)
        raise InputError(f"The extension of {name!r} names no format of a map. Use one of {known}.")
    return extension


def map_to_bytes(
    coords: Floats,
    table: Table,
    extension: str,
    *,
    colouring: "Colouring | None" = None,
    title: str = "",
    note: str = "",
) -> bytes:
    """The (rows, dim) `coords` of `table` as a file. `note` says how they were made.

    `colouring` and `title` serve the pictures alone.
    """
    chosen = map_format_of(extension)
    if chosen in PICTURES:
        from gms_core.export.points import points_drawing
        from gms_core.export.svg import draw_svg

        drawing = points_drawing(coords, colouring, title=title, note=note)
        if chosen == "svg":
            return draw_svg(drawing)
        from gms_core.export.png import draw_png  # it needs Pillow, which the page lacks

        return draw_png(drawing)
    if chosen == "npy":
        buffer = io.BytesIO()
        np.save(buffer, coords)
        return buffer.getvalue()
    separator = "\t" if chosen == "tsv" else ","
    return format_table(_columns(coords, table), separator, filter(None, (GENERATOR, note)))


def _columns(coords: Floats, table: Table) -> Mapping[str, Column]:
    axes: dict[str, Column] = dict(zip("xyz", coords.T, strict=False))
    columns: dict[str, Column] = {"row": np.arange(1, len(coords) + 1)}
    for title, categories in table.labels.items():
        while title in axes or title in columns:
            title += " (label)"
        columns[title] = Labels(*categories)
    return columns | axes
