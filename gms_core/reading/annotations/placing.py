"""Finds the records that a track speaks of, and counts what misses them."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.wording import quoted
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.ranges import origin_of
from gms_core.sequence.record import Record, Span, Whole


class Target(NamedTuple):
    """The track's positions, less `offset`, count in `whole`, which holds or is a record."""

    record: int
    whole: Whole
    offset: int = 0

    @property
    def shifts(self) -> tuple[int, ...]:
        """What to subtract from a position in the whole, before and after a ring's origin."""
        _, length, circular, start = self.whole
        return (start, start - length) if circular and start else (start,)


class Placer:
    """Names may differ from ids by case, a version or a "chr".

    A track falls on a region as it would on the record that the region was cut from, unless it
    names the region itself. `inputs` are all the records that `records` were chosen or cut from.
    """

    def __init__(self, records: Sequence[Record], inputs: Sequence[Record] = ()) -> None:
        self.records = records
        self.starts: list[int] = record_starts(records).tolist()
        self.placed = 0
        self.missed = 0
        self._wholes = [(*record.cut_from, _whole_of(record)) for record in records]
        self._inputs = list(map(_whole_of, inputs))
        self._sources = [*dict.fromkeys(wholes[0]._replace(start=0) for wholes in self._wholes)]
        self._targets: dict[str, list[Target]] = {}
        self._assumed = ""

    @property
    def is_one_sequence(self) -> bool:
        """Whether there is one record, or only regions of one."""
        cut = any(record.cut_from for record in self.records)
        return len(self._sources if cut else self.records) == 1

    def knows(self, names: Iterable[str]) -> bool:
        """Whether any of `names` is that of a record, of its source or of another input."""
        wholes = [*chain(*self._wholes), *self._inputs]
        known = {alias for whole in wholes for alias in (_plain(whole.id), *_aliases(whole))}
        return not known.isdisjoint(map(_plain, names))

    def expect(self, names: Collection[str], last: int) -> None:
        """Pair the track's sequence names with the records, given the `last` position it names.

        An only name means an only sequence. If its id gives a range, the track counts within that
        range unless it reaches past its length.
        """
        exact: dict[str, list[Target]] = {}
        loose: dict[str, list[Target]] = {}
        for index, wholes in enumerate(self._wholes):
            for name, whole in {whole.id: whole for whole in wholes}.items():
                exact.setdefault(name, []).append(Target(index, whole))
            for alias in _aliases(wholes[0]):
                shifts = origin_of(wholes[0]).shifts
                loose.setdefault(alias, []).extend(Target(index, wholes[0], s) for s in shifts)
        self._targets |= {name: exact.get(name) or loose.get(_plain(name), []) for name in names}
        if not names or any(self._targets.values()):
            return
        name, source = min(names), self._sources[0]
        if len(names) > 1 or not self.is_one_sequence or self.knows([name]):
            raise InputError(
                f"The track names other sequences, such as {quoted(name)}, than the records, such "
                f"as {quoted(source.id)}. Use the records' ids in it."
            )
        origin = origin_of(source)
        shifts, counted = (
            (origin.shifts, origin.name) if last > source.length else ((0,), source.id)
        )
        self._targets[name] = [
            Target(index, wholes[0], shift)
            for index, wholes in enumerate(self._wholes)
            for shift in shifts
        ]
        self._assumed = f"Counted positions in {quoted(counted)}. "

    def targets(self, name: str) -> list[Target]:
        """The records that `name` means."""
        return self._targets[name]

    def place(self, name: str, spans: tuple[Span, ...]) -> list[tuple[int, tuple[Span, ...]]]:
        """The parts of `spans` on each record that `name` means."""
        places: list[tuple[int, tuple[Span, ...]]] = []
        for target in self._targets[name]:
            index, (_, length, circular, start), offset = target
            own = self.starts[index + 1] - self.starts[index]
            if not (offset or start) and len(spans) == 1 and 0 < spans[0].end < own:
                places.append((index, spans))
                continue
            begun = (span for span in spans if span.start - offset < length)
            parts = _clipped(begun, (offset, offset + length) if circular else (offset,), length)
            if parts := _clipped(parts, target.shifts, own):
                places.append((index, parts))
        self.placed += bool(places)
        self.missed += not places
        return places

    def fit(self, numbers: Floats) -> Floats | None:
        """The records' share of one number for each symbol: of the input, or of the records."""
        for sources in (self._inputs, self._sources):
            if sum(source.length for source in sources) != len(numbers):
                continue
            ends = np.cumsum([source.length for source in sources])
            shares = dict(zip((s[:2] for s in sources), np.split(numbers, ends[:-1]), strict=True))
            found = [[w for w in wholes if w[:2] in shares] for wholes in self._wholes]
            if len(shares) == len(sources) and all(found):
                self.placed += self.starts[-1]
                self.missed += max(len(numbers) - self.starts[-1], 0)
                return np.concatenate(
                    [
                        np.roll(shares[whole[:2]], -whole.start)[: len(record)]
                        for record, (whole, *_) in zip(self.records, found, strict=True)
                    ]
                )
        if len(numbers) != self.starts[-1]:
            return None
        self.placed += len(numbers)
        return numbers

    def remarks(self) -> str:
        """What was assumed and left out. A track that misses altogether is refused."""
        if not self.placed:
            raise InputError(
                "Nothing in the track lies within the records. Check that its positions refer "
                "to these sequences."
            )
        return self._assumed + f"Left out {self.missed:,} outside the records." * bool(self.missed)


def _whole_of(record: Record) -> Whole:
    return Whole(record.id, len(record), record.circular)


def _clipped(spans: Iterable[Span], shifts: tuple[int, ...], length: int) -> tuple[Span, ...]:
    return tuple(
        Span(max(start - shift, 0), min(end - shift, length), strand)
        for start, end, strand in spans
        for shift in shifts[::strand]
        if start - shift < length and end - shift > 0
    )


def _aliases(whole: Whole) -> set[str]:
    name = origin_of(whole).name
    return {_plain(name), *map(_plain, name.split("|"))}


def _plain(name: str) -> str:
    return re.sub(r"^chr|\.\d+$", "", name.casefold())
