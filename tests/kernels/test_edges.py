import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array, csr_array

from gms_core.kernels import edges
from gms_core.kernels.coarsening import contract, merge_closest
from gms_core.kernels.edges import Edges, Graph


def random_entries(size, count, seed):
    rng = np.random.default_rng(seed)
    return *rng.integers(size, size=(2, count)), rng.uniform(0.1, 1, count)


def dense(graph, field="affinities"):
    parts = getattr(graph, field), graph.columns, graph.row_starts
    return csr_array(parts, shape=(graph.size, graph.size)).toarray()


@given(st.integers(1, 40), st.integers(0, 300), st.integers(0, 99))
def test_symmetrising_agrees_with_scipy_across_bands(size, count, seed):
    rows, columns, values = random_entries(size, count, seed)
    matrix = coo_array((values, (rows, columns)), shape=(size, size)).toarray()
    np.fill_diagonal(matrix, 0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(edges, "_EDGES_OF_A_BAND", 4)
        graph = Graph.symmetrised(size, rows, columns, values, 3 * values)
    np.testing.assert_allclose(dense(graph), (matrix + matrix.T) / 2, rtol=1e-5)
    np.testing.assert_allclose(dense(graph, "extra_weights"), 3 * dense(graph), rtol=1e-5)


@pytest.mark.parametrize("dim", [2, 3])
@pytest.mark.parametrize("extra_weights", [None, np.linspace(0, 5, 30_000)])
def test_attraction_is_the_slope_of_the_energy(dim, extra_weights):
    graph = Graph.symmetrised(3000, *random_entries(2990, 30_000, 0), extra_weights)
    kernel = Edges(graph)

    def energy(axes):
        squares = np.square(axes[:, graph.rows] - axes[:, graph.columns]).sum(axis=0)
        pushed = 0 if extra_weights is None else graph.extra_weights @ (1 / (1 + squares))
        return graph.affinities @ np.log1p(squares) + pushed

    axes, direction = np.random.default_rng(1).normal(size=(2, dim, 3000))
    rise = energy(axes + 1e-5 * direction) - energy(axes - 1e-5 * direction)
    # Each pair counts from both ends, and the square brings down another 2.
    assert 4 * np.vdot(kernel.attraction(axes), direction) == pytest.approx(rise / 2e-5, rel=1e-5)


@given(st.integers(2, 60), st.integers(1, 200), st.integers(0, 99))
def test_coarsening_merges_every_tied_node_and_sums_the_edges(size, count, seed):
    graph = Graph.symmetrised(size, *random_entries(size, count, seed))
    groups = merge_closest(graph, np.ones(size), np.random.default_rng(seed))
    np.testing.assert_array_equal(np.bincount(groups)[groups] > 1, dense(graph).any(axis=1))
    members = np.eye(groups.max() + 1)[groups]
    expected = members.T @ dense(graph) @ members
    np.fill_diagonal(expected, 0)
    np.testing.assert_allclose(dense(contract(graph, groups)), expected, rtol=1e-5)
