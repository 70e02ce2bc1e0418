"""Sequence Affinity between knots, for the pairs that stand in for all."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.kernels.dense import BlockPairs
from gms_core.kernels.partners import Plan, plan_pairs
from gms_core.problems.comparisons import AffinityRows, CurveAffinities, Objective
from gms_core.problems.phase.gaps import bridged, informed_knots
from gms_core.problems.phase.snapshots import snapshots_at
from gms_core.problems.phase.start import fresh_shape, resized, unit_drift
from gms_core.problems.sequences import SequenceProblem
from gms_core.scanner.snapshots import Snapshots
from gms_core.stepping import Work, portion
from gms_core.threads import lazily_on_threads

# The least and the most knots on each side that are met one by one, and the pairs that may cost.
_NEAR, _NEAR_PAIRS = (96, 160), 4_000_000
_CLONE_GAP = 0.3  # clones that started on top of each other would feel no force to part
# Steps fall with the root of the knots: a long curve has settled locally well before its slow
# bends have, and those change no stress.
_STEPS, _STEPS_BY_ROOT = (20, 200), 2200
_TOLERANCE = 4e-6
_MAX_MOVE = 0.4  # longer steps would tangle the start


class SequenceAffinity(CurveAffinities):
    """Its points are the knots outside any gap, in order of time, along which affinity fades."""

    resizes_start = True

    def __init__(self, problem: SequenceProblem) -> None:
        self._shape, self._settings = problem.shape, problem.settings

    @cached_property
    def count(self) -> int:  # type: ignore[override]  # it takes a scan to find the gaps
        return len(self._knots)

    def to_shape(self, values: Floats) -> Floats:
        return bridged(values, self._knots, self._shape.splines)

    def from_shape(self, values: Floats) -> Floats:
        return values[self._knots]

    def objective(self, start: Floats | None) -> Work[Objective]:
        pairs = yield from portion(self._pair_up(self._plan().halved()), 0, 0.45)
        settings, times = self._settings, self._snapshots.times[self._knots]
        drift = unit_drift(times, settings, self._shape.splines)
        coords = None if start is None else resized(pairs, start, drift)
        if coords is None:
            starting = fresh_shape(pairs, times, drift, self._half_life(), settings)
            coords = yield from portion(starting, 0.45, 1)
            coords[:, 0] += _CLONE_GAP * self._snapshots.clones[self._knots]
        steps = int(np.clip(_STEPS_BY_ROOT / np.sqrt(self.count), *_STEPS))
        return Objective(coords, pairs.gradient, pairs.affinity_sums, steps, _TOLERANCE, _MAX_MOVE)

    def rows(self) -> Iterator[AffinityRows]:
        plan = self._plan()
        for group in plan.groups(self._settings.scan_size):
            affinity = self._affinity(plan, group)
            yield AffinityRows(plan.members[group], plan.partners[group], affinity, plan.weights)

    @cached_property
    def _snapshots(self) -> Snapshots:
        return snapshots_at(self._shape.records, self._settings, self._shape.splines)

    @cached_property
    def _knots(self) -> Ints:
        knots = informed_knots(self._snapshots.scan, self._shape.splines)
        return knots[np.argsort(self._snapshots.times[knots], kind="stable")]

    def _plan(self) -> Plan:
        near = int(np.clip(_NEAR_PAIRS // self.count, *_NEAR))
        return plan_pairs(self.count, self._half_life(), near)

    def _half_life(self) -> float:
        """How many points it takes for affinity to halve, by decay or by a stretch's Gaussian."""
        longest = max(spline.span for spline in self._shape.splines)
        symbols = min(self._settings.half_life, 1.2 * longest / (self._settings.stretch or 1e-9))
        return max(symbols * len(self._shape.points) / longest, 1.0)

    def _affinity(self, plan: Plan, group: slice) -> Floats:
        members, partners = self._knots[plan.members[group]], self._knots[plan.partners[group]]
        return self._snapshots.affinity(members, partners)

    def _pair_up(self, plan: Plan) -> Work[BlockPairs]:
        affinity = np.empty((*plan.members.shape, len(plan.weights)), np.float32)

        def fill(group: slice) -> float:
            affinity[group] = plan.shrink(self._affinity(plan, group))
            return float(group.start / len(affinity))

        for progress in lazily_on_threads(fill, plan.groups(self._settings.scan_size)):
            yield progress, None
        return BlockPairs(plan, affinity)
