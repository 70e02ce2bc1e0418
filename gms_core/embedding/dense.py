"""The pair kernel for blocks of points that share their partners.

Sharing turns the distances and the sum of the forces into two thin matrix products, which leaves
three elementwise operations a pair. All pairs are the case where every block has every partner.
"""

from collections.abc import Iterator

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedding.partners import Plan, plan_all
from gms_core.embedding.stress import Stress
from gms_core.products import rows_by_columns, rows_by_rows

_PAIRS_IN_CACHE = 1 << 16
_PARTNERS_AT_ONCE = 1 << 14


class BlockPairs:
    """The pairs of a `plan` for `count` points, with (blocks, rows, width) float32 `affinity`.

    A point of `mass` m counts as m points, both where it pushes and where it is pushed.
    """

    def __init__(
        self, count: int, plan: Plan, affinity: Floats, mass: Floats | None = None
    ) -> None:
        self.count, self.plan, self.affinity, self._mass = count, plan, affinity, mass
        in_cache = max(1, _PAIRS_IN_CACHE // affinity[0].size)
        self._scratch = np.empty((2, in_cache, *affinity.shape[1:]), np.float32)
        # The curvature of the stress around each point is close to the sum of its affinities.
        self.stiffness: Floats = self.spread(np.ones((count, 1), np.float32))[:, 0]

    @classmethod
    def of_matrix(cls, affinity: Floats) -> "BlockPairs":
        """All pairs of a symmetric (N, N) matrix."""
        plan = plan_all(len(affinity))
        off_diagonal = affinity.astype(np.float32)
        np.fill_diagonal(off_diagonal, 0)
        return cls(len(affinity), plan, off_diagonal[plan.members])

    def spread(self, values: Floats) -> Floats:
        """Σ a·value over each point's partners, for (N, k) float32 `values`."""
        sums = [
            rows_by_rows(self.affinity[group], self._gather(values, group) * self._weights(group))
            for group in self._groups()
        ]
        return self._by_point(sums)

    def gradient(self, coords: Floats, stress: Stress) -> Floats:
        """Σ (a - c·q)·q·(yᵢ - yⱼ) for (N, dim) float32 `coords`, with c as `stress` sets it."""
        repulsion = self._repulsion(coords) if stress.normalised else 1.0
        weight = np.float32(stress.repulsion_weight(float(self.stiffness.sum()), repulsion))
        dim = coords.shape[1]
        gradients: list[Floats] = []
        for group in self._groups():
            own, other = self._factors(coords, group)
            weighted = other[:, : dim + 1] * self._weights(group)
            sums = np.empty((*own.shape[:2], dim + 1), np.float32)
            for chunk, q in self._similarities(own, other):
                force = self._scratch[1, : len(q)]
                np.subtract(self.affinity[group][chunk], q if weight == 1 else weight * q, force)
                force *= q
                sums[chunk] = rows_by_rows(force, weighted[chunk])
            gradients.append(own[..., :dim] * sums[..., dim:] / -2 - sums[..., :dim])
        return self._by_point(gradients)

    def _repulsion(self, coords: Floats) -> float:
        totals = []
        for group in self._groups():
            own, other = self._factors(coords, group)
            weights = other[:, -2:-1] * self._weights(group)
            for chunk, q in self._similarities(own, other):
                totals.append(rows_by_rows(q, weights[chunk]))
        # Each point is among its own partners, at q = 1.
        with_itself = self.count if self._mass is None else float(self._mass @ self._mass)
        return max(float(self._by_point(totals).sum(dtype=np.float64)) - with_itself, 1e-6)

    def _factors(self, coords: Floats, group: slice) -> tuple[Floats, Floats]:
        """Two thin matrices a block, with 1 + |y - z|² = [-2y, 1 + |y|², 1]·[z, 1, |z|²]."""
        dim = coords.shape[1]
        y = coords.take(self.plan.members[group], axis=0)
        # Measuring from within the block keeps float32 exact however far the map reaches.
        origin = y[:, y.shape[1] // 2, None]
        y = y - origin
        own = np.ones((*y.shape[:2], dim + 2), np.float32)
        own[..., :dim] = -2 * y
        own[..., dim] += np.einsum("brd,brd->br", y, y)
        other = np.ones((len(y), dim + 2, len(self.plan.weights)), np.float32)
        z = np.subtract(self._gather(coords, group), origin.swapaxes(1, 2), out=other[:, :dim])
        other[:, dim + 1] = np.einsum("bdw,bdw->bw", z, z)
        return own, other

    def _similarities(self, own: Floats, other: Floats) -> Iterator[tuple[slice, Floats]]:
        """q for as many blocks at a time as the processor's cache holds."""
        stride = self._scratch.shape[1]
        for first in range(0, len(own), stride):
            chunk = slice(first, first + stride)
            spread = rows_by_columns(own[chunk], other[chunk], self._scratch[0, : len(own[chunk])])
            yield chunk, np.divide(1, spread, out=spread)

    def _groups(self) -> Iterator[slice]:
        stride = max(1, _PARTNERS_AT_ONCE // len(self.plan.weights))
        return (slice(first, first + stride) for first in range(0, len(self.affinity), stride))

    def _gather(self, values: Floats, group: slice) -> Floats:
        """The partners' `values`, as (blocks, k, width)."""
        return values.take(self.plan.partners[group], axis=0).swapaxes(1, 2)

    def _weights(self, group: slice) -> Floats:
        if self._mass is None:
            return self.plan.weights
        return self.plan.weights * self._gather(self._mass[:, None], group)

    def _by_point(self, blocks: list[Floats]) -> Floats:
        rows = np.concatenate(blocks).reshape(-1, blocks[0].shape[-1])[: self.count]
        return rows if self._mass is None else rows * self._mass[:, None]


def similarity(points: Floats, knots: Ints, partners: Ints) -> Floats:
    """q = 1 / (1 + d²) between (B, R) `knots` and (B, C) `partners`, as (B, R, C)."""
    spread = np.ones((*knots.shape, partners.shape[1]), np.float32)
    for axis in points.T:
        spread += (axis[knots][:, :, None] - axis[partners][:, None]) ** 2
    return np.divide(1, spread, out=spread)
