"""What Affinity Embedding and t-SNE share: points attract by their affinity, and all repel."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from gms_core.arrays import Floats
from gms_core.embedders.embedder import Embedder, Report
from gms_core.embedders.graphs import NO_EDGES, graph_fit, graph_stress
from gms_core.kernels.dense import similarity
from gms_core.kernels.edges import Graph
from gms_core.kernels.multilevel import lay_out
from gms_core.kernels.neighbours import Neighbours
from gms_core.kernels.optimiser import descend
from gms_core.kernels.stress import Stress, fit_of
from gms_core.problems.comparisons import (
    AffinityGraph,
    Comparison,
    CurveAffinities,
    NearestNeighbours,
    Sparse,
)
from gms_core.stepping import Work, complete, portion

_PREPARATION = 0.3  # the share of the progress that goes to the affinities and the start
_LARGE = 25_000  # points, from which a graph gets the least steps


class AttractionRepulsion(Embedder[Comparison]):
    """Descends the affinities of curves, or lays out a sparse graph from coarse to fine."""

    stress: ClassVar[Stress]
    least_steps: ClassVar[int]
    # The power of its size by which a smaller graph gets more steps, until more gain nothing.
    steps_power: ClassVar[float]
    most_steps: ClassVar[int]

    _graph: Graph | None = None

    @property
    @abstractmethod
    def neighbour_count(self) -> int: ...

    @abstractmethod
    def affinities(self, neighbours: Neighbours) -> Graph: ...

    @property
    def steps(self) -> int:
        """On the finest level of a graph."""
        affordable = int(self.least_steps * (_LARGE / self.comparison.count) ** self.steps_power)
        return self.settings.max_iter or min(max(affordable, self.least_steps), self.most_steps)

    def embed(self, start: Floats | None) -> Iterator[Report]:
        if isinstance(self.comparison, CurveAffinities):
            return self._descend(self.comparison, start)
        assert isinstance(self.comparison, Sparse)
        return self._lay_out(self.comparison)

    def fit(self, points: Floats) -> Floats:
        if not isinstance(self.comparison, CurveAffinities):
            return graph_fit(complete(self._find_graph()), points, self.stress)
        values = np.full(len(points), np.nan, np.float32)
        for rows, partners, affinity, weights in self.comparison.rows():
            values[rows] = fit_of(affinity, similarity(points, rows, partners), weights)
        return values

    def divergence(self, points: Floats) -> float:
        """The value of the stress on a graph."""
        return graph_stress(complete(self._find_graph()), points, self.stress)

    def _descend(self, affinities: CurveAffinities, start: Floats | None) -> Iterator[Report]:
        goal = yield from portion(affinities.objective(start), 0, _PREPARATION)
        yield _PREPARATION, goal.start
        descent = descend(
            lambda points: goal.gradient(points, self.stress),
            goal.start,
            goal.preconditioner,
            max_steps=goal.max_steps,
            tolerance=goal.tolerance,
            max_move=goal.max_move,
        )
        for done, points in enumerate(descent, 1):
            yield _PREPARATION + (1 - _PREPARATION) * done / goal.max_steps, points

    def _lay_out(self, sparse: Sparse) -> Iterator[Report]:
        dim = self.settings.dim
        if (preview := sparse.preview()) is not None:
            yield 0, preview[:, :dim]
        graph = yield from portion(self._find_graph(), 0, _PREPARATION)
        frames = lay_out(
            graph, sparse.sketch(), self.stress, dim=dim, steps=self.steps, rng=self.rng
        )
        for progress, frame in frames:
            points = None if frame is None else frame.coords.take(frame.node_of_point, axis=0)
            yield _PREPARATION + (1 - _PREPARATION) * progress, points

    def _find_graph(self) -> Work[Graph]:
        if self._graph is not None:
            return self._graph
        if self.comparison.count == 1:
            self._graph = NO_EDGES
        elif isinstance(self.comparison, NearestNeighbours):
            neighbours = yield from self.comparison.nearest(self.neighbour_count)
            self._graph = self.affinities(neighbours)
        else:
            assert isinstance(self.comparison, AffinityGraph)
            self._graph = yield from self.comparison.graph()
        return self._graph
