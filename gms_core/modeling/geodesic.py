"""Distances along tracks and across contacts, and the start of match="any" that keeps them."""

import math
from collections.abc import Sequence

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedding.springs import Springs
from gms_core.modeling.knots import Track, knot_places

_PIVOTS = 24


class Network:
    """Knots joined along their tracks, at `unit` symbols a unit, and across `springs`."""

    def __init__(self, tracks: Sequence[Track], unit: float, springs: Springs) -> None:
        owner, times = knot_places(tracks)
        along = times / unit
        loops = [(t.first, t.first + t.count - 1) for t in tracks if t.closed]
        seams = np.array(loops, np.intp).reshape(-1, 2).T
        nearer = np.where(np.abs(springs.shares[::2]) >= 0.5, springs.ends[::2], springs.ends[1::2])
        hops = np.concatenate([nearer, seams], axis=1)
        lengths = np.concatenate([springs.gaps + 0.1, along[seams[0] + 1]])
        self.groups = _groups(len(tracks), owner[hops])[owner]
        # On one axis, tracks lie too far apart for a shortest way to lead from one to the next.
        self._axis = along + owner * (2 * len(along) + 4 * along.max())
        order = np.argsort(hops.ravel(), kind="stable")
        self._departures, self._lengths = hops[::-1].ravel()[order], np.tile(lengths, 2)[order]
        self._firsts = np.flatnonzero(np.diff(hops.ravel()[order], prepend=-1))
        self._arrivals = hops.ravel()[order[self._firsts]]

    def distances(self, sources: Ints) -> Floats:
        """(P, M): from every knot to the nearest in each column of (any, P) `sources`."""
        axis, arrivals = self._axis, self._arrivals
        distances = np.full((sources.shape[1], len(axis)), np.inf)
        distances[np.arange(sources.shape[1]), sources] = 0
        while True:  # each round takes one more hop, until none is a real shortcut
            forwards = np.minimum.accumulate(distances - axis, axis=1) + axis
            distances = np.minimum.accumulate((forwards + axis)[:, ::-1], axis=1)[:, ::-1] - axis
            if not len(arrivals):
                break
            hopped = distances[:, self._departures] + self._lengths
            across = np.minimum.reduceat(hopped, self._firsts, axis=1)
            if not (across < 0.95 * distances[:, arrivals] - 0.1).any():
                break
            distances[:, arrivals] = np.minimum(across, distances[:, arrivals])
        return np.asarray(distances)


def geodesic_start(network: Network, dim: int) -> Floats:
    """Lay out each group of joined tracks, longest side along x, and set them side by side."""
    groups = [np.flatnonzero(network.groups == g) for g in dict.fromkeys(network.groups.tolist())]
    spread = (np.arange(_PIVOTS) + 0.5) / _PIVOTS
    pivots = np.array([knots[(spread * len(knots)).astype(np.intp)] for knots in groups])
    distances = network.distances(pivots)
    coords = np.empty((len(network.groups), dim), np.float32)
    for knots, chosen in zip(groups, pivots, strict=True):
        coords[knots] = _scale(distances[:, knots], distances[:, chosen], dim)
    pitch = 2.2 * np.abs(coords[:, 1:]).max() + 0.15 * np.abs(coords).max() + 3
    rows = math.isqrt(len(groups) - 1) + 1 if dim == 3 and len(groups) > 6 else len(groups)
    for number, knots in enumerate(groups):
        coords[knots, 1:] -= pitch * np.array([number % rows, number // rows][: dim - 1])
    return coords


def _groups(count: int, pairs: Ints) -> Ints:
    """For each of `count` tracks, the lowest track that (2, L) `pairs` join it to."""
    lowest = np.arange(count)
    while (lowest[pairs[0]] != lowest[pairs[1]]).any():
        np.minimum.at(lowest, pairs.ravel(), lowest[pairs[::-1]].ravel())
        lowest = lowest[lowest]
    return lowest


def _scale(to_pivots: Floats, among_pivots: Floats, dim: int) -> Floats:
    """Landmark MDS: classical scaling of the pivots, with every knot placed by its distances."""
    squares = (among_pivots**2 + among_pivots.T**2) / 2
    mean = squares.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh((mean + mean.T - mean.mean() - squares) / 2)
    values, vectors = values[::-1][:dim], vectors[:, ::-1][:, :dim]
    # An eigenvector's sign is arbitrary. A fixed ramp settles it the same way on every machine.
    vectors = vectors * np.sign(np.linspace(1, 2, len(vectors)) ** 3 @ vectors + 1e-12)
    weights = np.where(values > 1e-4 * values[0], 1 / np.sqrt(np.abs(values) + 1e-9), 0)
    coords: Floats = (mean - to_pivots**2).T @ (vectors * weights) / 2
    return coords
