"""The way from sequences to a Model, in one call or step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from gms_core.arrays import Floats
from gms_core.embedding.starts import aligned
from gms_core.embedding.stepping import Stepping
from gms_core.modeling.knots import Knots, Track
from gms_core.modeling.model import Model
from gms_core.modeling.phase import Report, fold_phase, phase_tracks
from gms_core.modeling.settings import Options, Settings, resolve
from gms_core.reading.read import as_records
from gms_core.sequence.record import Record

if TYPE_CHECKING:
    from gms_core.matching.match import Match


class Folding(Stepping[Floats]):
    """A model in the making. Call `step`, `advance` or `finish`, and `snapshot` at any time."""

    def __init__(self, records: Sequence[Record], settings: Settings, start: Model | None) -> None:
        self.records, self.settings = tuple(records), settings
        self.matches: tuple[Match, ...] = ()
        self._tracks = phase_tracks(records, settings)
        self._start = _carry_over(start, self._tracks, settings.dim)
        super().__init__(self._fold())

    def _fold(self) -> Iterator[Report]:
        yield from fold_phase(self.records, self.settings, self._tracks, self._start)

    def snapshot(self, samples: int | None = None) -> Model | None:
        """The model as it stands, or None while it has no shape yet.

        `samples` asks for fewer samples than the settings do, as for a preview.
        """
        if self.state is None:
            return None
        if self._start is None:
            points = self.state - self.state.mean(axis=0, dtype=np.float64).astype(np.float32)
        else:
            points = aligned(self.state, self._start)
        settings = self.settings
        if samples is not None:
            least = 2 * len(self._tracks) * settings.rounds
            settings = replace(settings, samples=max(samples, least))
        knots = Knots(points, tuple(track.count for track in self._tracks))
        return Model(self.records, settings, knots, self.matches)

    def result(self) -> Model:
        """Finish the fold and give its model."""
        self.finish()
        finished = self.snapshot()
        if finished is None or not np.isfinite(finished.knots.points).all():
            raise FloatingPointError("The fold ended without a shape. Please report this input.")
        return finished


def _carry_over(start: Model | None, tracks: Sequence[Track], dim: int) -> Floats | None:
    """The shape of `start` at the knots of `tracks`, if it has as many curves."""
    if start is None or len(start.tracks) != len(tracks):
        return None
    shape = np.concatenate(
        [
            old.curve_at(start.knots.points, np.arange(new.count) * new.spacing * old.span / new.span)
            for old, new in zip(start.tracks, tracks, strict=True)
        ]
    )
    # Nothing would ever lift a flat shape out of its plane, so it gets a slight ripple.
    ripple = 0.02 * np.sin(np.arange(len(shape) * 3, dtype=np.float32).reshape(3, -1).T / 1.7)
    if dim > shape.shape[1]:
        return np.concatenate([shape, ripple[:, 2:]], axis=1)
    return shape[:, :dim].copy()


def fold(sequences: Any, *, start: Model | None = None, **options: Unpack[Options]) -> Folding:
    """Like `model`, but return at once with a fold that the caller steps.

    >>> folding = fold("CCCTGTGGAGCCACACCCTAG", scan_size=3)
    >>> folding.step(20)
    >>> folding.snapshot(samples=100).coords.shape
    (100, 3)
    """
    records = as_records(
        sequences, alphabet=options.get("alphabet"), circular=options.get("circular")
    )
    return Folding(records, resolve(records, options), start)


def model(sequences: Any, *, start: Model | None = None, **options: Unpack[Options]) -> Model:
    """Fold a sequence, a record or a list of either into one space.

    The keywords are those of `Options`; docs/python.md gives their meanings and defaults.
    With `start`, the fold begins from that model's shape and keeps its orientation.

    >>> model("One fish two fish red fish blue fish", scan_size=4, samples=500).coords.shape
    (500, 3)
    """
    return fold(sequences, start=start, **options).result()
