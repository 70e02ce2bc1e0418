"""Finds the records that a track speaks of, and counts what misses them."""

import re
from collections.abc import Collection, Sequence

from gms_core.errors import InputError
from gms_core.reading.wording import quoted
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.ranges import origin_of
from gms_core.sequence.record import Record, Span


class Placer:
    """Names may differ from ids by case, a version or a "chr". A region keeps its coordinates."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.starts: list[int] = record_starts(records).tolist()
        self.placed = 0
        self.missed = 0
        self._targets: dict[str, list[tuple[int, int]]] = {}
        self._assumed = ""

    def expect(self, names: Collection[str], last: int) -> None:
        """Pair the track's sequence names with the records, given the `last` position it names.

        An only name means an only record. If that is a region, the track counts within it unless
        it reaches past the region's length.
        """
        exact: dict[str, list[tuple[int, int]]] = {}
        loose: dict[str, list[tuple[int, int]]] = {}
        for index, record in enumerate(self.records):
            origin = origin_of(record)
            exact.setdefault(record.id, []).append((index, 0))
            for alias in {_plain(origin.name), *map(_plain, origin.name.split("|"))}:
                loose.setdefault(alias, []).extend((index, shift) for shift in origin.shifts)
        self._targets |= {name: exact.get(name) or loose.get(_plain(name), []) for name in names}
        if not names or any(self._targets.values()):
            return
        name, first = min(names), quoted(self.records[0].id)
        if len(names) > 1 or len(self.records) > 1:
            raise InputError(
                f"The track names other sequences, such as {quoted(name)}, than the records, such "
                f"as {first}. Use the records' ids in it."
            )
        origin = origin_of(self.records[0])
        if origin.name != self.records[0].id and last > len(self.records[0]):
            self._targets[name] = [(0, shift) for shift in origin.shifts]
            self._assumed = f"Counted positions in {quoted(origin.name)}. "
        else:
            self._targets[name] = [(0, 0)]
            self._assumed = f"Counted positions in {first}. "

    def targets(self, name: str) -> list[tuple[int, int]]:
        """The index of each record that `name` means, and the position where it starts."""
        return self._targets[name]

    def place(self, name: str, spans: tuple[Span, ...]) -> list[tuple[int, tuple[Span, ...]]]:
        """The parts of `spans` on each record that `name` means."""
        places: list[tuple[int, tuple[Span, ...]]] = []
        for index, offset in self._targets[name]:
            length = self.starts[index + 1] - self.starts[index]
            if not offset and len(spans) == 1 and 0 < spans[0].end < length:
                places.append((index, spans))
                continue
            shifts = (offset, offset + length) if self.records[index].circular else (offset,)
            parts = tuple(
                Span(max(start - shift, 0), min(end - shift, length), strand)
                for start, end, strand in spans
                for shift in shifts[::strand]
                if start - offset < length and start - shift < length and end - shift > 0
            )
            if parts:
                places.append((index, parts))
        self.placed += bool(places)
        self.missed += not places
        return places

    def remarks(self) -> str:
        """What was assumed and left out. A track that misses altogether is refused."""
        if not self.placed:
            raise InputError(
                "Nothing in the track lies within the records. Check that its positions refer "
                "to these sequences."
            )
        return self._assumed + f"Left out {self.missed:,} outside the records." * bool(self.missed)


def _plain(name: str) -> str:
    return re.sub(r"^chr|\.\d+$", "", name.casefold())
