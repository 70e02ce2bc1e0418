"""The pair kernel for blocks of points that share their partners.

Sharing turns the distances and the sums of the forces into thin matrix products, which leaves
three elementwise operations a pair. A pair of two nearby blocks is computed once, for both.
"""

import threading
from collections.abc import Callable, Iterable

import numpy as np

from gms_core.arrays import GOLDEN, Floats, Ints
from gms_core.kernels.partners import Plan, plan_all
from gms_core.kernels.stress import Stress
from gms_core.products import rows_by_columns, rows_by_rows
from gms_core.threads import on_threads

_PAIRS_IN_CACHE = 1 << 18
_ROWS_AT_ONCE = 256
# In a wider block, rounding would swamp the small difference of two large squares in float32.
_WIDEST_BLOCK = 100

# Some blocks, their partners' places as (blocks, dim + 1, width) with a row of ones, and q.
_Measured = tuple[slice, Floats, Floats]


class BlockPairs:
    """The pairs of a halved `plan`, with their (blocks, rows, width) float32 `affinity`.

    A point of `mass` m counts as m points, both where it pushes and where it is pushed.
    """

    def __init__(self, plan: Plan, affinity: Floats, mass: Floats | None = None) -> None:
        self.plan, self.affinity = plan, affinity
        blocks, rows = plan.members.shape
        self._own, self._ahead = slice(rows), slice(rows, rows + plan.reach * rows)
        padded = np.zeros(blocks * rows, np.float32)  # the points that pad a block weigh nothing
        padded[: plan.count] = 1 if mass is None else mass
        self._mass = padded.reshape(blocks, 1, rows)
        block, steps = np.arange(blocks), np.arange(plan.reach + 1)
        self._weights = plan.weights * padded[plan.partners][:, None]
        near = self._mass[(block[:, None] + steps) % blocks]
        self._weights[..., : self._ahead.stop] = near.reshape(blocks, 1, -1)
        self._behind = (block - steps[1:, None]) % blocks, slice(None), steps[:-1, None]

        stride = min(blocks, max(1, _PAIRS_IN_CACHE // affinity[0].size))
        self._groups = [slice(first, first + stride) for first in range(0, blocks, stride)]
        self._of_thread = threading.local()
        # These are close to the diagonal of the stress's Hessian, so they serve as preconditioner.
        self.affinity_sums: Floats = self.spread(np.ones((plan.count, 1), np.float32))[:, 0]
        self._total = float(self.affinity_sums.sum())

    @classmethod
    def of_matrix(cls, affinity: Floats) -> "BlockPairs":
        """All pairs of a symmetric (N, N) matrix."""
        plan = plan_all(len(affinity)).halved()
        rows, columns = plan.members[:, :, None], plan.partners[:, None]
        return cls(plan, np.multiply(affinity[rows, columns], rows != columns, dtype=np.float32))

    def spread(self, values: Floats) -> Floats:
        """Σ a·value over each point's partners, for (N, k) float32 `values`."""

        def sums(group: slice) -> Floats:
            return self._sums(group, self.affinity[group], self._gather(values, group))

        return self._by_point(on_threads(sums, self._groups))

    def gradient(self, coords: Floats, stress: Stress) -> Floats:
        """Σ (a - c·q)·q·(yᵢ - yⱼ) for (N, dim) float32 `coords`, with c as `stress` sets it."""
        mass = self._total
        if stress.normalised:  # no force is known before every pair has been measured
            measured = on_threads(lambda group: self._measure(coords, group), self._groups)
            weight = stress.repulsion_weight(mass, self._repulsion(measured))
            return self._by_point(on_threads(lambda some: self._forces(*some, weight), measured))

        def forces(group: slice) -> Floats:
            some = self._measure(coords, group, self._scratch[0])
            return self._forces(*some, stress.repulsion_weight(mass, 1.0))

        return self._by_point(on_threads(forces, self._groups))

    def sample(self, count: int) -> tuple[Ints, Ints, Floats, Floats]:
        """About `count` pairs that stand for all: their two ends, affinities and weights.

        They are the pairs among a quasi-random subset of the points. The subset is symmetric about
        the middle of the row, so that a reversed row gives the same answer.
        """
        plan = self.plan
        from_middle = np.arange(plan.count) - (plan.count - 1) / 2
        picked = from_middle**2 * GOLDEN % 1 < np.sqrt(count / self.affinity.size)
        block, row = np.nonzero(picked[plan.members])
        pair, column = np.nonzero(picked[plan.partners[block]])
        block, row = block[pair], row[pair]
        weights = self._counted_twice(slice(None))[block, 0, column] * self._mass[block, 0, row]
        ends = plan.members[block, row], plan.partners[block, column]
        return *ends, self.affinity[block, row, column], weights

    @property
    def _scratch(self) -> Floats:
        """Room for two values of each pair of a group. It is reused, and so stays in the cache."""
        if not hasattr(self._of_thread, "room"):
            self._of_thread.room = np.empty((2, *self.affinity[self._groups[0]].shape), np.float32)
        room: Floats = self._of_thread.room
        return room

    def _measure(self, coords: Floats, group: slice, out: Floats | None = None) -> _Measured:
        """Two thin matrices give the distances: 1 + |y - z|² = [-2y, 1 + |y|², 1]·[z, 1, |z|²]."""
        partners = self._gather(coords, group)
        (blocks, dim, width), rows = partners.shape, self._own.stop
        other = np.ones((blocks, dim + 2, width), np.float32)
        # Measuring from within the block keeps float32 accurate however large the map is.
        z = np.subtract(partners, partners[..., rows // 2, None], out=other[:, :dim])
        np.einsum("bdw,bdw->bw", z, z, out=other[:, dim + 1])
        own = np.ones((blocks, rows, dim + 2), np.float32)
        np.multiply(z[..., :rows], -2, out=own.swapaxes(1, 2)[:, :dim])
        own[..., dim] += other[:, dim + 1, :rows]
        spread = rows_by_columns(own, other, None if out is None else out[:blocks])
        if own[..., dim].max() > _WIDEST_BLOCK**2:  # as across a long gap in a sequence
            for block in np.flatnonzero(own[..., dim].max(axis=1) > _WIDEST_BLOCK**2):
                spread[block] = 1 + np.square(z[block, :, :rows, None] - z[block, :, None]).sum(0)
        return group, other[:, : dim + 1], np.divide(1, spread, out=spread)

    def _repulsion(self, measured: Iterable[_Measured]) -> float:
        total = sum(
            (rows_by_rows(self._counted_twice(group), q) * self._mass[group]).sum(dtype=np.float64)
            for group, _, q in measured
        )
        # Each point is among its own partners, at q = 1.
        return max(float(total - np.square(self._mass).sum(dtype=np.float64)), 1e-6)

    def _forces(self, group: slice, places: Floats, q: Floats, weight: float) -> Floats:
        force = self._scratch[1, : len(q)]
        pushed = q if weight == 1 else np.multiply(q, weight, out=force)
        np.subtract(self.affinity[group], pushed, out=force)
        force *= q
        sums = self._sums(group, force, places)
        return places[:, :-1, : self._ahead.stop] * sums[:, -1:] - sums[:, :-1]

    def _sums(self, group: slice, pairs: Floats, values: Floats) -> Floats:
        """Σ pair·value for the points of each block, and then for those of the blocks ahead."""
        weighted = np.multiply(values, self._weights[group], order="C")
        own = rows_by_rows(pairs, weighted).swapaxes(1, 2)
        ahead = rows_by_columns(weighted[..., self._own], pairs[..., self._ahead])
        return np.concatenate([own, ahead], axis=2)

    def _by_point(self, groups: list[Floats]) -> Floats:
        """Add to each block's own sums what the blocks behind have summed for it, as (N, k)."""
        sums = np.concatenate(groups) if len(groups) > 1 else groups[0]
        blocks, depth, _ = sums.shape
        ahead = sums[..., self._ahead].reshape(blocks, depth, -1, self._own.stop)
        totals: Floats = (sums[..., self._own] + ahead[self._behind].sum(axis=0)) * self._mass
        return totals.swapaxes(1, 2).reshape(-1, depth)[: self.plan.count]

    def _gather(self, values: Floats, group: slice) -> Floats:
        """The partners' `values`, as (blocks, k, width)."""
        return values.take(self.plan.partners[group], axis=0).swapaxes(1, 2)

    def _counted_twice(self, group: slice) -> Floats:
        """The partners' weights, doubled for the blocks ahead, whose pairs are stored only once."""
        weights = self._weights[group].copy()
        weights[..., self._ahead] *= 2
        return weights


def similarity(points: Floats, knots: Ints, partners: Ints) -> Floats:
    """q = 1 / (1 + d²) between (B, R) `knots` and (B, C) `partners`, as (B, R, C)."""
    spread = np.ones((*knots.shape, partners.shape[1]), np.float32)
    for axis in points.T:
        spread += (axis[knots][:, :, None] - axis[partners][:, None]) ** 2
    return np.divide(1, spread, out=spread)


def symmetric_matrix(compare: Callable[[Ints, Ints], Floats], count: int) -> Floats:
    """`compare` of every two points, as an exactly symmetric (count, count) float32 matrix."""
    everyone = np.arange(count)
    matrix = np.empty((count, count), np.float32)
    for first in range(0, count, _ROWS_AT_ONCE):
        rows, rest = slice(first, first + _ROWS_AT_ONCE), slice(first, None)
        matrix[rows, rest] = compare(everyone[rows], everyone[rest])
        matrix[rows, rows] = (matrix[rows, rows] + matrix[rows, rows].T) / 2
        matrix[rest, rows] = matrix[rows, rest].T
    return matrix
