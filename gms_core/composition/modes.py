"""The directions in which the windows' spectra vary by more than sampling noise."""

from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.composition.spectra import Spectra
from gms_core.scanner.amplifiers import AMPLIFIERS

_MOST_MODES = 8
# In units of singular value. Pure noise passes its expected largest one by this much in under
# one input of a hundred.
_MARGIN = 1.0


class Modes(NamedTuple):
    """(W, M) orthonormal `axes`, and the share of the spread along each that is not noise."""

    axes: Floats
    signal_shares: Floats


def strong_modes(spectra: Spectra) -> Modes:
    """The principal axes of the windows that noise cannot explain.

    The singular values of T independent windows of noise in p directions end near √T + √p
    (Marchenko and Pastur). Only axes beyond that edge are kept.
    """
    amplifier, sizes = AMPLIFIERS["cosine"], spectra.sizes[:, None]
    # Windows overlap. With these weights their noise is that of fewer, independent ones.
    weights = np.sqrt(sizes) / spectra.in_windows(sizes, amplifier).clip(min=1e-9)
    windows = weights * spectra.in_windows(spectra.residuals, amplifier)
    independent = (weights**2 * spectra.in_windows(sizes, amplifier, power=2)).sum()
    edge = np.sqrt(independent) + np.sqrt(spectra.freedom) + _MARGIN
    variances, axes = np.linalg.eigh(windows.T @ windows)
    kept = np.flatnonzero(variances > edge**2)[::-1][:_MOST_MODES]
    return Modes(axes[:, kept], np.sqrt(1 - edge**2 / variances[kept]))
