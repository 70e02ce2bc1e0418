"""Telling a matrix of distances from other square tables."""

import numpy as np

from gms_core.arrays import Floats

_LEAST_ROWS = 4  # a smaller square may have zeros in the right places by chance
_ROUNDING = 1e-3  # of the largest value, by which the two directions of a pair may differ


def triangle_sums(matrix: Floats) -> tuple[float, float]:
    """The sums of the absolute values below the diagonal and above it, without a copy."""
    lower = sum(float(np.abs(row[:at]).sum()) for at, row in enumerate(matrix))
    upper = sum(float(np.abs(row[at + 1 :]).sum()) for at, row in enumerate(matrix))
    return lower, upper


def mirrored(matrix: Floats) -> Floats:
    """A square `matrix` itself or, if one of its triangles is all zero, its symmetric whole."""
    lower, upper = triangle_sums(matrix)
    if bool(lower) == bool(upper):
        return matrix
    whole: Floats = matrix + matrix.T
    np.fill_diagonal(whole, matrix.diagonal())
    return whole


def as_distances(values: Floats) -> Floats | None:
    """The whole matrix, if `values` are plainly distances between the rows.

    They are square with a zero diagonal, and symmetric or one triangle. Most pairs are apart,
    which tells them from a network's adjacency matrix.
    """
    count = len(values)
    if values.shape[1] != count or count < _LEAST_ROWS or values.diagonal().any():
        return None
    whole = mirrored(values)
    if whole.min() < 0 or 2 * np.count_nonzero(whole) <= count * (count - 1):
        return None
    largest = whole.max()
    if ((whole == 0) | (whole == largest)).all():
        return None
    return whole if np.abs(whole - whole.T).max() <= _ROUNDING * largest else None
