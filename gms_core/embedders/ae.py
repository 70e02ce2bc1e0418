"""Affinity Embedding: a map whose similarities 1 / (1 + d²) approach the affinities."""

from gms_core.embedders.attraction import AttractionRepulsion
from gms_core.kernels.affinities import density_affinities
from gms_core.kernels.edges import Graph
from gms_core.kernels.neighbours import Neighbours
from gms_core.kernels.stress import AFFINITY_EMBEDDING
from gms_core.options.settings import Settings
from gms_core.problems.comparisons import (
    AffinityGraph,
    Comparison,
    CurveAffinities,
    NearestNeighbours,
)


class AffinityEmbedder(AttractionRepulsion):
    reads = (CurveAffinities, AffinityGraph, NearestNeighbours)
    stress = AFFINITY_EMBEDDING
    least_steps, steps_power, most_steps = 60, 0.45, 180

    @classmethod
    def options(cls, comparison: type[Comparison]) -> tuple[str, ...]:
        if issubclass(comparison, NearestNeighbours):
            return "n_neighbors", "affinity", "max_iter"
        return ("max_iter",) if issubclass(comparison, AffinityGraph) else ()

    @property
    def neighbour_count(self) -> int:
        return self.settings.n_neighbors

    def affinities(self, neighbours: Neighbours) -> Graph:
        return density_affinities(neighbours)

    def accepts_start(self, before: Settings) -> bool:
        # A graph is laid out from coarse to fine, which leaves no place for a start.
        return isinstance(self.comparison, CurveAffinities) and (
            self.comparison.resizes_start or super().accepts_start(before)
        )
