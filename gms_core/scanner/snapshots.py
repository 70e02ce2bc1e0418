"""Sequence Affinity and Sequence Metric between snapshots of any number of records.

affinity(t, t') = overlap · 2^(-decay · |t - t'| / n)
metric(t, t')²  = 2 - 2 · overlap + (stretch · (t - t') / (K - 1))²
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.scanner.amplifiers import Amplifier
from gms_core.scanner.scan import Scan, distinct_codes, overlap, take_scan
from gms_core.sequence.encoding import Encoding

_NEGLIGIBLE = -42  # below e to this power, products turn subnormal and slow


@dataclass(frozen=True, slots=True)
class Run:
    """The scanner's pass over one record. A loop closes after `period` symbols; a line has 0."""

    record: int
    times: Floats
    period: int = 0
    clone: int = 0


@dataclass(frozen=True, slots=True)
class Fading:
    """What keeps equal snapshots apart. `stretch` is for each symbol, not the whole sequence."""

    decay: float = 0.0
    stretch: float = 0.0
    clone_decay: float = 0.0


class Snapshots:
    """The snapshots of some runs, numbered one run after the other.

    Comparisons take (B, R) and (B, C) snapshot numbers, and give (B, R, C) float32.
    """

    def __init__(
        self,
        encoding: Encoding,
        runs: Sequence[Run],
        *,
        scan_size: int,
        amplifier: str | Amplifier,
        fading: Fading,
    ) -> None:
        self.scan_size, self.fading = scan_size, fading
        counts = [len(run.times) for run in runs]
        self.times = np.concatenate([run.times for run in runs])
        self.clones = np.repeat(np.array([run.clone for run in runs], np.float32), counts)
        self._periods = np.repeat(np.array([run.period for run in runs], np.float32), counts)
        self._loops, self._cloned = bool(self._periods.any()), bool(self.clones.any())
        codes, starts = distinct_codes(encoding), encoding.starts

        def scan(laps_back: int) -> Scan:
            parts = [
                take_scan(
                    codes[starts[run.record] : starts[run.record + 1]],
                    len(encoding.vocabulary),
                    run.times - laps_back * run.period,
                    scan_size=scan_size,
                    amplifier=amplifier,
                    circular=run.period > 0,
                )
                for run in runs
            ]
            if len(parts) == 1:
                return parts[0]
            amplitudes = np.concatenate([part.amplitudes for part in parts])
            return Scan(amplitudes, np.concatenate([p.symbols for p in parts]), parts[0].vocabulary)

        self.scan = scan(0)
        # A lap earlier the same nodes sit in other slots, unless the scan size divides the lap.
        self._lap_before = scan(1) if any(run.period % scan_size for run in runs) else self.scan

    def affinity(self, rows: Ints, columns: Ints) -> Floats:
        """Sequence Affinity, which a stretch fades further by a Gaussian of the timestamps."""
        affinity, apart = self._faded_overlap(rows, columns)
        if self.fading.stretch:
            affinity *= _fade(np.square(apart * self.fading.stretch), 0.5)
        return affinity

    def squared_metric(self, rows: Ints, columns: Ints) -> Floats:
        """The square of Sequence Metric. A decay fades the overlap in it."""
        affinity, apart = self._faded_overlap(rows, columns)
        squares: Floats = np.abs(2 - 2 * affinity) + np.square(apart * self.fading.stretch)
        return squares

    def _faded_overlap(self, rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
        """The overlap after decay, and |t - t'|, both taken the shorter way round a loop."""
        origin = self.times[rows[:, :1]]
        row_times = (self.times[rows] - origin).astype(np.float32)[:, :, None]
        ahead = (self.times[columns] - origin).astype(np.float32)[:, None] - row_times
        apart = np.abs(ahead)
        shared = overlap(self.scan[rows], self.scan[columns])
        if self._loops:
            row_lap, column_lap = self._periods[rows][:, :, None], self._periods[columns][:, None]
            for back, (earlier, later) in (
                (ahead - column_lap, (self.scan, self._lap_before)),
                (ahead + row_lap, (self._lap_before, self.scan)),
            ):
                shorter = np.abs(back, out=back) < apart
                if shorter.any():
                    np.copyto(apart, back, where=shorter)
                    if earlier is not later:
                        np.copyto(shared, overlap(earlier[rows], later[columns]), where=shorter)
        if self.fading.decay:
            shared *= _fade(apart, math.log(2) * self.fading.decay / self.scan_size)
        if self._cloned:
            clones_apart = np.abs(self.clones[rows][:, :, None] - self.clones[columns][:, None])
            shared *= _fade(clones_apart, math.log(2) * self.fading.clone_decay)
        return shared, apart


def _fade(distance: Floats, rate: float) -> Floats:
    exponent: Floats = distance * -rate
    if exponent.min() < _NEGLIGIBLE:
        np.copyto(exponent, _NEGLIGIBLE, where=exponent < _NEGLIGIBLE)
    return np.exp(exponent, out=exponent)
