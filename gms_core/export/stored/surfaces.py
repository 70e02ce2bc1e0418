"""A surface. Its records are stored as those of curves are, and listed under "laid_out".

cells.i32       each cell's position in the records, row by row, as little-endian int32
"""

from typing import get_args

import numpy as np

from gms_core.arrays import Floats
from gms_core.export.stored.members import Manifest, Members, Read, require
from gms_core.export.stored.records import read_records, write_records
from gms_core.models.model import Model
from gms_core.options.settings import Settings
from gms_core.sequence.grid import EMPTY, Grid, Layout
from gms_core.sequence.record import Record
from gms_core.shapes.surface import Surface


def write(model: Model, manifest: Manifest) -> Members:
    sheet = model.as_surface("This part of a .gms file")
    manifest["laid_out"], members = write_records(sheet.grid.records)
    manifest |= {"layout": sheet.grid.layout, "cells": sheet.grid.size, "knots": sheet.knots}
    return {**members, "cells.i32": sheet.grid.cells.astype("<i4").tobytes()}


def read_subject(manifest: Manifest, read: Read) -> tuple[Record, ...]:
    return read_records(manifest["laid_out"], read)


def read_model(
    manifest: Manifest, read: Read, records: tuple[Record, ...], settings: Settings, knots: Floats
) -> Model:
    (height, width), (down, across) = map(int, manifest["cells"]), map(int, manifest["knots"])
    cells = np.frombuffer(read("cells.i32"), "<i4").reshape(height, width)
    require(EMPTY <= cells.min() <= cells.max() < sum(map(len, records)), "a cell is out of range")
    require(manifest["layout"] in get_args(Layout), "its layout is unknown")
    fits = down * across == len(knots) and across > 1 and (down > 1) == (height > 1)
    require(fits and settings.match == "surface", "its knots do not fit its grid")
    grid, closed = (
        Grid(records, cells, manifest["layout"]),
        (settings.close_rows, settings.close_columns),
    )
    return Model(Surface(grid, closed, (down, across), settings.samples, knots), settings)
