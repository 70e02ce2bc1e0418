"""Distinct runs that are like each other, and how they are brought together."""

from collections.abc import Sequence

import numpy as np

from gms_core.arrays import Floats
from gms_core.composition.anomalies import ALIKE, Run
from gms_core.composition.spectra import BINS_PER_WINDOW

_LEAN = 2.5  # spikes meet if they are no further apart than this many times their height
_LOWEST_SPIKE = 0.4  # of the highest; if all slight ones met too, they would make a tangle
_THEME_SHARE = 0.35  # of the input; long runs that return and hold so much set the scale
_SHORTEST_THEME = 2  # windows
_THEME_HEIGHT = 1.6  # of a theme, in distances to its own next return


class Kin:
    """The `runs` among bins that have these timestamps, and these spectra `aside`."""

    def __init__(self, stamps: Floats, aside: Floats, runs: Sequence[Run]) -> None:
        self._runs, self._count = runs, len(stamps)
        ordinary = np.ones(len(aside), bool)
        for run in runs:
            ordinary[run.first : run.end] = False
        usual = np.median(aside[ordinary], axis=0) if ordinary.any() else 0
        rises = np.array([aside[run.first : run.end].mean(axis=0) - usual for run in runs])
        self._middles = np.array([stamps[run.first : run.end].mean(axis=0) for run in runs])
        self._lengths = np.array([run.end - run.first for run in runs]) / BINS_PER_WINDOW
        self._heights = np.linalg.norm(rises, axis=1) + 1e-12
        are_alike = rises @ rises.T >= ALIKE * np.maximum.outer(self._heights, self._heights) ** 2
        apart = np.linalg.norm(self._middles[:, None] - self._middles, axis=2)
        self._apart = np.where(are_alike & ~np.eye(len(runs), dtype=bool), apart, np.inf)

    def scale_for_themes(self, windows: float) -> float:
        """At which a run lies nearer to its own return than to what comes between, or else 0."""
        to_return = self._apart.min(axis=1)
        returns = np.isfinite(to_return) & (self._lengths >= _SHORTEST_THEME)
        if self._lengths[returns].sum() < _THEME_SHARE * windows:
            return 0
        return float(_THEME_HEIGHT * np.median((to_return / self._heights)[returns]))

    def meeting_shifts(self, scale: float) -> Floats:
        """(B, 2): what moves each spike to the middle of those like it that it can reach."""
        heights = scale * self._heights
        # A run that is not much higher than it is long is an arm, and stays in its place.
        is_spike = heights >= np.maximum(_LEAN * self._lengths, _LOWEST_SPIKE * heights.max())
        meet = (self._apart <= _LEAN * np.minimum.outer(heights, heights)) & is_spike
        meet = meet & meet.T | np.eye(len(meet), dtype=bool)
        moves = meet @ self._middles / meet.sum(axis=1, keepdims=True) - self._middles
        shifts = np.zeros((self._count, 2))
        for move, run in zip(moves, self._runs, strict=True):
            shifts[run.first : run.end] = move
        return shifts
