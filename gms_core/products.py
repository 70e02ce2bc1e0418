"""Stacks of small matrix products, by the faster way on each platform."""

import sys

import numpy as np

from gms_core.arrays import Floats

# The browser's NumPy has no BLAS, and there einsum is up to twice as fast as matmul.
_HAS_BLAS = sys.platform != "emscripten"


def rows_by_columns(left: Floats, right: Floats, out: Floats | None = None) -> Floats:
    """(B, R, K) `left` times (B, K, C) `right`."""
    if _HAS_BLAS:
        return np.matmul(left, right, out=out)
    return np.einsum("brk,bkc->brc", left, right, out=out)


def rows_by_rows(left: Floats, right: Floats) -> Floats:
    """The dot product of each row of (B, R, K) `left` with each of (B, C, K) `right`."""
    if _HAS_BLAS:
        products: Floats = left @ right.swapaxes(1, 2)
    else:
        products = np.einsum("brk,bck->brc", left, np.ascontiguousarray(right))
    return products
