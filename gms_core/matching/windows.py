"""Reads many short slices of a long array at once."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gms_core.arrays import Ints

GRID = 64
# In the browser NumPy refuses a view that would fill 2 GiB if it were copied.
_LARGEST_VIEW = 1 << 30


def read_windows(values: Ints, starts: Ints, width: int) -> Ints:
    """Rows `values[start : start + width]`. `values` must go on for `GRID` more past each."""
    if values.nbytes * width > _LARGEST_VIEW:
        wide = width + GRID
        shape, strides = (
            ((len(values) - wide) // GRID + 1, wide),
            (GRID * values.itemsize, values.itemsize),
        )
        values = np.ndarray(shape, values.dtype, values.data, strides=strides)[
            starts // GRID
        ].ravel()
        starts = np.arange(len(starts)) * wide + starts % GRID
    return sliding_window_view(values, width)[starts]
