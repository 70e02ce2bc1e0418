"""The pair kernel for blocks of points that share their partners.

Sharing turns the distances and the sum of the forces into two thin matrix products, which leaves
three elementwise operations a pair. All pairs are the case where every block has every partner.
"""

from collections.abc import Iterator

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedding.stress import Stress

_PAIRS_IN_CACHE = 1 << 16


class BlockPairs:
    """Pairs each of `count` points with the partners of its block.

    Parameters
    ----------
    affinity : (blocks, rows, width) float32
        Point `block * rows + row` against each partner. Rows past `count` are padding.
    partners : (blocks, width) integers
    weights : (blocks, width) float32
        How many points each partner stands for.
    """

    def __init__(self, count: int, affinity: Floats, partners: Ints, weights: Floats) -> None:
        self.count = count
        self._affinity = affinity
        self._partners = partners.astype(np.intp)
        self._weights = weights[..., None]
        # The curvature of the stress around each point is close to the sum of its affinities.
        self.stiffness: Floats = (affinity @ self._weights).ravel()[:count]

    @classmethod
    def of_matrix(cls, affinity: Floats) -> "BlockPairs":
        """All pairs of a symmetric (N, N) matrix."""
        count = len(affinity)
        blocks = -(-count * count // _PAIRS_IN_CACHE)
        rows = -(-count // blocks)
        blocks = -(-count // rows)
        padded = np.zeros((blocks * rows, count), np.float32)
        padded[:count] = affinity
        np.fill_diagonal(padded, 0)
        everyone = np.broadcast_to(np.arange(count), (blocks, count))
        ones = np.ones((blocks, count), np.float32)
        return cls(count, padded.reshape(blocks, rows, count), everyone, ones)

    def gradient(self, coords: Floats, stress: Stress) -> Floats:
        """Σ (a - c·q)·q·(yᵢ - yⱼ) for (N, dim) float32 `coords`, with c as `stress` sets it."""
        blocks, rows, _ = self._affinity.shape
        dim = coords.shape[1]
        own = np.empty((blocks * rows, dim), np.float32)
        own[: self.count], own[self.count :] = coords, coords[-1]
        own = own.reshape(blocks, rows, dim)
        # Measuring from within the block keeps float32 exact however far the map reaches.
        origin = own[:, rows // 2, None].copy()
        own -= origin
        other = coords.take(self._partners, axis=0)
        other -= origin
        weighted = np.concatenate([other * self._weights, self._weights], axis=2)

        repulsion = self._repulsion(own, other) if stress.normalised else 1.0
        weight = stress.repulsion_weight(float(self.stiffness.sum()), repulsion)
        sums = np.empty((blocks, rows, dim + 1), np.float32)
        for chunk, q in self._similarities(own, other):
            force = self._affinity[chunk] - (q if weight == 1 else np.float32(weight) * q)
            force *= q
            np.matmul(force, weighted[chunk], out=sums[chunk])
        gradient = own * sums[..., dim:] - sums[..., :dim]
        return gradient.reshape(-1, dim)[: self.count]

    def _repulsion(self, own: Floats, other: Floats) -> float:
        totals = [q @ self._weights[chunk] for chunk, q in self._similarities(own, other)]
        with_itself = self.count  # each point is among its own partners, at q = 1
        total = np.concatenate(totals).ravel()[: self.count].sum(dtype=np.float64)
        return max(float(total) - with_itself, 1e-6)

    def _similarities(self, own: Floats, other: Floats) -> Iterator[tuple[slice, Floats]]:
        """q for a few blocks at a time, from 1 + |y - z|² = [y, |y|², 1]·[-2z, 1, 1 + |z|²]."""
        blocks, rows, width = self._affinity.shape
        dim = own.shape[2]
        left = np.ones((blocks, rows, dim + 2), np.float32)
        left[..., :dim] = own
        left[..., dim] = np.einsum("brd,brd->br", own, own)
        right = np.ones((blocks, dim + 2, width), np.float32)
        np.multiply(other.transpose(0, 2, 1), -2, out=right[:, :dim])
        right[:, dim + 1] += np.einsum("bwd,bwd->bw", other, other)
        stride = max(1, _PAIRS_IN_CACHE // (rows * width))
        for first in range(0, blocks, stride):
            chunk = slice(first, first + stride)
            spread = left[chunk] @ right[chunk]
            yield chunk, np.divide(1, spread, out=spread)
