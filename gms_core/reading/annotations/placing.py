"""Finds the records that a track speaks of, and counts what misses them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.annotations.names import aliases, are_rivals, may_mean, plain
from gms_core.reading.wording import quoted
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.ranges import origin_of
from gms_core.sequence.record import Feature, Record, Span, Whole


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
    """A name may differ from an id by case or a "chr", and either may leave out its version.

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
        known = {*chain(*((w.id, origin_of(w).name) for w in chain(*self._wholes, self._inputs)))}
        return any(_closest(set(names), known).values())

    def expect(self, names: Collection[str], last: int) -> None:
        """Pair the track's sequence names with the records, given the `last` position it names.

        An only name means an only sequence, unless it is plainly another's. If the id gives a
        range, such a track counts within that range unless it reaches past its length.
        """
        exact: defaultdict[str, list[Target]] = defaultdict(list)
        by_origin: defaultdict[str, list[Target]] = defaultdict(list)
        for index, wholes in enumerate(self._wholes):
            for name, whole in {whole.id: whole for whole in wholes}.items():
                exact[name].append(Target(index, whole))
            origin = origin_of(wholes[0])
            by_origin[origin.name] += [Target(index, wholes[0], shift) for shift in origin.shifts]
        known = {*by_origin, *(origin_of(whole).name for whole in self._inputs)}
        meant = _closest({name for name in names if name in known or name not in exact}, known)
        for name in names:
            own = exact.get(name, [])
            taken = {target.record for target in own}
            parts = by_origin.get(meant.get(name, ""), [])
            self._targets[name] = own + [target for target in parts if target.record not in taken]
        if names and not any(self._targets.values()) and not self.knows(names):
            self._assume(names, last)

    def _assume(self, names: Collection[str], last: int) -> None:
        name, source = min(names), self._sources[0]
        is_alone = len(names) == 1 and self.is_one_sequence
        if not is_alone or are_rivals(name, source.id, self.records[0].description):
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
        other_name = f", though the track calls it {quoted(name)}" * bool(name)
        self._assumed = f"Counted positions in {quoted(counted)}{other_name}. "

    def targets(self, name: str) -> list[Target]:
        """The records that `name` means."""
        return self._targets[name]

    def place(self, name: str, features: list[Feature]) -> Iterator[tuple[int, list[Feature]]]:
        """Each record that `name` means, with the parts of `features` that lie on it."""
        used: set[int] = set()
        for target in self._targets[name]:
            index, (_, length, circular, start), offset = target
            own = self.starts[index + 1] - self.starts[index]
            turns = (offset, offset + length) if circular else (offset,)
            # Most features of a genome lie far from a region, and are passed over at once.
            low, high = (0, np.inf) if circular else (offset + start, offset + start + own)
            is_unmoved, found = not (offset or start), []
            for row, feature in enumerate(features):
                spans = feature.spans
                if len(spans) == 1 and (spans[0].end <= low or spans[0].start >= high):
                    continue
                if not (is_unmoved and len(spans) == 1 and 0 < spans[0].end < own):
                    begun = (span for span in spans if span.start - offset < length)
                    spans = _clipped(_clipped(begun, turns, length), target.shifts, own)
                if spans:
                    used.add(row)
                    is_same = spans is feature.spans
                    found.append(feature if is_same else replace(feature, spans=spans))
            yield index, found
        self.placed += len(used)
        self.missed += len(features) - len(used)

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
        """What was assumed and left out."""
        if not self.placed:
            return f"{self._assumed}Nothing in the track lies within the records."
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


def _closest(names: set[str], known: set[str]) -> dict[str, str]:
    """The known name that each of a track's `names` means, if any.

    A known name that the track spells out is not meant by a shortened one too.
    """
    spelled = {plain(name): name for name in sorted(known)}
    meant = {name: name if name in known else spelled.get(plain(name), "") for name in names}
    by_stem = defaultdict(set)
    for other in known - set(meant.values()):
        for stem, _ in aliases(other):
            by_stem[stem].add(other)
    claims: dict[str, str] = {}
    for name in sorted(name for name in names if not meant[name]) if by_stem else ():
        near = {other for stem, _ in aliases(name) for other in by_stem.get(stem, ())}
        fitting = sorted(other for other in near if may_mean(name, other))
        if len(fitting) > 1:
            raise _ambiguous(f"The track's {quoted(name)}", fitting)
        for other in fitting:
            if claims.setdefault(other, name) != name:
                raise _ambiguous(f"The record {quoted(other)}", [claims[other], name])
            meant[name] = other
    return meant


def _ambiguous(subject: str, names: list[str]) -> InputError:
    return InputError(
        f"{subject} may be {quoted(names[0])} or {quoted(names[1])}. Use the same full name in "
        "the track and in the sequence file."
    )
