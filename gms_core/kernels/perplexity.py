"""t-SNE's calibration: one Gaussian a point, as wide as the chosen perplexity asks."""

import numpy as np

from gms_core.arrays import Bools, Floats
from gms_core.threads import on_threads

_TOLERANCE = 1e-5  # in nats of entropy
_MAX_STEPS = 25
_MAX_LEAP = 2.0  # in log precision, which keeps Newton's method from flying off a plateau
_BLOCK = 1 << 16  # elements, to stay in the cache
_UNDERFLOW = 80.0  # exp(-80) is nothing, and anything smaller is a slow denormal float32


def conditional_probabilities(squared_distances: Floats, perplexity: float) -> Floats:
    """Turn each row of squared distances into probabilities of the given perplexity.

    p(j|i) ∝ exp(-β_i·δ²_ij), with β_i such that the row's entropy is log(perplexity).

    Parameters
    ----------
    squared_distances : (N, k) floats
        From each point to its candidates, in any order. `inf` leaves a candidate out.

    Returns
    -------
    (N, k) float32
        Each row sums to 1, or is all zero if it has no candidate. A row that cannot reach the
        perplexity, for too few candidates or too many ties, comes as close as it can.

    >>> conditional_probabilities(np.array([[1.0, 1.0, np.inf]]), 2).tolist()
    [[0.5, 0.5, 0.0]]
    """
    probabilities = np.empty(squared_distances.shape, np.float32)
    rows = max(1, _BLOCK // squared_distances.shape[1])

    def fill(first: int) -> None:
        block = slice(first, first + rows)
        probabilities[block] = _calibrate(squared_distances[block], perplexity)

    on_threads(fill, range(0, len(probabilities), rows))
    return probabilities


def _calibrate(squared_distances: Floats, perplexity: float) -> Floats:
    """Solve for every row's log precision by Newton's method inside a shrinking bracket."""
    present = np.isfinite(squared_distances)
    gaps = _scaled_gaps(squared_distances, present, perplexity)
    probabilities = np.empty_like(gaps)
    rows = np.arange(len(gaps))
    log_precision = np.zeros(len(gaps), np.float32)
    low, high = np.full_like(log_precision, -np.inf), np.full_like(log_precision, np.inf)
    for _ in range(_MAX_STEPS):
        energy = np.minimum(gaps * np.exp(log_precision)[:, None], _UNDERFLOW)
        weights = np.exp(-energy) * present
        total = np.maximum(weights.sum(axis=1), 1)  # the nearest candidate alone weighs 1
        weights /= total[:, None]
        probabilities[rows] = weights
        mean = np.einsum("ij,ij->i", weights, energy)
        variance = np.einsum("ij,ij,ij->i", weights, energy, energy) - mean**2
        excess = np.log(total) + mean - np.float32(np.log(perplexity))
        unsettled = (np.abs(excess) > _TOLERANCE) & (variance > 1e-12)
        if not unsettled.any():
            break
        low = np.where(excess > 0, log_precision, low)
        high = np.where(excess > 0, high, log_precision)
        # The entropy falls with the log precision at the rate of the energy's variance.
        leap = np.clip(excess / np.maximum(variance, 1e-12), -_MAX_LEAP, _MAX_LEAP)
        log_precision = log_precision + leap
        outside = np.where(excess > 0, log_precision > high - 1e-5, log_precision < low + 1e-5)
        log_precision[outside] = (low[outside] + high[outside]) / 2
        rows, gaps, present, log_precision, low, high = (
            array[unsettled] for array in (rows, gaps, present, log_precision, low, high)
        )
    return probabilities


def _scaled_gaps(squared_distances: Floats, present: Bools, perplexity: float) -> Floats:
    """Each distance beyond the row's nearest, in units that put the answer near precision 1."""
    nearest = np.where(present.any(axis=1), squared_distances.min(axis=1), 0)
    gaps = np.where(present, squared_distances - nearest[:, None], np.inf)
    rank = min(int(perplexity), gaps.shape[1] - 1)
    unit = np.partition(gaps, rank, axis=1)[:, rank]
    gaps[~present] = 0
    unit = np.where((unit > 0) & np.isfinite(unit), unit, gaps.max(axis=1))
    unit[unit == 0] = 1
    scaled: Floats = np.minimum(gaps / unit[:, None], 1e15)  # room to multiply in float32
    return scaled.astype(np.float32)
