"""The affinity between the knots of a sheet, for the pairs that stand in for all."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.kernels.dense import BlockPairs
from gms_core.kernels.partners import Plan, plan_all
from gms_core.kernels.starts import balanced_sizes
from gms_core.kernels.stress import Stress
from gms_core.kernels.tiles import numbers_in, plan_tiles
from gms_core.problems.comparisons import AffinityRows, CurveAffinities, Objective
from gms_core.problems.problem import Problem
from gms_core.problems.surface.start import fresh_parts
from gms_core.scanner.grid_scan import Axis, GridSnapshots
from gms_core.shapes.surface import Surface
from gms_core.stepping import Work, portion

MOST_FOR_ALL_PAIRS = 1_200  # knots; up to here all pairs are no more than the sampled ones
_STEPS, _STEPS_BY_ROOT = (30, 150), 2200  # as for curves, slow bends change little stress
_TOLERANCE = 4e-6
_MAX_MOVE = 0.2  # longer steps would fold the start over itself
_VALUES_AT_ONCE = 1 << 20


class GridAffinity(CurveAffinities):
    def __init__(self, problem: Problem[Surface]) -> None:
        self._sheet, self._settings = problem.shape, problem.settings
        self.count = len(problem.shape.points)

    def objective(self, start: Floats | None) -> Work[Objective]:
        plan, order = self._plan()
        pairs = yield from portion(self._pair_up(plan, order), 0, 0.95)
        numbers = numbers_in(order)
        if start is None:
            parts = fresh_parts(self._axes, self._settings)
            sizes = balanced_sizes(pairs, [part[order] for part in parts])
            start = np.tensordot(sizes, parts, 1)

        def gradient(points: Floats, stress: Stress) -> Floats:
            return pairs.gradient(points.take(order, axis=0), stress).take(numbers, axis=0)

        steps = int(np.clip(_STEPS_BY_ROOT / np.sqrt(self.count), *_STEPS))
        sums = pairs.affinity_sums[numbers]
        return Objective(start, gradient, sums, steps, _TOLERANCE, _MAX_MOVE)

    def rows(self) -> Iterator[AffinityRows]:
        if self.count <= MOST_FOR_ALL_PAIRS:
            knots = np.arange(self.count)
            for some in np.array_split(knots, self.count // 64 + 1):
                affinity = self.snapshots.affinity(some[None], knots[None])
                yield AffinityRows(some[None], knots[None], affinity)
            return
        plan, order = self._plan()
        for group, affinity in self._affinities(plan, order):
            members, partners = order[plan.members[group]], order[plan.partners[group]]
            for tile, weights in enumerate(plan.weights[group]):
                real = members[tile] >= 0
                rows = members[tile, real], partners[tile], affinity[tile, real], weights
                yield AffinityRows(*(array[None] for array in rows))

    @cached_property
    def snapshots(self) -> GridSnapshots:
        encoding, settings = self._sheet.grid.encoding, self._settings
        return GridSnapshots(encoding, *self._axes, settings.amplifier, settings.decay)

    @property
    def _axes(self) -> tuple[Axis, Axis]:
        sheet, window = self._sheet, (self._settings.scan_rows, self._settings.scan_size)
        down, across = (
            Axis(sheet.grid.size[a], window[a], sheet.closed[a], sheet.knot_places(a))
            for a in (0, 1)
        )
        return down, across

    def _plan(self) -> tuple[Plan, Ints]:
        """A plan, and the knot that each of its points is, or -1."""
        if self.count <= MOST_FOR_ALL_PAIRS:
            return plan_all(self.count).halved(), np.arange(self.count)
        return plan_tiles(self._sheet.knots, self._sheet.closed)

    def _affinities(self, plan: Plan, order: Ints) -> Iterator[tuple[slice, Floats]]:
        slots = self._settings.scan_rows * self._settings.scan_size
        stride = max(1, _VALUES_AT_ONCE // (plan.partners.shape[1] * max(slots, 256)))
        for first in range(0, len(plan.members), stride):
            group = slice(first, first + stride)
            members, partners = order[plan.members[group]], order[plan.partners[group]]
            yield group, self.snapshots.affinity(members, partners)

    def _pair_up(self, plan: Plan, order: Ints) -> Work[BlockPairs]:
        mass = (order >= 0).astype(np.float32)
        affinities = np.empty((*plan.members.shape, plan.partners.shape[1]), np.float32)
        for group, affinity in self._affinities(plan, order):
            affinities[group] = affinity
            yield group.start / len(affinities), None
        return BlockPairs(plan, affinities, mass)
