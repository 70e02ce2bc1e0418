"""The two ways to compare the knots of the view of composition."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.kernels.dense import BlockPairs, similarity
from gms_core.kernels.partners import plan_pairs
from gms_core.problems.comparisons import (
    AffinityRows,
    Comparison,
    CurveAffinities,
    KnotDistances,
    Objective,
)
from gms_core.shapes.splines import adjacent_knots
from gms_core.stepping import Work

if TYPE_CHECKING:
    from gms_core.problems.composition.problem import CompositionProblem

_WIDTH = 0.5  # of the root mean square radius: where affinity halves, and the unit of the map
# Seen face on, a ring would hide what rises from it.
_TILT = np.array([[0.6, -0.8], [0.8, 0.6]], np.float32)
_NEAR = 96  # knots on each side that are met one by one
_MAX_STEPS, _TOLERANCE, _MAX_MOVE = 100, 1e-6, 0.2


class Knots(Comparison):
    def __init__(self, problem: "CompositionProblem") -> None:
        self._problem, self.count = problem, len(problem.shape.points)

    @cached_property
    def _places(self) -> Floats:
        """On their principal axes, the widest first."""
        places = self._problem.knot_places - self._problem.knot_places.mean(axis=0)
        variances, axes = np.linalg.eigh(places.T @ places / len(places))
        axes = axes[:, ::-1] * np.sign(axes[np.abs(axes).argmax(axis=0), range(len(axes))])[::-1]
        return np.asarray(places @ axes / (_WIDTH * np.sqrt(variances.sum()) + 1e-12), np.float32)


class SpectrumAffinity(Knots, CurveAffinities):
    """1 / (1 + d²) for the distance d between two windows' spectra and timestamps."""

    def objective(self, start: Floats | None) -> Work[Objective]:
        start = self._first_shape() if start is None else start
        plan = plan_pairs(self.count, self.count, _NEAR).halved()
        affinity = np.empty((*plan.members.shape, len(plan.weights)), np.float32)
        for group in plan.groups():
            affinity[group] = similarity(self._places, plan.members[group], plan.partners[group])
            yield group.start / len(affinity), None
        pairs = BlockPairs(plan, affinity)
        return Objective(
            start, pairs.gradient, pairs.affinity_sums, _MAX_STEPS, _TOLERANCE, _MAX_MOVE
        )

    def _first_shape(self) -> Floats:
        """The principal axes, or the view from a random side where a seed asks for one."""
        settings, (_, axes) = self._problem.settings, self._places.shape
        if settings.rng is not None:
            turn = np.linalg.qr(settings.generator().standard_normal((axes, settings.dim)))[0]
            return np.asarray(self._places @ turn, np.float32)
        shape = self._places[:, : settings.dim].copy()
        if settings.dim == 3 and self._problem.shape.records[0].circular:
            shape[:, 1:] = shape[:, 1:] @ _TILT
        return shape

    def rows(self) -> Iterator[AffinityRows]:
        plan = plan_pairs(self.count, self.count, _NEAR)
        for group in plan.groups():
            members, partners = plan.members[group], plan.partners[group]
            affinity = similarity(self._places, members, partners)
            yield AffinityRows(members, partners, affinity, plan.weights)


class SpectrumDistances(Knots, KnotDistances):
    def squared(self, rows: Ints, columns: Ints) -> Floats:
        return np.asarray(sum((axis[rows, None] - axis[columns]) ** 2 for axis in self._places.T))

    def adjacent(self) -> Ints:
        return adjacent_knots(self._problem.shape.splines)
