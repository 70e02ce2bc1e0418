"""The descent that CCA and RPM share: pin a few random points, and move all the others.

An update costs O(N), and the number of updates does not grow with N. Points that are close in the
data see the pins alike and move alike, so a large map is finer than the pins' own spacing.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedders.embedder import Embedder, Report
from gms_core.embedders.pins import Pins, read_rows
from gms_core.kernels.starts import classical_scaling
from gms_core.problems.comparisons import Comparison, Distances, KnotDistances
from gms_core.threads import on_threads

_PAIRS_IN_CACHE = 1 << 16
_PAIRS_PER_REPORT = 1 << 20
_MOST_PAIRS = 600_000_000  # in all updates; only inputs beyond 25,000 points come near it
_FEWEST_UPDATES = 150
# How many pins are read in all. Along a curve neighbours say much the same, and rows are slow.
_TABLE_PINS, _CURVE_PINS = 12_000, 600
_PIVOTS = 64  # the pins of the start, and of each round of jumps
_PLACING_PINS = 256
_FIRST_JUMP, _JUMPS = 0.1, 25
_WARM_FROM = 0.5  # the part of the schedule that a warm start skips
_FIT_PAIRS, _FIT_NEIGHBOURS = 25_000_000, 8


class Pairs(NamedTuple):
    """P pins against C points."""

    offsets: Floats
    """(dim, P, C): from the pin to the point on the map."""
    wanted: Floats
    """(P, C): δ, their distance in the data."""
    reach: Floats
    """(C,): beyond this δ, a pin is an outlier to the point."""


class Rule(NamedTuple):
    """A method's formulas for one draw of pins."""

    moves: Callable[[Pairs], Floats]
    """(dim, C): the step of each point."""
    energy: Callable[[Pairs], Floats]
    """(C,): what each point's place costs."""


class PinningEmbedder(Embedder[Distances]):
    """Inside, a map is (dim, count), and `time` runs from 0 to 1 through the schedule."""

    reads = (Distances,)
    updates: ClassVar[int]
    pins_per_update: ClassVar[tuple[int, int]]  # at the start and at the end
    last_jump: ClassVar[float]  # its time; the map has to settle afterwards
    # The share of the way to each of its two neighbours that a knot of a curve is drawn, at first
    # and at last. Both methods tear what does not fit, and would tear a curve into single knots.
    tension: ClassVar[tuple[float, float]]

    steps = 0  # the updates of its schedule, once it has begun

    @classmethod
    def options(cls, comparison: type[Comparison]) -> tuple[str, ...]:
        return () if issubclass(comparison, KnotDistances) else ("max_iter",)

    @abstractmethod
    def _rule(self, coords: Floats, pins: Ints, rows: Floats, time: float) -> Rule:
        """The formulas for these (P,) pins, which have (P, count) distances."""

    @abstractmethod
    def _first_map(self, scaled: Floats) -> Floats:
        """The start, from the map of classical scaling."""

    @property
    def _unit(self) -> float:
        """The length in the result of 1 inside."""
        return 1.0

    @abstractmethod
    def _placed(self, coords: Floats, pins: Ints, rows: Floats) -> Floats:
        """The finished map with its final origin. Some pins are given with their distances."""

    @property
    def _is_curve(self) -> bool:
        return isinstance(self.comparison, KnotDistances)

    def _shortest(self, offsets: Floats) -> Floats:
        """`offsets`, changed in place to go the shorter way round a torus."""
        if self.period:
            offsets -= np.rint(offsets)
        return offsets

    def embed(self, start: Floats | None) -> Iterator[Report]:
        pins = Pins(self.comparison, self.rng)
        for _ in pins.read_up_to(0):
            yield 0.0, None
        pivots, rows = pins.draw(_PIVOTS)
        reach = np.empty(self.comparison.count, np.float32)
        for part in _parts(rows):
            reach[part] = _reach(rows[:, part])
            yield 0.0, None
        reach[reach == 0] = rows.max()  # where nearly all points are equal, none is an outlier
        if start is None:
            coords = self._first_map(self._scaled(pivots, np.minimum(rows, np.median(reach))))
        else:
            coords = np.array(start.T / self._unit, np.float32, order="C")
        yield 0.0, self._result(coords)
        ends = self.comparison.adjacent() if isinstance(self.comparison, KnotDistances) else None
        pairs_done = 0
        most_read = _CURVE_PINS if self._is_curve else _TABLE_PINS
        times = self._schedule(pins.size, 0 if start is None else _WARM_FROM)
        self.steps = len(times)
        jump_times = np.linspace(_FIRST_JUMP, self.last_jump, 0 if self._is_curve else _JUMPS)
        jumps = set(np.searchsorted(times, jump_times).tolist()) - {0}
        for update, time in enumerate(times.tolist()):
            progress = update / len(times)
            for _ in pins.read_up_to(int(most_read * progress)):
                yield progress, None
            if update in jumps:
                coords = self._jumped(coords, *pins.draw(_PIVOTS), reach, time)
            pinned, rows = pins.draw(round(between(*self.pins_per_update, time)))
            self._move(coords, pinned, rows, reach, time)
            if ends is not None:
                # Not the shorter way round, or a loop could slip into one that circles a torus.
                pulls = coords.take(ends, axis=1).sum(axis=1) - 2 * coords
                coords += between(*self.tension, time) * pulls
            # On small inputs the calls cost more than the pairs.
            pairs_done += max(rows.size, _PAIRS_IN_CACHE)
            if pairs_done >= _PAIRS_PER_REPORT:
                pairs_done = 0
                yield progress, self._result(coords)
        yield 1.0, self._result(self._placed(coords, *pins.draw(_PLACING_PINS)))

    def _result(self, coords: Floats) -> Floats:
        return np.multiply(coords.T, self._unit, order="C", dtype=np.float32)

    def _schedule(self, most_pins: int, first: float) -> Floats:
        pairs = self.comparison.count * min(most_pins, between(*self.pins_per_update, 0.5))
        updates = min(self.updates, max(_FEWEST_UPDATES, _MOST_PAIRS / pairs))
        updates = self.settings.acting().get("max_iter") or updates
        return np.linspace(first, 1, round(updates * (1 - first)), endpoint=False)

    def _scaled(self, pivots: Ints, rows: Floats) -> Floats:
        """Classical scaling, with a little noise so that no axis is flat and no points coincide."""
        size = float(rows.max())
        if size == 0:
            return np.zeros((self.settings.dim, self.comparison.count), np.float32)
        coords = classical_scaling(rows / size, rows[:, pivots] / size, self.settings.dim).T
        if self._is_curve and coords[0] @ np.linspace(-1, 1, coords.shape[1]) < 0:
            coords[0] *= -1  # a sequence runs from left to right, as under the other methods
        noise = self.rng.standard_normal(coords.shape, np.float32)
        return np.ascontiguousarray(size * (coords + 1e-4 * noise))

    def _move(self, coords: Floats, pins: Ints, rows: Floats, reach: Floats, time: float) -> None:
        """One update of `coords`, in place."""
        rule, held = self._rule(coords, pins, rows, time), coords[:, pins, None]

        def move(part: slice) -> None:
            offsets = self._shortest(coords[:, None, part] - held)
            coords[:, part] += rule.moves(Pairs(offsets, rows[:, part], reach[part]))

        on_threads(move, _parts(rows))

    def _jumped(
        self, coords: Floats, pins: Ints, rows: Floats, reach: Floats, time: float
    ) -> Floats:
        """Move each point next to the pin most like it, if that lowers its energy.

        A point cannot push its way through strangers, so those that start on the wrong side of
        them would stay there as a false cluster.
        """
        rule, held = self._rule(coords, pins, rows, time), coords[:, pins, None]
        jumped = coords.copy()
        among_pins = self._shortest(coords[:, None, pins] - held)

        def jump(part: slice) -> None:
            wanted = rows[:, part]
            here, nearest = coords[:, part], wanted.argmin(axis=0)
            now = Pairs(self._shortest(here[:, None] - held), wanted, reach[part])
            then = now._replace(offsets=among_pins.take(nearest, axis=2))
            there = coords[:, pins[nearest]]
            # It stops just short of the pin, as points in one place could not push each other.
            there += 0.01 * self._shortest(here - there)
            jumped[:, part] = np.where(rule.energy(then) < rule.energy(now), there, here)

        on_threads(jump, _parts(rows))
        return jumped

    def _squared_gaps(self, points: Floats, rows: Ints, columns: Ints) -> Floats:
        """(B, R, C): d² in the inner unit, between (B, R) and (B, C) of the (count, dim) points."""
        squares = np.zeros((*rows.shape, columns.shape[1]), np.float32)
        for axis in points.T:
            offsets = (axis[rows][:, :, None] - axis[columns][:, None]) / self._unit
            squares += self._shortest(offsets) ** 2
        return squares

    def _nearest_pins(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Three (k, count): d and δ to the pins nearest on the map, and the least δ to any pins.

        Every point is a pin, or on a large input a fixed sample. There are at least two points.
        """
        count, k = len(points), min(_FIT_NEIGHBOURS, len(points) - 1)
        most = max(_PIVOTS, _FIT_PAIRS // count)
        most = min(most, _CURVE_PINS) if self._is_curve else most
        everyone = np.arange(count)
        gaps, wanted, least = np.full((3, k, count), np.inf, np.float32)
        sample = np.random.default_rng(0).permutation(count)[:most]
        for pins, rows in read_rows(self.comparison, sample):
            squares = self._squared_gaps(points, pins[None], everyone[None])[0]
            squares[np.arange(len(pins)), pins] = rows[np.arange(len(pins)), pins] = np.inf
            squares = np.concatenate([gaps, squares])
            kept = np.argpartition(squares, k - 1, axis=0)[:k], everyone
            gaps, wanted = squares[kept], np.concatenate([wanted, rows])[kept]
            least = np.partition(np.concatenate([least, rows]), k - 1, axis=0)[:k]
        return np.sqrt(gaps), wanted, least


def between(first: float, last: float, time: float) -> float:
    """The value at `time` of one that changes geometrically."""
    return float(first * (last / first) ** time)


def _parts(rows: Floats) -> list[slice]:
    width = _PAIRS_IN_CACHE // len(rows)
    return [slice(first, first + width) for first in range(0, rows.shape[1], width)]


def _reach(rows: Floats) -> Floats:
    """(count,): four times the distance within which a point has nine pins in ten."""
    return 4 * np.quantile(rows, 0.9, axis=0, method="lower")
