"""Nearest neighbours: exact on small inputs, approximate and near-linear on large ones.

Both compare a block of points with a list of candidates in one matrix product. The exact search
offers every point as a candidate; the approximate one offers the most promising cells.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints, Rng
from gms_core.kernels.cells import split_into_cells
from gms_core.stepping import Work, portion
from gms_core.threads import lazily_on_threads

EXACT_LIMIT = 5000
_BLOCK = 1 << 19  # matrix entries held at a time
_NEARBY_CELLS = 192
_MOST_CANDIDATES = 16_384  # for each point
_TARGET_RECALL = 0.97
_TRIAL_CELLS = 16
_TRIAL_STRIDE = 6  # the points of one cell tell much the same, so a trial skips most


class Neighbours(NamedTuple):
    """Each point's k nearest others, nearest first."""

    indices: Ints
    """(N, k) int32"""
    squared_distances: Floats
    """(N, k) float32"""


def find_neighbours(points: Floats, k: int, rng: Rng) -> Work[Neighbours]:
    """Search (N, d) points for their k < N nearest neighbours by Euclidean distance."""
    if len(points) <= max(EXACT_LIMIT, 8 * k):
        return _search_everything(points, k)
    return _search_cells(points, k, rng)


def smallest(values: Floats, k: int) -> tuple[Ints, Floats]:
    """The columns and the values of the k smallest entries of each row, in rising order.

    Each row needs k finite entries.
    """
    rows, width = values.shape
    # Selecting is slow, minima and comparisons are fast. Deal the columns into groups: the k-th
    # smallest of their minima is a bound that little more than k entries pass.
    depth = max(1, width // (6 * k))
    minima = values[:, : width - width % depth].reshape(rows, depth, -1).min(axis=1)
    bounds = np.partition(minima, k - 1, axis=1)[:, k - 1, None]
    passed = np.flatnonzero(values <= bounds)
    row_starts = np.arange(rows + 1) * width
    firsts = np.searchsorted(passed, row_starts)
    counts = np.diff(firsts)
    shortlist = np.full((rows, counts.max()), np.inf, values.dtype)
    shortlist[np.arange(counts.max()) < counts[:, None]] = values.take(passed)
    order = shortlist.argsort(axis=1)[:, :k]
    chosen = passed[firsts[:-1, None] + order]
    return chosen - row_starts[:-1, None], values.take(chosen)


def row_blocks(size: int) -> list[Ints]:
    """The rows of a square matrix, in blocks small enough to hold and to pause between."""
    return list(np.array_split(np.arange(size), min(size, -(-size * size // _BLOCK))))


def _empty(count: int, k: int) -> Neighbours:
    return Neighbours(np.empty((count, k), np.int32), np.empty((count, k), np.float32))


def _search_everything(points: Floats, k: int) -> Work[Neighbours]:
    found = _empty(len(points), k)
    candidates = _Candidates(points - np.median(points, axis=0).astype(np.float64))

    def fill(rows: Ints) -> float:
        found.indices[rows], found.squared_distances[rows] = candidates.nearest(rows, k)
        return int(rows[-1]) / len(points)

    for progress in lazily_on_threads(fill, row_blocks(len(points))):
        yield progress, None
    return found


def _search_cells(points: Floats, k: int, rng: Rng) -> Work[Neighbours]:
    cells = split_into_cells(points, rng)
    yield 0.0, None
    centres = np.array([np.median(points[cell], axis=0) for cell in cells], np.float64)
    around = min(max(_NEARBY_CELLS, k), len(cells) - 1)
    nearby = yield from portion(find_neighbours(centres, around, rng), 0, 0)
    index = _CellIndex(points, cells, centres, nearby.indices)
    budget = yield from index.sufficient_budget(k, rng)
    found = _empty(len(points), k)

    def fill(number: int) -> float:
        rows, columns, found.squared_distances[cells[number]] = index.search(number, k, budget)
        found.indices[cells[number]] = rows[columns]
        return number / len(cells)

    for progress in lazily_on_threads(fill, range(len(cells))):
        yield progress, None
    return found


class _Candidates:
    """Points near the origin, among which some look for their nearest."""

    def __init__(self, points: Floats) -> None:
        # With the squared norm as one more column, a single product ranks the candidates.
        self._extended = np.column_stack([points, np.einsum("ij,ij->i", points, points)])

    def nearest(self, rows: Ints, k: int) -> tuple[Ints, Floats]:
        queries = -2 * self._extended[rows]
        queries[:, -1] = 1
        scores = queries @ self._extended.T
        scores[np.arange(len(rows)), rows] = np.inf
        columns, lowest = smallest(scores, k)
        return columns, np.maximum(lowest + self._extended[rows, -1:], 0)


class _CellIndex:
    def __init__(self, points: Floats, cells: list[Ints], centres: Floats, nearby: Ints) -> None:
        self._cells = cells
        self._centres = centres
        self._nearby = nearby
        self._sizes = np.array([len(cell) for cell in cells])
        # Measured from its own cell's centre, a point keeps its precision in 32 bits.
        self._offsets = [
            (points[cell] - centre).astype(np.float32)
            for cell, centre in zip(cells, centres, strict=True)
        ]

    def search(self, number: int, k: int, budget: int, every: int = 1) -> tuple[Ints, Ints, Floats]:
        """The candidates' rows, and the cell's neighbours among them with their distances."""
        ranked = self._by_promise(number)
        chosen = ranked[: np.searchsorted(self._sizes[ranked].cumsum(), budget) + 1]
        shifts = (self._centres[chosen] - self._centres[number]).astype(np.float32)
        points = np.repeat(shifts, self._sizes[chosen], axis=0)
        for cell, end in zip(chosen.tolist(), self._sizes[chosen].cumsum().tolist(), strict=True):
            points[end - len(self._offsets[cell]) : end] += self._offsets[cell]
        rows = np.concatenate([self._cells[cell] for cell in chosen])
        return rows, *_Candidates(points).nearest(np.arange(0, self._sizes[number], every), k)

    def sufficient_budget(self, k: int, rng: Rng) -> Work[int]:
        """The fewest candidates that find nearly all that the most would, judged on a sample."""
        ranks = []
        trial = partial(self.search, k=k, budget=max(_MOST_CANDIDATES, 4 * k), every=_TRIAL_STRIDE)
        sample = rng.permutation(len(self._cells))[:_TRIAL_CELLS].tolist()
        for _, columns, _ in lazily_on_threads(trial, sample):
            ranks.append(columns)
            yield 0.0, None
        return max(int(np.quantile(np.concatenate(ranks), _TARGET_RECALL)), 4 * k)

    def _by_promise(self, number: int) -> Ints:
        """The cell itself, then those around it, by how close its points come to joining them."""
        others = self._nearby[number]
        shifts = (self._centres[others] - self._centres[number]).astype(np.float32)
        lengths = np.einsum("ij,ij->i", shifts, shifts)
        margins = lengths - 2 * (self._offsets[number] @ shifts.T).max(axis=0)
        return np.concatenate([[number], others[margins.argsort()]])
