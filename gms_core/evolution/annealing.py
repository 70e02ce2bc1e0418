"""Choosing letters so that their Sequence Affinity approaches a wanted one, with no folding.

A snapshot sees one node in each slot. So while the other slots stay as they are, the squared error
of the affinity is linear in "nodes k and k' of this slot hold the same symbol". That is a Potts
model with one spin for each window, which Gibbs sampling anneals.
"""

from collections.abc import Iterable

import numpy as np

from gms_core.arrays import Floats, Ints, Rng
from gms_core.evolution.genome import Genome
from gms_core.options.settings import Settings
from gms_core.scanner.scan import take_scan

# With two, the error between them goes unseen and distances come out about 40% larger.
_SNAPSHOTS_PER_WINDOW = 3


class Annealer:
    """Compares `count` snapshots at evenly spaced times, as (count, count) float32 matrices."""

    def __init__(self, genome: Genome, settings: Settings) -> None:
        length, size = len(genome.first), settings.scan_size
        self._genome, self._size = genome, size
        self.count = _SNAPSHOTS_PER_WINDOW * -(-length // size) + 1
        times = np.linspace(0, length - 1, self.count)
        # With positions for symbols, a scan tells which node each snapshot has in each slot.
        positions = np.arange(length, dtype=np.int32)
        scan = take_scan(positions, length, times, scan_size=size, amplifier=settings.amplifier)
        self._amplitudes, self._nodes = scan.amplitudes.T, scan.symbols.T
        apart = np.abs(times[:, None] - times)
        self._fading = np.exp2(-settings.decay * apart / size).astype(np.float32)

    def affinity(self, codes: Ints) -> Floats:
        total = np.zeros_like(self._fading)
        for slot in range(self._size):
            total += self._weights(slot) * self._are_equal(codes, slot)
        return total

    def sweep(
        self, codes: Ints, shortfall: Floats, slots: Iterable[int], temperature: float, rng: Rng
    ) -> None:
        """Choose the letters of `slots` again, to add `shortfall` to the affinity.

        Both `codes` and `shortfall` are updated in place.
        """
        for slot in slots:
            weights = self._weights(slot)
            shortfall += weights * self._are_equal(codes, slot)
            self._resample(codes, slot, weights * (2 * shortfall - weights), temperature, rng)
            shortfall -= weights * self._are_equal(codes, slot)

    def _resample(
        self, codes: Ints, slot: int, gains: Floats, temperature: float, rng: Rng
    ) -> None:
        """`gains` is the fall in squared error where two snapshots agree in this slot."""
        seen = np.flatnonzero(self._amplitudes[slot])
        run = slice(seen[0], seen[-1] + 1)
        positions, firsts = np.unique(self._nodes[slot, run], return_index=True)
        coupling = np.add.reduceat(np.add.reduceat(gains[run, run], firsts), firsts, axis=1)
        coupling *= self._size  # a slot's share of the affinity falls as the slots grow in number
        np.fill_diagonal(coupling, 0)
        allowed = self._genome.allowed(codes, positions)
        letters = codes[positions]
        # The best letter after Gumbel noise is a draw from the Boltzmann distribution.
        field = np.where(allowed, temperature * rng.gumbel(size=allowed.shape), -np.inf).T.copy()
        np.add.at(field, letters, coupling)
        for node in rng.permutation(np.flatnonzero(allowed.sum(axis=1) > 1)).tolist():
            old, new = letters[node], field[:, node].argmax()
            if new != old:
                field[old] -= coupling[node]
                field[new] += coupling[node]
                letters[node] = new
        codes[positions] = letters

    def _weights(self, slot: int) -> Floats:
        weights: Floats = self._fading * self._amplitudes[slot] * self._amplitudes[slot, :, None]
        return weights

    def _are_equal(self, codes: Ints, slot: int) -> Floats:
        symbols = codes[self._nodes[slot]]
        are_equal: Floats = symbols == symbols[:, None]
        return are_equal
