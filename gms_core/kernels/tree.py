"""The repulsion between all points in O(N log N), by a Barnes-Hut sum over a k-d tree.

The points of a few adjacent leaves, a block, share one list of partners: single points nearby, and
further out the centres of ever larger nodes. Every list has the same length, so the sum is a batch
of matrix products.
"""

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.products import rows_by_columns, rows_by_rows
from gms_core.threads import on_threads

_LEAF_SIZE = 8  # at most; more than half of it
_BLOCK_LEAVES = 4  # larger blocks make faster products, but share their partners less accurately
_BLOCKS_AT_A_TIME = 128  # bounds the memory of the gathered partners
_SPLIT_SAMPLE = 64  # points of a node, enough to tell its widest axis
_PAIRS_IN_CACHE = 1 << 17


class Tree:
    """Partner lists for (dim, N) coordinates, which stay valid while the points move a little.

    Nodes are numbered as in a heap: the root is 1, and the children of n are 2n and 2n + 1. After
    the leaves come the slots, each holding a point.

    Parameters
    ----------
    weights : (N,) float32
        A pair's repulsion is multiplied by the weights of both its points.
    reach
        How many nodes of each level a block looks into. For forces within about 5%, 2D needs 16
        and 3D 24. A power of two makes them exact for up to 8·reach points.
    """

    def __init__(self, axes: Floats, weights: Floats, reach: int) -> None:
        count = axes.shape[1]
        self._leaves = 1 << (-(-count // _LEAF_SIZE) - 1).bit_length()
        self._blocks = max(1, self._leaves // _BLOCK_LEAVES)
        slots = self._leaves * -(-count // self._leaves)
        # To fill the leaves evenly, some points take a second slot, with almost no weight.
        points = (np.arange(slots, dtype=np.int64) * count // slots).astype(np.intp)
        self._points = _sort_into_leaves(axes, points, self._leaves)
        self._slot_of_point = np.empty(count, np.intp)
        self._slot_of_point[self._points] = np.arange(slots)
        self._shares = np.full(slots, 1e-15, np.float32)
        self._shares[self._slot_of_point] = weights
        self._point_weights = weights
        self._weights = self._over_nodes(self._shares[None])[0]
        self._partners = self._choose_partners(axes, reach)
        self._partner_weights = self._weights[self._partners]

    def _over_nodes(self, values: Floats, combine: np.ufunc = np.add) -> Floats:
        """Extend (rows, slots) values to every node, by combining those under it."""
        leaves, size = self._leaves, values.shape[1] // self._leaves
        nodes = np.empty((len(values), (2 + size) * leaves), values.dtype)
        nodes[:, 0], nodes[:, 2 * leaves :] = 1, values
        by_rank = values.reshape(len(values), leaves, size).swapaxes(1, 2).copy()
        combine.reduce(by_rank, axis=1, out=nodes[:, leaves : 2 * leaves])
        while leaves > 1:
            children = nodes[:, leaves : 2 * leaves]
            combine(children[:, ::2], children[:, 1::2], out=nodes[:, leaves // 2 : leaves])
            leaves //= 2
        return nodes

    def _centres(self, axes: Floats) -> Floats:
        centres = self._over_nodes(axes.take(self._points, axis=1, mode="wrap") * self._shares)
        centres /= self._weights
        return centres

    def _choose_partners(self, axes: Floats, reach: int) -> Ints:
        """Walk down the tree. Each node opens the partners that are largest for their distance."""
        placed = axes.take(self._points, axis=1)
        low, high = self._over_nodes(placed, np.minimum), self._over_nodes(placed, np.maximum)
        centres = self._centres(axes)
        sizes = np.square(high - low)[:, : 2 * self._leaves].sum(axis=0) + 1e-6
        closed = np.empty((1, 0), np.intp)
        opened = np.ones((1, 1), np.intp)
        for depth in range(1, self._leaves.bit_length()):
            opened = np.hstack([2 * opened, 2 * opened + 1])
            if len(opened) < self._blocks:
                closed, opened = closed.repeat(2, axis=0), opened.repeat(2, axis=0)
            targets = np.arange(len(opened), 2 * len(opened))[:, None]
            seen = centres.take(opened, axis=1)
            gaps = seen - np.minimum(np.maximum(seen, low[:, targets]), high[:, targets])
            relative_distance = np.square(gaps).sum(axis=0) / sizes[opened]
            # The nodes under a target itself come first, and in order.
            under = 2**depth // len(opened)
            is_own = opened // under == targets
            np.copyto(relative_distance, opened % under - under, where=is_own)
            opened = np.take_along_axis(opened, relative_distance.argsort(axis=1), axis=1)
            closed, opened = np.hstack([closed, opened[:, reach:]]), opened[:, :reach]
        size = len(self._points) // self._leaves
        slots = 2 * self._leaves + (opened[..., None] - self._leaves) * size + np.arange(size)
        return np.hstack([slots.reshape(self._blocks, -1), closed])

    def repulsion(self, axes: Floats) -> tuple[Floats, float]:
        """Σ q²·(yᵢ - yⱼ) in the shape of `axes`, and Z = Σ q over all ordered pairs."""
        forces, totals = self._by_slot(axes)
        return (
            forces.take(self._slot_of_point, axis=1) * self._point_weights,
            max(float(totals @ self._shares), 1e-20),
        )

    def similarities(self, axes: Floats) -> Floats:
        """(N,): each point's Σ q over the others."""
        return self._by_slot(axes)[1].take(self._slot_of_point)

    def _by_slot(self, axes: Floats) -> tuple[Floats, Floats]:
        dim, size = len(axes), len(self._points) // self._blocks
        centres = self._centres(axes)
        forces = np.empty((dim, self._blocks, size), np.float32)
        totals = np.empty_like(forces[0])

        def fill(first: int) -> None:
            chunk = slice(first, first + _BLOCKS_AT_A_TIME)
            partners = centres.take(self._partners[chunk], axis=1, mode="wrap")
            forces[:, chunk], totals[chunk] = _sum_pairs(
                partners, self._partner_weights[chunk], size
            )

        on_threads(fill, range(0, self._blocks, _BLOCKS_AT_A_TIME))
        return forces.reshape(dim, -1), totals.ravel()


def _sum_pairs(partners: Floats, weights: Floats, size: int) -> tuple[Floats, Floats]:
    """Σ w·q²·(y - z) and Σ w·q over (dim, blocks, width) partners z, for the first `size` as y.

    One product gives 1/q = [-2y, 1 + |y|², 1]·[z, 1, |z|²]. A second gives Σ w·q²·[z, 1, |z|²],
    which holds the force, and also Σ w·q, as q = q²·(1/q).
    """
    dim, blocks, width = partners.shape
    right = np.empty((dim + 2, blocks, width), np.float32)
    # Measuring from within the block keeps float32 accurate however large the map is.
    np.subtract(partners, partners[..., :1], out=right[:dim])
    right[dim] = 1
    np.einsum("dlp,dlp->lp", right[:dim], right[:dim], out=right[dim + 1])
    left = right[..., :size] * -2
    left[dim] = 1 + right[dim + 1, :, :size] * 1.000002  # rounding never makes 1/q negative
    left[dim + 1] = 1
    weighted = right * weights
    sums = np.empty_like(left)
    stride = max(1, _PAIRS_IN_CACHE // (size * width))
    buffer = np.empty((stride, size, width), np.float32)
    for first in range(0, blocks, stride):
        chunk = slice(first, first + stride)
        own, others = left[:, chunk].transpose(1, 2, 0), right[:, chunk].swapaxes(0, 1)
        q = rows_by_columns(own, others, out=buffer[: len(own)])
        np.divide(1, q, out=q)
        np.square(q, out=q)
        q.reshape(len(q), -1)[:, :: width + 1] = 0  # each point against itself
        sums[:, chunk] = rows_by_rows(q, weighted[:, chunk].swapaxes(0, 1)).transpose(2, 0, 1)
    return left[:dim] * sums[dim] / -2 - sums[:dim], np.einsum("dls,dls->ls", left, sums)


def _sort_into_leaves(axes: Floats, points: Ints, leaves: int) -> Ints:
    """Halve the points at the median of their widest axis, again and again."""
    nodes = points[None]
    while len(nodes) < leaves:
        sample = axes.take(nodes[:, :: max(1, nodes.shape[1] // _SPLIT_SAMPLE)], axis=1)
        widest = np.ptp(sample, axis=2).argmax(axis=0)
        keys = axes.take(nodes + widest[:, None] * axes.shape[1])
        halved = keys.argpartition(nodes.shape[1] // 2, axis=1)
        halved += np.arange(0, nodes.size, nodes.shape[1])[:, None]
        nodes = nodes.take(halved).reshape(2 * len(nodes), -1)
    return nodes.ravel()
