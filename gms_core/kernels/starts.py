"""Starting shapes, and turning one shape to face another."""

from collections.abc import Iterator, Sequence

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.kernels.dense import BlockPairs

_MOMENTUM = 0.9  # speeds up the iteration, since the strongest modes have close eigenvalues
LARGEST_SIZE = 16  # where nothing attracts, a shape would grow without end
_BALANCING_ROUNDS = 10  # of a fixed-point iteration; the descent corrects what is left
# Sizes are estimated from one pair in so many, within these bounds. A long row needs many pairs,
# because its descent cannot mend an error in its length.
_PAIRS_PER_SAMPLE, _LEAST_SAMPLES, _MOST_SAMPLES = 15, 6000, 300_000
_LEAST_EIGENVALUE = 1e-4  # of the largest; a smaller one is rounding noise in float32


def sharpen_modes(pairs: BlockPairs, modes: Floats, radius: int) -> Iterator[Floats]:
    """Endless subspace iteration from (N, k) `modes` towards the affinity's top eigenvectors.

    The modes are centred and made orthonormal within `radius` points of each point. On a long row
    each true eigenvector is near 0 outside one short stretch, whereas these cover the whole row.
    """
    before = modes = _next_modes(pairs, modes, radius)
    while True:
        yield modes
        before, modes = modes, _next_modes(pairs, modes + _MOMENTUM * (modes - before), radius)


def _next_modes(pairs: BlockPairs, modes: Floats, radius: int) -> Floats:
    spread = pairs.spread(modes) / pairs.affinity_sums[:, None]
    done: list[Floats] = []
    for mode in spread.T:
        mode = mode - _local_mean(mode, radius // 3)
        for earlier in done:
            mode -= earlier * _local_mean(earlier * mode, radius)
        done.append(mode / np.sqrt(np.abs(_local_mean(mode * mode, radius)) + 1e-12))
    return np.stack(done, axis=1)


def _local_mean(values: Floats, radius: int) -> Floats:
    """The mean within `radius`. Near the ends the window stays whole and stops moving."""
    width = min(2 * radius + 1, len(values))
    totals = np.zeros(len(values) + 1)
    np.add.accumulate(values, dtype=np.float64, out=totals[1:])
    means = np.empty(len(values), np.float32)
    first, last = width // 2, len(values) - width + width // 2
    means[first : last + 1] = (totals[width:] - totals[:-width]) / width
    means[:first], means[last:] = means[first], means[last]
    return means


def balanced_sizes(pairs: BlockPairs, shapes: Sequence[Floats]) -> Floats:
    """A factor for each of some unrelated (N, dim) `shapes`, so that their sum has least stress.

    At those sizes AE's attraction and repulsion balance along each shape.
    """
    count = min(max(pairs.affinity.size // _PAIRS_PER_SAMPLE, _LEAST_SAMPLES), _MOST_SAMPLES)
    points, partners, affinity, weights = pairs.sample(count)
    squares = np.stack([_squared_distances(shape, points, partners) for shape in shapes])
    weighted = squares * weights
    scales = np.ones(len(shapes), np.float32)  # of the squared distances
    for _ in range(_BALANCING_ROUNDS):
        q = 1 / (1 + scales @ squares)
        scales *= (weighted @ (q * q) + 1e-9) / (weighted @ (affinity * q) + 1e-9)
        np.minimum(scales, LARGEST_SIZE**2, out=scales)
    return np.sqrt(scales)


def _squared_distances(shape: Floats, first: Ints, second: Ints) -> Floats:
    apart = shape.take(first, axis=0) - shape.take(second, axis=0)
    squares: Floats = np.einsum("nd,nd->n", apart, apart)
    return squares


def classical_scaling(to_pivots: Floats, among_pivots: Floats, dim: int) -> Floats:
    """(N, dim) points with about the (P, N) distances to some pivots, and (P, P) among those.

    This is landmark MDS (de Silva and Tenenbaum, 2004). An axis that is not needed stays 0.
    """
    squares = (among_pivots**2 + among_pivots.T**2) / 2
    mean = squares.mean(axis=1, keepdims=True)
    values, vectors = np.linalg.eigh((mean + mean.T - mean.mean() - squares) / 2)
    values, vectors = values[::-1][:dim], vectors[:, ::-1][:, :dim]
    # An eigenvector's sign is arbitrary. A fixed ramp settles it the same way on every machine.
    vectors = vectors * np.sign(np.linspace(1, 2, len(vectors)) ** 3 @ vectors + 1e-12)
    needed = values > _LEAST_EIGENVALUE * values[0]
    weights = np.where(needed, 1 / np.sqrt(np.abs(values) + 1e-9), 0)
    coords = np.zeros((to_pivots.shape[1], dim), np.float32)
    coords[:, : len(values)] = (mean - to_pivots**2).T @ (vectors * weights) / 2
    return coords


def aligned(points: Floats, target: Floats) -> Floats:
    """`points` centred, then turned or mirrored to lie as close to `target` as they can."""
    centred = points - points.mean(axis=0, dtype=np.float64).astype(points.dtype)
    left, _, right = np.linalg.svd(centred.T.astype(np.float64) @ (target - target.mean(axis=0)))
    turned: Floats = centred @ (left @ right).astype(points.dtype)
    return turned
