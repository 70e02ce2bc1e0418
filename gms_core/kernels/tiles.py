"""Samples the pairs, when points lie on a lattice and affinity fades across it.

Each tile of points meets every point around it, and further out one point from each of a series
of ever larger squares, weighted by the square's area. So a step costs O(kN).
"""

import numpy as np

from gms_core.arrays import GOLDEN, Ints
from gms_core.kernels.partners import Plan

_TILE = 6  # points on a side
_MARGIN = 3  # points around a tile that are met one by one
_RING = 3  # squares of one size, counted outwards, before the size doubles
_LARGEST_SQUARE = 64  # beyond these, both affinity and repulsion are too weak to matter


def plan_tiles(size: tuple[int, int], closed: tuple[bool, bool]) -> tuple[Plan, Ints]:
    """The plan, and the point of the lattice, counted row by row, that each of its points is.

    Its points run tile by tile, and -1 pads a tile at an edge. Weights are (tiles, 1, width).
    """
    sides = [-(-points // -(-points // _TILE)) for points in size]
    corners = np.meshgrid(*map(np.arange, (0, 0), size, sides), indexing="ij")
    squares = _squares(sides, size)
    places, weights = [], np.ones((), np.float32)
    for axis, (points, side) in enumerate(zip(size, sides, strict=True)):
        corner = corners[axis].reshape(-1, 1)
        low, high = -corner, points - corner
        if closed[axis]:  # one whole lap, centred on the tile
            low = (np.minimum(side, high) - points) // 2
            high = low + points
        start, end = squares[:, axis].clip(low, high), squares[:, 2 + axis].clip(low, high)
        # The golden ratio places each sample, so that none lines up with the window's period.
        turn = (np.arange(len(squares)) + 3 * np.arange(len(corner))[:, None]) * GOLDEN
        within = (turn * (1, 2**0.5)[axis] % 1 * (end - start)).astype(np.int32)
        places.append(corner + start + within)
        weights = weights * (end - start).astype(np.float32)

    own = sides[0] * sides[1]
    is_inside = (places[0][:, :own] < size[0]) & (places[1][:, :own] < size[1])
    points = places[0] % size[0] * size[1] + places[1] % size[1]
    order = np.where(is_inside & (weights[:, :own] > 0), points[:, :own], -1).ravel()
    members = np.arange(len(order), dtype=np.int32).reshape(-1, own)
    # Past a closed edge, a tile's own places hold points of the first tile, as further partners.
    weights[:, :own] *= ~is_inside
    kept = np.argsort(weights == 0, axis=1, kind="stable")[:, : (weights > 0).sum(axis=1).max()]
    others = numbers_in(order)[np.take_along_axis(points, kept, axis=1)]
    weights = np.hstack([order.reshape(-1, own) >= 0, np.take_along_axis(weights, kept, axis=1)])
    return Plan(len(order), members, np.hstack([members, others]), weights[:, None], 0), order


def numbers_in(order: Ints) -> Ints:
    """Where each point of the lattice stands in `order`."""
    numbers = np.empty(order.max() + 1, np.int32)
    numbers[order[order >= 0]] = np.flatnonzero(order >= 0)
    return numbers


def _squares(sides: list[int], size: tuple[int, int]) -> Ints:
    """Top, left, bottom and right of each, from a tile's corner. Its own points come first."""
    squares = [_tiling(np.zeros(2, np.int32), np.array(sides), 1)]
    low, high, side = np.zeros(2, np.int32), np.array(sides), 1
    while side <= _LARGEST_SQUARE and -low[0] < max(size):
        margin = _MARGIN if side == 1 else _RING * side
        (top, left), (bottom, right) = low - margin, high + margin
        for corners in (
            ((top, left), (low[0], right)),
            ((high[0], left), (bottom, right)),
            ((low[0], left), (high[0], low[1])),
            ((low[0], high[1]), (high[0], right)),
        ):
            squares.append(_tiling(np.array(corners[0]), np.array(corners[1]), side))
        low, high, side = low - margin, high + margin, 2 * side
    return np.concatenate(squares)


def _tiling(low: Ints, high: Ints, side: int) -> Ints:
    starts = np.stack(np.meshgrid(*map(np.arange, low, high, (side, side)), indexing="ij"), axis=-1)
    starts = starts.reshape(-1, 2)
    return np.hstack([starts, np.minimum(starts + side, high)])
