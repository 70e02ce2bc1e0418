"""A start for a small graph: classical scaling of its shortest paths, which unrolls a sheet."""

import numpy as np

from gms_core.arrays import Floats
from gms_core.embedding.edges import Graph


def unrolled(graph: Graph, guide: Floats, dim: int) -> Floats:
    """(N, dim) coordinates, in cubic time. The (N, any) `guide` places what no path connects."""
    paths = _shortest_paths(graph)
    apart = np.isinf(paths)
    if apart.any():
        gaps = np.linalg.norm(guide[:, None] - guide, axis=2)[apart]
        # By rank, so that one remote part does not squeeze the others together.
        ranks = np.searchsorted(np.sort(gaps), gaps) / len(gaps)
        paths[apart] = max(float(paths[~apart].max()), 1) * (1 + 2 * ranks)
    products = np.square(paths, dtype=np.float64) / -2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    spreads, modes = np.linalg.eigh(products)
    coords = np.zeros((graph.size, dim), np.float32)
    coords[:, : graph.size] = (modes * np.sqrt(np.maximum(spreads, 0)))[:, : -dim - 1 : -1]
    return coords


def _shortest_paths(graph: Graph) -> Floats:
    """Floyd and Warshall's, with each edge as long as a Gaussian of its affinity would have it."""
    paths = np.full((graph.size, graph.size), np.inf, np.float32)
    logs = np.log(graph.affinities)
    paths[graph.rows, graph.columns] = np.sqrt(1 + logs.max(initial=-np.inf) - logs)
    np.fill_diagonal(paths, 0)
    for via in range(graph.size):
        np.minimum(paths, paths[:, via, None] + paths[via], out=paths)
    return paths
