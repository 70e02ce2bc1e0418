"""The scanner of grids beside a literal loop, and the sampled pairs beside all."""

from itertools import product

import numpy as np
import pytest

from gms_core.kernels.tiles import plan_tiles
from gms_core.scanner.grid_scan import Axis, GridSnapshots
from gms_core.scanner.scan import expand
from gms_core.sequence.encoding import Encoding

CLOSED = list(product((False, True), repeat=2))


def snapshots(codes, window, closed, times, decay=0.0):
    axes = map(Axis, codes.shape, window, closed, times)
    encoding = Encoding(codes.ravel().astype(np.int32), np.array([0]), "ACGT", "dna")
    return GridSnapshots(encoding, *axes, "cosine", decay)


def literal_snapshot(codes, window, closed, place):
    """The amplitude of each slot and symbol. An ambiguous cell is a symbol of its own."""
    seen = {}
    near = [range(int(t) - n, int(t) + n + 1) for t, n in zip(place, window, strict=True)]
    for cell in product(*near):
        away = (np.array(cell) - place) / window
        inside = (np.array(cell) >= 0) & (np.array(cell) < codes.shape) | closed
        if (abs(away) < 0.5).all() and inside.all():
            own = tuple(np.mod(cell, codes.shape))
            symbol = codes[own] if codes[own] >= 0 else own
            seen[tuple(np.mod(cell, window)), symbol] = np.cos(np.pi * away).prod()
    length = np.linalg.norm(list(seen.values()))
    return {key: amplitude / length for key, amplitude in seen.items()}


@pytest.mark.parametrize("closed", CLOSED)
def test_the_affinity_equals_a_literal_loop(closed):
    rng = np.random.default_rng(1)
    codes, window = rng.integers(-1, 3, (11, 17)), (4, 5)
    times = [rng.uniform(0, cells - 1, 4) for cells in codes.shape]
    places = np.array(list(product(*times)))
    expected = np.zeros((16, 16))
    for (i, here), (j, there) in product(enumerate(places), repeat=2):
        there = there - np.rint((there - here) / codes.shape) * codes.shape * closed
        one, other = (literal_snapshot(codes, window, closed, place) for place in (here, there))
        shared = sum(amplitude * other.get(key, 0) for key, amplitude in one.items())
        expected[i, j] = shared * 2 ** (-0.7 * np.hypot(*(there - here) / window))
    everyone = np.arange(16)[None]
    found = snapshots(codes, window, closed, times, 0.7).affinity(everyone, everyone)[0]
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_snapshots_change_continuously_along_both_axes():
    codes = np.random.default_rng(2).integers(0, 4, (7, 9))

    def longest_steps(count):
        times = [np.linspace(0, cells - 1, count) for cells in codes.shape]
        vectors = expand(snapshots(codes, (3, 4), (False, False), times).scan, 4)
        vectors = vectors.reshape(count, count, -1)
        return np.array([np.linalg.norm(np.diff(vectors, axis=a), axis=2).max() for a in (0, 1)])

    assert (longest_steps(200) < 0.3 * longest_steps(50)).all()


@pytest.mark.parametrize(("size", "closed"), list(product([(7, 190), (37, 41), (6, 13)], CLOSED)))
def test_a_tile_s_partners_stand_for_every_point_once(size, closed):
    plan, order = plan_tiles(size, closed)
    assert sorted(order[order >= 0]) == list(range(size[0] * size[1]))
    np.testing.assert_array_equal(plan.weights.sum(axis=2), size[0] * size[1])
    for partners, weights in zip(order[plan.partners], plan.weights[:, 0], strict=True):
        assert len(set(partners[weights > 0])) == (weights > 0).sum()


def test_the_partners_of_a_point_hardly_grow_with_the_lattice():
    widths = [plan_tiles((n, n), (False, False))[0].partners.shape[1] for n in (96, 192, 384)]
    assert max(np.diff(widths)) < 150  # four times the points add one ring of squares
    assert widths[-1] < 1000
