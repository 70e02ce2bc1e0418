"""Where along the records the optimised points sit.

A curve has far fewer degrees of freedom than samples, so only its knots are optimised.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.modeling.settings import Settings
from gms_core.modeling.spline import interpolate
from gms_core.sequence.record import Record

# What a fold yields after each step: its progress, and the (M, dim) knots once it has a shape.
Report = tuple[float, Floats | None]


@dataclass(frozen=True, slots=True)
class Knots:
    """(M, dim) float32 `points`: `counts[0]` of them for the first track, and so on."""

    points: Floats
    counts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Track:
    """The scanner's way through one clone of one record, from time 0 to `span`.

    Its `count` evenly spaced knots begin at index `first`. A closed track has none at `span`.
    """

    record: int
    clone: int
    span: int
    closed: bool
    first: int
    count: int

    @property
    def knots(self) -> slice:
        return slice(self.first, self.first + self.count)

    @property
    def spacing(self) -> float:
        """Symbols from one knot to the next."""
        return max(self.span, 1) / (self.count if self.closed else self.count - 1)

    def curve_at(self, points: Floats, times: Floats) -> Floats:
        """The spline through this track's share of `points`, at `times`."""
        return interpolate(points[self.knots], times / self.spacing, closed=self.closed)


def span_of(record: Record, settings: Settings) -> int:
    return len(record) * settings.rounds if record.circular else len(record) - 1


def lay_tracks(
    records: Sequence[Record], settings: Settings, counts: Sequence[int]
) -> tuple[Track, ...]:
    """The tracks with these knot `counts`: each record's clones, record after record."""
    tracks, first = [], 0
    for index, count in enumerate(counts):
        number, clone = divmod(index, settings.clones)
        record = records[number]
        tracks.append(
            Track(number, clone, span_of(record, settings), record.circular, first, count)
        )
        first += count
    return tuple(tracks)


def space_knots(records: Sequence[Record], settings: Settings) -> tuple[Track, ...]:
    """Four knots a window carry the shape. Short inputs get more, which round its corners."""
    per_window = 4.0
    if settings.match == "phase":
        total = sum(map(len, records)) * settings.clones * settings.rounds
        # A perplexity counts knots, so t-SNE needs many more knots than that.
        wanted, most = (400, 200) if settings.method == "tsne" else (240, 16)
        per_window = min(max(per_window, wanted * settings.scan_size // total), most)
    spacing = settings.scan_size / per_window
    counts = [
        max(6, round(span_of(record, settings) / spacing) + (not record.circular))
        for record in records
        for _ in range(settings.clones)
    ]
    return lay_tracks(records, settings, counts)


def knot_places(tracks: Sequence[Track]) -> tuple[Ints, Floats]:
    """Each knot's track and time."""
    owners = np.repeat(np.arange(len(tracks)), [track.count for track in tracks])
    return owners, np.concatenate([np.arange(track.count) * track.spacing for track in tracks])
