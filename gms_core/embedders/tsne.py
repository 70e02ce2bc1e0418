"""van der Maaten and Hinton's t-SNE."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from gms_core.arrays import Floats
from gms_core.embedders.attraction import AttractionRepulsion
from gms_core.embedders.embedder import Report
from gms_core.kernels.affinities import perplexity_affinities
from gms_core.kernels.dense import BlockPairs, similarity, symmetric_matrix
from gms_core.kernels.edges import Graph
from gms_core.kernels.neighbours import Neighbours
from gms_core.kernels.optimiser import descend
from gms_core.kernels.perplexity import conditional_probabilities
from gms_core.kernels.stress import KL_DIVERGENCE, Stress, fit_of
from gms_core.options.settings import Settings
from gms_core.problems.comparisons import (
    AffinityGraph,
    Comparison,
    CurveAffinities,
    CurveDistances,
    NearestNeighbours,
)

_NEIGHBOURS_PER_PERPLEXITY = 3
_ALL_PAIRS_UP_TO = 1200  # knots
_STEPS_ON_LONG_CURVES = 200
# A perplexity counts points, so a short curve needs many more of them than it has knots. Left free,
# so dense a chain would buckle into tiny coils that mean nothing, and so they stay on its spline.
_LEAST_POINTS = 400
# Exaggeration, and the most steps at it. A stronger one collapses a curve, which then unfolds as
# rounding errors have it.
_STAGES = ((3.0, 20), (1.0, 160))
_TOLERANCE = 1e-5
_POWER_ITERATIONS = 8


class TsneEmbedder(AttractionRepulsion):
    """A short curve is mapped with all its pairs, and anything else by its nearest neighbours."""

    reads = (NearestNeighbours, CurveAffinities, AffinityGraph)
    stress = KL_DIVERGENCE
    least_steps, steps_power, most_steps = 160, 0.25, 500

    @classmethod
    def options(cls, comparison: type[Comparison]) -> tuple[str, ...]:
        is_curve = issubclass(comparison, CurveAffinities | CurveDistances)
        return ("perplexity",) * issubclass(comparison, NearestNeighbours) + (
            () if is_curve else ("max_iter",)
        )

    @property
    def neighbour_count(self) -> int:
        return int(_NEIGHBOURS_PER_PERPLEXITY * self.settings.perplexity) + 1

    @property
    def steps(self) -> int:
        is_curve = isinstance(self.comparison, CurveDistances)
        return _STEPS_ON_LONG_CURVES if is_curve else super().steps

    def affinities(self, neighbours: Neighbours) -> Graph:
        return perplexity_affinities(neighbours, self._perplexity(neighbours.indices.shape[1]))

    def embed(self, start: Floats | None) -> Iterator[Report]:
        curve = self._short_curve()
        return super().embed(start) if curve is None else self._all_pairs(curve, start)

    def fit(self, points: Floats) -> Floats:
        if (curve := self._short_curve()) is None:
            return super().fit(points)
        squares, basis = _squared_distances(curve)
        everyone = np.arange(len(squares))[None]
        q = similarity(points if basis is None else basis @ points, everyone, everyone)[0]
        np.fill_diagonal(q, 0)
        values = fit_of(self._conditional(squares), q / q.sum(axis=1, keepdims=True))
        return values if basis is None else values[basis.argmax(axis=0)]

    def accepts_start(self, before: Settings) -> bool:
        # Repeats lose fit even over small steps, and a lifted flat map keeps its tangles.
        is_alike = self._short_curve() is not None and before.dim == self.settings.dim
        return is_alike and super().accepts_start(before)

    def _short_curve(self) -> CurveDistances | None:
        if (
            isinstance(self.comparison, CurveDistances)
            and self.comparison.count <= _ALL_PAIRS_UP_TO
        ):
            return self.comparison
        return None

    def _perplexity(self, others: int) -> float:
        return min(self.settings.perplexity, max(others / _NEIGHBOURS_PER_PERPLEXITY, 1.5))

    def _conditional(self, squares: Floats) -> Floats:
        np.fill_diagonal(squares, np.inf)
        conditional = conditional_probabilities(squares, self._perplexity(len(squares)))
        conditional[conditional < 1e-12] = 0  # products of these would be slow subnormal numbers
        return conditional

    def _all_pairs(self, curve: CurveDistances, start: Floats | None) -> Iterator[Report]:
        squares, basis = _squared_distances(curve)

        def to_knots(values: Floats) -> Floats:
            return values if basis is None else basis.T @ values

        def gradient(stress: Stress, knots: Floats) -> Floats:
            return to_knots(pairs.gradient(knots if basis is None else basis @ knots, stress))

        shares = to_knots(np.ones((len(squares), 1), np.float32))
        knots = to_knots(self._principal_axes(squares)) / shares if start is None else start
        yield 0, knots
        conditional = self._conditional(squares)
        pairs = BlockPairs.of_matrix((conditional + conditional.T) / 2)
        stages = _STAGES if start is None else _STAGES[-1:]
        done, total = 0, sum(steps for _, steps in stages)
        for exaggeration, steps in stages:
            slope = partial(gradient, replace(self.stress, exaggeration=exaggeration))
            descent = descend(slope, knots, shares[:, 0], max_steps=steps, tolerance=_TOLERANCE)
            for knots in descent:
                done += 1
                yield done / total, knots

    def _principal_axes(self, squares: Floats) -> Floats:
        """Classical scaling, by subspace iteration from waves that a reversal only negates."""
        count, dim = len(squares), self.settings.dim
        if self.settings.rng is not None:
            return self.rng.standard_normal((count, dim), np.float32)
        axes = -np.cos(np.outer(np.linspace(0, np.pi, count), np.arange(1, dim + 1)))
        for _ in range(_POWER_ITERATIONS):
            axes = squares @ (axes.mean(axis=0) - axes).astype(np.float32)
            axes, triangle = np.linalg.qr(axes - axes.mean(axis=0))
            axes *= np.where(triangle.diagonal() < 0, -1, 1)
        return np.asarray(axes * np.sqrt(count), np.float32)


def _squared_distances(curve: CurveDistances) -> tuple[Floats, Floats | None]:
    """Between all the mapped points, and the matrix that takes the knots to those."""
    points, basis = curve.oversampled(_LEAST_POINTS)
    return symmetric_matrix(points.squared, points.count), basis
