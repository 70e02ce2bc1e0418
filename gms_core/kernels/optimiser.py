"""The optimiser that every method shares: preconditioned L-BFGS that needs only gradients.

The stress itself would cost a logarithm a pair, more than the whole gradient does in the browser.
Its change over a step s is taken from the slopes at both ends instead: (g + g')·s / 2.
"""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from gms_core.arrays import Floats

_MEMORY = 6  # steps whose curvature is remembered
_PATIENCE = 5  # steps over which a gain must be small before the map counts as converged
_LEAST_STEP_SIZE = 1e-3  # after ten halvings with no gain, only rounding is left


def descend(
    gradient: Callable[[Floats], Floats],
    start: Floats,
    preconditioner: Floats,
    *,
    max_steps: int,
    tolerance: float,
    max_move: float = 1.0,
) -> Iterator[Floats]:
    """Yield the (N, dim) float32 coordinates after each step, until they have converged.

    Parameters
    ----------
    preconditioner : (N,) float32
        The diagonal of the Hessian, roughly: each point's sum of affinities. It divides the steps.
    tolerance
        The descent ends when a step gains less than this share of the preconditioner's sum.
    max_move
        The most that a step moves the points, as a root mean square.
    """
    coords: Floats = start.astype(np.float32)
    least_gain = _PATIENCE * tolerance * float(preconditioner.sum())
    inverse = np.repeat(1 / np.maximum(preconditioner, 1e-12), coords.shape[1]).astype(np.float32)
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_MEMORY)
    gains: deque[float] = deque(maxlen=_PATIENCE)
    grad = gradient(coords).ravel()
    step_size = 1.0
    for _ in range(max_steps):
        step = _lbfgs_direction(grad, inverse, history)
        length = float(np.sqrt(step.dot(step) / len(coords)))
        if not np.isfinite(length):
            raise FloatingPointError(
                "The fold failed, and has no result. Please report this input."
            )
        if length == 0:
            return
        step *= step_size * min(1.0, max_move / length)
        trial = coords + step.reshape(coords.shape)
        new_grad = gradient(trial).ravel()
        before, after = float(grad.dot(step)), float(new_grad.dot(step))
        if after > before:
            history.append((step, new_grad - grad, after - before))
        gain = -(before + after) / 2
        if gain > 0:
            coords, grad = trial, new_grad
            gains.append(gain)
            # Negative curvature gives L-BFGS nothing to remember, so try a longer step instead.
            step_size = 1.0 if after > before else 2 * step_size
        else:
            step_size = min(step_size, 1.0) / 2
        yield coords
        if step_size < _LEAST_STEP_SIZE or (len(gains) == _PATIENCE and sum(gains) < least_gain):
            return


def _lbfgs_direction(
    grad: Floats, inverse: Floats, history: deque[tuple[Floats, Floats, float]]
) -> Floats:
    """The two-loop recursion of Nocedal (1980) over (step, change of gradient, their product)."""
    step = -grad
    alphas = []
    for moved, change, curvature in reversed(history):
        alphas.append(float(moved.dot(step)) / curvature)
        step -= alphas[-1] * change
    step *= inverse
    if history:
        _, change, curvature = history[-1]
        step *= curvature / max(float(change.dot(inverse * change)), 1e-30)
    for (moved, change, curvature), alpha in zip(history, reversed(alphas), strict=True):
        step += (alpha - float(change.dot(step)) / curvature) * moved
    return step
