"""The attraction along the edges of a sparse affinity graph."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gms_core.arrays import FASTEST_SORT, Floats, Ints
from gms_core.threads import on_threads

_EDGES_IN_CACHE = 1 << 15
# A graph with k² times so many edges is symmetrised in about k bands, each of which scans them all.
_EDGES_OF_A_BAND = 1 << 14


class Graph(NamedTuple):
    """A symmetric sparse affinity matrix in compressed rows, with nothing on its diagonal."""

    row_starts: Ints
    """(N + 1,)"""
    columns: Ints
    affinities: Floats
    """Each times its edge's weight."""
    extra_weights: Floats | None = None
    """An edge's pair counts 1 + this many times in the stress, and any other pair once."""

    @classmethod
    def symmetrised(
        cls,
        size: int,
        rows: Ints,
        columns: Ints,
        affinities: Floats,
        extra_weights: Floats | None = None,
    ) -> "Graph":
        """(A + Aᵀ) / 2 for the entries of A, given in arrays that broadcast together."""
        kept = (affinities > 0) & (rows != columns)
        given = (field for field in (rows, columns, affinities, extra_weights) if field is not None)
        rows, columns, *values = on_threads(lambda f: np.broadcast_to(f, kept.shape)[kept], given)
        halves = [np.divide(field, 2, dtype=np.float32) for field in values]
        del values
        # A band of rows at a time bounds the memory, and keeps its sorting keys within 63 bits.
        count = 1 + max(math.isqrt(len(rows) // _EDGES_OF_A_BAND), size**2 * len(rows) >> 59)
        height = -(-size // count)
        numbers = [(ends // height).astype(np.min_scalar_type(count)) for ends in (rows, columns)]

        def merge(first: int) -> tuple[NDArray[Any], ...]:
            forward, back = (np.flatnonzero(bands == first // height) for bands in numbers)
            band = range(first, min(first + height, size))
            return _merge_band(band, size, (rows, columns), (forward, back), halves)

        bands = on_threads(merge, range(0, size, height))
        degrees, *fields = map(np.concatenate, zip(*bands, strict=True))
        return cls(np.concatenate([[0], degrees.cumsum()]), *fields)

    @classmethod
    def of_lists(
        cls, partners: Ints, affinities: Floats, extra_weights: Floats | None = None
    ) -> "Graph":
        """The same for (N, k) arrays that list each point's partners and its affinity to them."""
        rows = np.arange(len(partners), dtype=np.int32)[:, None]
        return cls.symmetrised(len(partners), rows, partners, affinities, extra_weights)

    @property
    def size(self) -> int:
        return len(self.row_starts) - 1

    @property
    def rows(self) -> Ints:
        return np.arange(self.size, dtype=np.int32).repeat(np.diff(self.row_starts))


def _merge_band(
    band: range, size: int, ends: tuple[Ints, Ints], within: tuple[Ints, Ints], values: list[Floats]
) -> tuple[NDArray[Any], ...]:
    """The degrees, columns and summed values of A + Aᵀ in a `band` of rows.

    `ends` are the rows and columns of A's entries, and `within` says which of each lie in the band.
    """
    (rows, columns), (forward, back) = ends, within
    column_bits, entry_bits = size.bit_length(), len(rows).bit_length()
    # Pack row, column and entry into one key: `sort` is several times faster than `argsort`.
    keys = np.concatenate([rows[forward], columns[back]], dtype=np.int64)
    keys -= band.start
    for bits, field in (column_bits, [columns[forward], rows[back]]), (entry_bits, [forward, back]):
        keys <<= bits
        keys |= np.concatenate(field)
    keys.sort(kind=FASTEST_SORT)
    entries = (keys & (1 << entry_bits) - 1).astype(np.intp, copy=False)
    keys >>= entry_bits
    is_new = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
    distinct = np.flatnonzero(is_new)
    keys = keys[distinct]
    row_keys = np.arange(len(band) + 1, dtype=np.int64) << column_bits
    merged_columns = (keys & (1 << column_bits) - 1).astype(np.int32)
    sums = (np.add.reduceat(field.take(entries), distinct) for field in values)
    return np.diff(keys.searchsorted(row_keys)), merged_columns, *sums


class _Block(NamedTuple):
    """Some points, and their edges as (degree, points) arrays that are padded with zeros."""

    points: Ints
    partners: Ints
    affinities: Floats
    extra_weights: Floats | None


class Edges:
    """A graph in blocks of points of similar degree, so that summing forces needs no scatter."""

    def __init__(self, graph: Graph) -> None:
        degrees = np.diff(graph.row_starts)
        by_degree = np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)]
        self.affinity_sums: Floats = np.zeros(len(degrees), np.float32)
        groups = []
        while len(by_degree):
            width = int(degrees[by_degree[0]])
            points, by_degree = np.split(by_degree, [max(1, _EDGES_IN_CACHE // width)])
            groups.append(points)

        def block(points: Ints) -> _Block:
            slots = np.arange(degrees[points[0]])[:, None]
            entries = graph.row_starts[points] + np.minimum(slots, degrees[points] - 1)
            real = slots < degrees[points]
            affinities = graph.affinities[entries] * real
            extra = None if graph.extra_weights is None else graph.extra_weights[entries] * real
            self.affinity_sums[points] = affinities.sum(axis=0)
            return _Block(points, graph.columns[entries].astype(np.intp), affinities, extra)

        self._blocks = on_threads(block, groups)

    def attraction(self, axes: Floats) -> Floats:
        """Σ (a - e·q)·q·(yᵢ - yⱼ), with extra weights e, for and as (dim, N) float32 axes."""
        forces = np.zeros_like(axes)
        dim, count = axes.shape
        # Fetching a whole point costs no more than one coordinate, if its size is a power of two.
        rows = np.zeros((count, 1 << (dim - 1).bit_length()), axes.dtype)
        rows.T[:dim] = axes

        def fill(block: _Block) -> None:
            others = rows.take(block.partners, axis=0, mode="wrap")  # the default checks, slowly
            own = axes.take(block.points, axis=1)[:, None]
            gaps = np.subtract(own, others.transpose(2, 0, 1)[:dim], order="C")
            spread = np.einsum("dkn,dkn->kn", gaps, gaps)
            spread += 1  # 1/q
            pull = block.affinities
            if block.extra_weights is not None:
                push = block.extra_weights / spread
                pull = np.subtract(pull, push, out=push)
            np.divide(pull, spread, out=spread)
            forces[:, block.points] = np.einsum("dkn,kn->dn", gaps, spread)

        on_threads(fill, self._blocks)
        return forces
