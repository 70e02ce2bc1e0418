"""Where each bin belongs: along its record by a timestamp, and aside by its spectrum."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gms_core.arrays import Floats
from gms_core.composition.anomalies import Run
from gms_core.composition.spectra import BINS_PER_WINDOW, Spectra
from gms_core.composition.survey import Survey
from gms_core.problems.composition.kin import Kin
from gms_core.scanner.amplifiers import Amplifier

_AXES = 6  # of the spectra; the curve could show no more
# The curve is this many times as long as a plain one. So a few clear differences are drawn large,
# and many slight ones small, where they would make a tangle.
_WINDING, _WINDING_PER_RUN = 3.0, 0.15
_MOST_WINDING = 16  # where themes that return call for more
_NOISE_HEIGHT = 1 / 28  # of the plain length: the most that a window's sampling noise is drawn as
_BENDS = 80  # what is ordinary is averaged over this part of the input,
_WIDEST_AVERAGE = 2.5  # but over no more than so many windows
_LEAST_KEPT = 0.5  # of the mean of a run that no mode shows, since it was found to be real
_PLAIN_SIGNAL = 25  # a χ² along the modes that noise does not reach


def places_of(survey: Survey, amplifier: Amplifier) -> Floats:
    """(B, 2 + _AXES), in windows: the timestamp's two axes, and then the spectrum's."""
    spectra, runs = survey.spectra, survey.runs
    lengths = np.diff(spectra.edges)[:, None].astype(float)
    coverage = spectra.in_windows(lengths, amplifier)
    signal = spectra.in_windows(_signal(survey), amplifier) / coverage
    axes = np.linalg.eigh(np.cov(signal.T, aweights=lengths[:, 0], ddof=0))[1][:, ::-1]
    aside = signal @ axes[:, :_AXES]
    # An axis has no sign of its own. Its longest reach points up.
    aside *= np.where(np.average(aside**3, axis=0, weights=lengths[:, 0]) < 0, -1, 1)
    stamps, windows = _timestamps(spectra), spectra.edges[-1] / spectra.scan_size
    steps = np.linalg.norm(np.diff(aside, axis=0), axis=1)
    steps[spectra.firsts[1:-1] - 1] = 0
    winding = min(_WINDING + _WINDING_PER_RUN * len(runs), 2 * _WINDING)
    per_winding = windows / (steps.sum() + 1e-12)
    scale = min(winding * per_winding, _NOISE_HEIGHT * windows * spectra.scan_size**0.5)
    if runs:
        kin = Kin(stamps, aside, runs)
        if scale < (for_themes := kin.scale_for_themes(windows)) < _MOST_WINDING * per_winding:
            scale = for_themes
        stamps += spectra.in_windows(kin.meeting_shifts(scale) * lengths, amplifier) / coverage
    aside *= scale
    return np.hstack([stamps, aside])


def _signal(survey: Survey) -> Floats:
    """(B, at least _AXES): the residuals without their noise, in an orthonormal basis.

    It is the mean of each distinct run and, besides that, what lies along the strong modes.
    """
    spectra, runs, (axes, signal_shares) = survey.spectra, survey.runs, survey.modes
    drift = spectra.residuals @ axes
    means = np.zeros((len(runs), len(axes)))
    for mean, (_, first, end, _) in zip(means, runs, strict=True):
        size = max(spectra.sizes[first:end].sum(), 1)
        mean += spectra.residuals[first:end].sum(axis=0) / size
        drift[first:end] -= spectra.sizes[first:end, None] * (mean @ axes)
        # Off the modes, James and Stein's shrinkage removes the length that noise adds.
        rest = mean - axes @ (mean @ axes)
        kept = 1 - spectra.freedom / max(size * rest @ rest, 1e-9)
        is_along_modes = size * np.square(mean @ axes).sum() > _PLAIN_SIGNAL
        mean -= rest * (1 - max(kept, 0 if is_along_modes else _LEAST_KEPT))
    basis = np.linalg.qr(np.hstack([axes, means.T]))[0]
    signal = (_calmed(drift, runs, spectra) * signal_shares) @ (axes.T @ basis)
    for mean, (_, first, end, _) in zip(means @ basis, runs, strict=True):
        signal[first:end] += spectra.sizes[first:end, None] * mean
    return np.pad(signal, [(0, 0), (0, _AXES)])


def _calmed(values: Floats, runs: Sequence[Run], spectra: Spectra) -> Floats:
    """`values` averaged over a few windows, but never across the end of a record or of a run.

    In a long input the ordinary variation from window to window would hide arms and islands.
    """
    width = min(len(values) / _BENDS, _WIDEST_AVERAGE * BINS_PER_WINDOW)
    reach = int(3 * width)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)
    cuts = sorted(
        {*spectra.firsts.tolist(), *(end for run in runs for end in (run.first, run.end))}
    )
    calmed = np.column_stack([values, spectra.sizes])
    for first, end in pairwise(cuts):
        for column in calmed[first:end].T:
            column[:] = np.convolve(column, weights)[reach : reach + end - first]
    return np.asarray(calmed[:, :-1] / calmed[:, -1:].clip(min=1e-9) * spectra.sizes[:, None])


def _timestamps(spectra: Spectra) -> Floats:
    """(B, 2): each record as a line or a ring about the origin, in windows."""
    parts = []
    for number, record in enumerate(spectra.records):
        bins = spectra.bins_of(number)
        edges = spectra.edges[bins.start : bins.stop + 1] - spectra.edges[bins.start]
        shares = (edges[1:] + edges[:-1]) / (2 * len(record))
        ring = np.exp(1j * (np.pi / 2 - 2 * np.pi * shares)) / (2 * np.pi)
        path = (ring if record.circular else shares - 0.5) * len(record) / spectra.scan_size
        parts.append(np.column_stack([path.real, path.imag]))
    return np.concatenate(parts)
