"""A window of n × m cells on a grid. Cell (i, j) sits in slot (i mod n, j mod m)."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.scanner.amplifiers import Amplifier
from gms_core.scanner.scan import Scan, distinct_codes, overlap, window
from gms_core.sequence.encoding import Encoding

_NEGLIGIBLE = -30  # a smaller exponent would give slow denormal numbers


class Axis(NamedTuple):
    """One direction of a grid: its cells, the window's, and the `times` of the window's centre."""

    cells: int
    scan_size: int
    closed: bool
    times: Floats

    def seen(self, amplifier: str | Amplifier) -> tuple[Ints, Floats]:
        """The cell in each slot at each time, and its amplitude. The amplitudes have length 1."""
        nodes, amplitudes = window(self.times, self.scan_size, amplifier)
        if not self.closed:
            amplitudes *= (nodes >= 0) & (nodes < self.cells)
        amplitudes /= np.sqrt((amplitudes**2).sum(axis=1, keepdims=True) + 1e-30)
        return nodes % self.cells, amplitudes


class GridSnapshots:
    """A snapshot for each time `down` with each time `across`, numbered row by row."""

    def __init__(
        self, encoding: Encoding, down: Axis, across: Axis, amplifier: str | Amplifier, decay: float
    ) -> None:
        self._axes, self._decay = (down, across), decay
        (rows, tall), (columns, wide) = down.seen(amplifier), across.seen(amplifier)
        codes = distinct_codes(encoding).reshape(down.cells, across.cells)
        symbols = codes[rows].take(columns, axis=2).transpose(0, 2, 1, 3)
        amplitudes = tall[:, None, :, None] * wide[:, None]
        shape = len(rows) * len(columns), -1
        self.scan = Scan(
            amplitudes.reshape(shape), symbols.reshape(shape), len(encoding.vocabulary)
        )
        self._times = [
            times.ravel().astype(np.float32)
            for times in np.meshgrid(down.times, across.times, indexing="ij")
        ]

    def affinity(self, rows: Ints, columns: Ints) -> Floats:
        """(B, R, C) float32 for (B, R) and (B, C) snapshots, the shorter way round a closed axis.

        overlap · 2^(-decay · distance), where the distance counts windows along each axis.
        """
        squares, laps = [], []
        for axis, times in zip(self._axes, self._times, strict=True):
            ahead = times[columns][:, None] - times[rows][:, :, None]
            lap = np.zeros((), np.float32)
            if axis.closed:
                lap = -np.rint(ahead / axis.cells)
                ahead += lap * axis.cells
            ahead /= axis.scan_size
            squares.append(np.square(ahead, out=ahead))
            # A lap further on, the same cells sit in other slots, unless the window divides it.
            laps.append(lap if axis.cells % axis.scan_size else np.zeros((), np.float32))
        own, others = self.scan[rows], self.scan[columns]
        shared = overlap(own, others)
        for down, across in product(*((0, -1, 1) if lap.ndim else (0,) for lap in laps)):
            if (down or across) and (lapped := (laps[0] == down) & (laps[1] == across)).any():
                np.copyto(shared, overlap(self._lapped(own, -down, -across), others), where=lapped)
        exponent = np.sqrt(squares[0] + squares[1]) * np.float32(-math.log(2) * self._decay)
        shared *= np.exp(np.maximum(exponent, _NEGLIGIBLE, out=exponent), out=exponent)
        return shared

    def _lapped(self, scan: Scan, *laps: int) -> Scan:
        """The same snapshots, taken so many laps later."""
        down, across = self._axes
        slots = np.arange(down.scan_size * across.scan_size).reshape(down.scan_size, -1)
        order = np.roll(slots, (laps[0] * down.cells, laps[1] * across.cells), (0, 1)).ravel()
        return Scan(scan.amplitudes[..., order], scan.symbols[..., order], scan.vocabulary)
