"""A matrix of distances, dense or sparse."""

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.errors import InputError
from gms_core.kernels.neighbours import Neighbours
from gms_core.kernels.rows import distinct_rows, rescaled, sketch
from gms_core.problems.comparisons import Distances, NearestNeighbours
from gms_core.problems.problem import Problem
from gms_core.problems.table.rows import Rows, unsketched, usable_unit
from gms_core.problems.table.square import dense_matrix, smallest_by_row, sparse_entries
from gms_core.sequence.squares import mirrored, triangle_sums
from gms_core.shapes.points import Points
from gms_core.stepping import Work

_LANDMARKS = 64  # points whose distances stand for a row's features in the sketch
_MOST_LOPSIDED = 3  # times one triangle's sum may be the other's, where directions differ


class DistanceMatrix(Rows, NearestNeighbours, Distances):
    def __init__(self, problem: Problem[Points]) -> None:
        self._matrix = matrix = mirrored(dense_matrix(problem.shape.table.values))
        self._largest = float(matrix.max()) or 1.0
        if np.median(matrix.diagonal()) > 1e-3 * self._largest:
            raise InputError(
                "The distance from a point to itself must be 0, but this matrix's diagonal is not. "
                'If it holds similarities, choose the affinity "precomputed" instead.'
            )
        if min(sums := triangle_sums(matrix)) * _MOST_LOPSIDED < max(sums):
            raise InputError(
                "The two triangles of this matrix hold different things, as when one has the "
                "distances and the other their errors. Empty the other, or set it to 0."
            )
        self.unit = usable_unit(self._largest)
        kept, point_of_row = distinct_rows(matrix)
        landmarks = matrix[np.ix_(kept, kept[:: -(-len(kept) // _LANDMARKS)])]
        features, _ = rescaled(landmarks, standardize=False, unit_rows=False)
        self.rng = problem.settings.generator()
        super().__init__(kept, point_of_row, sketch(features, self.rng))

    def nearest(self, most: int) -> Work[Neighbours]:
        def read(rows: Ints) -> Floats:
            return np.asarray(self._matrix[np.ix_(self._kept[rows], self._kept)])

        found = yield from smallest_by_row(read, self.count, min(most, self.count - 1))
        return _as_neighbours(*found)

    def squared(self, rows: Ints, columns: Ints) -> Floats:
        block = self._matrix[np.ix_(self._kept[rows], self._kept[columns])]
        return np.asarray(np.square(block / self._largest), np.float32)


class ListedDistances(Rows, NearestNeighbours):
    """A sparse matrix lists each point's neighbours, as scikit-learn's KNeighborsTransformer's."""

    def __init__(self, problem: Problem[Points]) -> None:
        size, rows, columns, distances = sparse_entries(problem.shape.table.values)
        self._entries = rows, columns, distances
        self._counts = np.bincount(rows, minlength=size)
        if self._counts.min() == 0:
            raise InputError(
                f"Row {self._counts.argmin()} of the sparse distance matrix lists no neighbour. "
                "Store the distances to each point's nearest neighbours, or give a dense matrix."
            )
        self.rng = problem.settings.generator()
        super().__init__(*unsketched(size, self.rng))

    def nearest(self, most: int) -> Work[Neighbours]:
        yield 0.0, None
        rows, columns, distances = self._entries
        firsts = self._counts.cumsum() - self._counts
        ranks = np.arange(min(most, self._counts.min()))
        nearest = np.lexsort((distances, rows))[firsts[:, None] + ranks]
        return _as_neighbours(columns[nearest], distances[nearest])


def _as_neighbours(indices: Ints, distances: Floats) -> Neighbours:
    unit = float(np.median(distances[:, -1])) or float(distances.max()) or 1.0
    return Neighbours(indices, np.square(np.clip(distances / unit, 0, 1e12), dtype=np.float32))
