"""Runs of bins whose spectrum stands out from the usual one.

This is the search for collective anomalies of Fisch, Eckley and Fearnhead (2022): each bin is
either ordinary or in a run with a mean of its own, and a run must gain more than chance would.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Bools, Floats
from gms_core.composition.spectra import BINS_PER_WINDOW, Spectra
from gms_core.sequence.properties import GC_PERCENT, HYDROPATHY
from gms_core.stepping import Work

_FALSE_ALARMS = 0.04  # in an input that is alike throughout
_TESTS_PER_BIN = 3  # overlapping runs are far from independent, and count as about this many
# However long it is, a run must differ from the usual by more than a window ordinarily does:
# by this many variances along each mode.
_LEAST_EFFECT = 1.5
_SHORTEST_RUN = BINS_PER_WINDOW - 1
ALIKE = 0.6  # the cosine between two departures from the usual that are of one kind
_MEDIAN_SQUARE = 0.455  # of a standard normal value
_MEDIAN_ERROR = 2.3  # relative, of the median of n such squares, times the root of n
_ENDS_AT_ONCE = 128


class Run(NamedTuple):
    """Bins `first` to `end` of one record. `contrast` is in standard deviations of a window."""

    record: int
    first: int
    end: int
    contrast: float


class _Test(NamedTuple):
    """A run's χ² must exceed `limit`, and `per_word` more for each of its words."""

    departures: Floats
    limit: float
    per_word: float


def find_runs(spectra: Spectra, modes: Floats) -> Work[list[Run]]:
    """`modes` are the (W, M) axes along which the spectra vary beyond sampling noise."""
    sizes, known = spectra.sizes[:, None], _known_axis(spectra)
    # One test looks in all directions. The others have more power, where a difference is likely.
    views = [(_standardised(spectra.residuals, modes, spectra), spectra.freedom)]
    for axes in known, modes / np.linalg.norm(modes * spectra.deviations[:, None], axis=0):
        if count := axes.shape[1] * bool(axes.any()):
            views.append((_standardised(spectra.residuals @ axes, np.eye(count), spectra), count))
    chance = _FALSE_ALARMS / (len(views) * _TESTS_PER_BIN * len(sizes))
    ordinary: Bools = np.ones(len(sizes), bool)
    runs: list[Run] = []
    for done in range(2):  # the second round takes its usual spectrum from outside the first's runs
        tests = [
            _Test(
                values - sizes * _usual(values, sizes, ordinary),
                _chi_square_limit(freedom, chance),
                _LEAST_EFFECT * max(min(freedom, modes.shape[1]), 1) / spectra.scan_size,
            )
            for values, freedom in views
        ]
        runs = []
        for record in range(len(spectra.records)):
            runs += _joined(_best_runs(record, tests, spectra), tests[0].departures)
            yield (done + record / len(spectra.records)) / 2, None
        for run in runs:
            ordinary[run.first : run.end] = False
        if ordinary.all() or sizes[ordinary].sum() <= sizes.sum() / 3:
            break
    return runs


def _known_axis(spectra: Spectra) -> Floats:
    """(W, 1): the direction in which GC content rises or, in a protein, hydropathy."""
    words = spectra.words
    scale = {"dna": GC_PERCENT, "protein": HYDROPATHY}.get(words.alphabet, {})
    scores = np.array([scale.get(letter, 0) for letter in words.letters])[words.spellings]
    axis = spectra.unpredicted((spectra.shares * scores[:, -1])[None])[0]
    axis /= spectra.noise
    length = np.linalg.norm(axis * spectra.deviations)
    return np.asarray(axis[:, None] * (1 / length if length > 1e-9 else 0))


def _standardised(residuals: Floats, axes: Floats, spectra: Spectra) -> Floats:
    """`residuals` in units of the variation between neighbouring windows, where that exceeds noise.

    In a real genome every gene differs a little from the next, and that is not worth listing.
    """
    sums, sizes = (
        np.cumsum(each, axis=0)[::BINS_PER_WINDOW] for each in (residuals, spectra.sizes)
    )
    sums, sizes = np.diff(sums, axis=0), np.diff(sizes)[:, None]
    sums, sizes = sums[sizes[:, 0] > 0], sizes[sizes[:, 0] > 0]
    if len(sums) < 2:
        return residuals
    steps = np.diff(sums / sizes, axis=0) / np.sqrt(1 / sizes[1:] + 1 / sizes[:-1])
    along = steps @ axes
    doubt = 1 + _MEDIAN_ERROR / np.sqrt(len(steps))  # so that luck alone does not raise a spread
    spreads = np.sqrt((np.median(along**2, axis=0) / _MEDIAN_SQUARE / doubt).clip(min=1))
    elsewhere = np.median(np.square(steps - along @ axes.T).sum(axis=1))
    spread = np.sqrt(max(elsewhere / max(spectra.freedom - axes.shape[1], 1), 1))
    along = residuals @ axes
    return np.asarray((residuals - along @ axes.T) / spread + along / spreads @ axes.T)


def _usual(values: Floats, sizes: Floats, ordinary: Bools) -> Floats:
    """The geometric median of the `ordinary` windows, for each word, by Weiszfeld's iteration."""
    starts = np.arange(0, ordinary.sum(), BINS_PER_WINDOW)
    sums, sizes = (np.add.reduceat(each[ordinary], starts) for each in (values, sizes))
    means, usual = sums / sizes.clip(min=1), np.zeros(values.shape[1])
    for _ in range(12):
        distances = np.sqrt(np.square(means - usual).sum(axis=1, keepdims=True) * sizes + 1)
        usual = (sums / distances).sum(axis=0) / max((sizes / distances).sum(), 1e-9)
    return usual


def _chi_square_limit(freedom: float, chance: float) -> float:
    """What χ² exceeds with this `chance`, by Wilson and Hilferty's approximation."""
    if freedom == 1:
        return NormalDist().inv_cdf(chance / 2) ** 2
    variance = 2 / (9 * freedom)
    return float(freedom * (1 - variance - NormalDist().inv_cdf(chance) * variance**0.5) ** 3)


def _best_runs(record: int, tests: list[_Test], spectra: Spectra) -> list[Run]:
    """The runs of one record that gain most together, by dynamic programming over their ends."""
    bins = spectra.bins_of(record)
    sizes = np.append([0], spectra.sizes[bins].cumsum())
    empty = np.append([0], (spectra.sizes[bins] == 0).cumsum())
    sums = [np.pad(test.departures[bins].cumsum(axis=0), [(1, 0), (0, 0)]) for test in tests]
    count, shortest = len(sizes), min(_SHORTEST_RUN, len(sizes) - 1)
    best, starts, contrasts = np.zeros(count), np.full(count, -1), np.zeros(count)
    for first in range(shortest, count, _ENDS_AT_ONCE):
        ends = slice(first, min(first + _ENDS_AT_ONCE, count))
        words = (sizes[ends, None] - sizes[: ends.stop]).clip(min=1)
        squares = [_squared_distances(each[ends], each[: ends.stop]) / words for each in sums]
        paired = zip(squares, tests, strict=True)
        gains = np.max([each - test.limit - test.per_word * words for each, test in paired], axis=0)
        gains[empty[ends, None] > empty[: ends.stop]] = -np.inf  # a gap is part of no run
        for row, end in enumerate(range(first, ends.stop)):
            totals = best[: end - shortest + 1] + gains[row, : end - shortest + 1]
            start = totals.argmax()
            best[end] = max(totals[start], best[end - 1])
            if totals[start] > best[end - 1]:
                signal = max(squares[0][row, start] - spectra.freedom, gains[row, start])
                starts[end] = start
                contrasts[end] = np.sqrt(signal * spectra.scan_size / words[row, start])
    runs, end = [], count - 1
    while end > 0:
        if (start := int(starts[end])) >= 0:
            runs.append(Run(record, bins.start + start, bins.start + end, float(contrasts[end])))
        end = start if start >= 0 else end - 1
    return runs[::-1]


def _joined(runs: list[Run], departures: Floats) -> list[Run]:
    """Runs that touch and depart from the usual in the same direction are one."""
    joined = runs[:1]
    for run in runs[1:]:
        last = joined[-1]
        one, other = (departures[each.first : each.end].sum(axis=0) for each in (last, run))
        is_alike = one @ other > ALIKE * np.linalg.norm(one) * np.linalg.norm(other)
        if last.end == run.first and is_alike:
            bins = last.end - last.first, run.end - run.first
            contrast = np.average([last.contrast, run.contrast], weights=bins)
            joined[-1] = last._replace(end=run.end, contrast=float(contrast))
        else:
            joined.append(run)
    return joined


def _squared_distances(rows: Floats, columns: Floats) -> Floats:
    norms = [np.einsum("nd,nd->n", each, each) for each in (rows, columns)]
    return np.asarray(norms[0][:, None] - 2 * rows @ columns.T + norms[1])
