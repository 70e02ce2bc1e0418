"""The cubic spline through evenly spaced knots."""

import numpy as np

from gms_core.arrays import Floats

# Inverting the B-spline's (1, 4, 1) / 6 gives a filter whose taps fall by this factor each.
_POLE = np.sqrt(3) - 2
_REACH = 10
_TAPS = np.sqrt(3) * _POLE ** np.abs(np.arange(-_REACH, _REACH + 1))
_TAPS /= _TAPS.sum()
_CHUNK = 1 << 15


def interpolate(points: Floats, places: Floats, *, closed: bool) -> Floats:
    """The twice differentiable curve through (M, dim) `points`, as (N, dim) of their type.

    `places` count knots: from 0 to M - 1, or to M on a `closed` curve, where M is 0 again.

    >>> interpolate(np.array([[0.0], [2.0], [4.0]]), np.array([0.5, 2]), closed=False).round(3)
    array([[1.],
           [4.]])
    """
    margin = (_REACH + 1, _REACH + 2)
    last = len(points) - (1 if closed else 2)
    curve = np.empty((len(places), points.shape[1]), points.dtype)
    cubics = []
    for axis in points.T.astype(np.float64):
        # A point reflection continues an open curve straight on, as a natural spline does.
        padded = (
            np.pad(axis, margin, "wrap")
            if closed
            else np.pad(axis, margin, "reflect", reflect_type="odd")
        )
        control = np.convolve(padded, _TAPS, "valid")
        a, b, c, d = control[:-3], control[1:-2], control[2:-1], control[3:]
        powers = [(d - a) / 6 + (b - c) / 2, (a + c) / 2 - b, (c - a) / 2, (a + 4 * b + c) / 6]
        cubics.append(np.stack(powers, axis=1).astype(points.dtype))
    cubic = np.stack(cubics, axis=2)  # (segments, power, dim): one gather fetches a whole segment
    for first in range(0, len(places), _CHUNK):
        place = places[first : first + _CHUNK]
        segment = place.astype(np.intp).clip(0, last)
        along = (place - segment).astype(points.dtype)
        terms = cubic.take(segment, axis=0).T
        for out, (third, second, linear, constant) in zip(curve.T, terms, strict=True):
            out[first : first + _CHUNK] = (
                (third * along + second) * along + linear
            ) * along + constant
    return curve
