"""Smaller and smaller versions of a graph, on which a map's large-scale order is cheap to find."""

import numpy as np

from gms_core.arrays import Floats, Ints, Rng
from gms_core.kernels.edges import Graph
from gms_core.threads import on_threads


def merge_closest(graph: Graph, sizes: Floats, rng: Rng) -> Ints:
    """Number the groups that form when every node joins the one it is most strongly tied to.

    Ties are weighed by the nodes' `sizes`, so that the large do not swallow the rest, and blurred a
    little, so that a smooth trend in the affinities does not chain everything into one group.
    """
    appeal = (rng.uniform(0.5, 1, len(sizes)) / sizes).astype(np.float32)
    scores = graph.affinities * appeal[graph.columns]
    degrees = np.diff(graph.row_starts)
    tied = np.flatnonzero(degrees)
    best = np.maximum.reduceat(scores, graph.row_starts[tied])
    winners = np.flatnonzero(scores == best.repeat(degrees[tied]))
    leader = np.arange(len(sizes))
    leader[tied] = graph.columns[winners[np.searchsorted(winners, graph.row_starts[tied])]]
    # Following the leaders ends in a cycle. Its lowest node names the group.
    lowest = np.arange(len(sizes))
    for _ in range(len(sizes).bit_length()):
        lowest, leader = np.minimum(lowest, lowest[leader]), leader[leader]
    return np.unique(lowest[leader], return_inverse=True)[1]


def contract(graph: Graph, groups: Ints) -> Graph:
    """The graph between the groups, each edge the sum of those that it replaces."""
    rows = graph.rows
    upper = rows < graph.columns
    ends = groups[rows[upper]], groups[graph.columns[upper]]
    values = (2 * v[upper] for v in (graph.affinities, graph.extra_weights) if v is not None)
    return Graph.symmetrised(int(groups.max()) + 1, *ends, *values)


def smooth(graph: Graph, coords: Floats) -> Floats:
    """Move each point most of the way to the weighted mean of its neighbours."""
    tied = np.flatnonzero(np.diff(graph.row_starts))
    firsts = graph.row_starts[tied]
    totals = np.add.reduceat(graph.affinities, firsts)
    smoothed = coords.T.copy()

    def move(axis: Floats) -> None:
        means = np.add.reduceat(axis[graph.columns] * graph.affinities, firsts) / totals
        axis[tied] += 0.75 * (means - axis[tied])

    on_threads(move, smoothed)
    return smoothed.T
