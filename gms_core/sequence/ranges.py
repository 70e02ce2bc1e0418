"""Ranges as people write them, such as "chr1:101-200": from 1, and with both ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gms_core.sequence.record import Record, Whole

_NUMBER = r"(\d[\d,]{0,14})"
_RANGE = re.compile(rf"(?:(.+?)[: ])?? *{_NUMBER}(?: *(?:\.\.+|[-\u2013]|to) *{_NUMBER})?")


class Origin(NamedTuple):
    """A record is the sequence `name` from `offset` on, around a circle if it has a `period`."""

    name: str
    offset: int = 0
    period: int | None = None

    @property
    def shifts(self) -> tuple[int, ...]:
        """What to subtract from a position in the sequence. At most one result is in the record."""
        return (self.offset, self.offset - self.period) if self.period else (self.offset,)

    def position(self, place: int) -> int:
        """The position in the sequence of a place in the record."""
        return (self.offset + place) % self.period if self.period else self.offset + place


def origin_of(record: Record | Whole) -> Origin:
    """Where a record was cut from, if its id says so.

    >>> origin_of(Record("TTAA", "dna", "ring:7-2"))
    Origin(name='ring', offset=6, period=8)
    """
    length = record.length if isinstance(record, Whole) else len(record)
    if named := re.fullmatch(r"(.+)[:/](\d{1,12})-([1-9]\d{0,11})(?:\(\+\))?", record.id):
        start, end = int(named[2]) - 1, int(named[3])
        if end - start == length + 1:  # from 0, as bedtools and pangenome graphs count
            return Origin(named[1], start + 1)
        if start >= 0 and end - start == length:
            return Origin(named[1], start)
        if end <= start and end < length and ":" in record.id:
            return Origin(named[1], start, start + length - end)
    return Origin(record.id)


def find_ranges(
    records: Sequence[Record], text: str, names: Sequence[str] = ()
) -> list[tuple[int, int, int]]:
    """The (record, start, end) of a position or range in each record that it fits, 0-based.

    After the name of the sequence that a region was cut from, the numbers count in that sequence.
    After a record's id, or the name that `names` gives it, they count in the record.
    A range that ends before it starts crosses the origin of a circular record.
    """
    if not (found := _RANGE.fullmatch(text.strip())):
        return []
    numbers = [int(number.replace(",", "")) for number in (found[2], found[3] or found[2])]
    shown = [name.casefold() for name in names] or [""] * len(records)
    ranges = []
    for index, record in enumerate(records):
        origin = origin_of(record)
        shifts = origin.shifts if found[1] == origin.name else (0,)
        places = [n - shift for n in numbers for shift in shifts if 0 < n - shift <= len(record)]
        is_meant = found[1] in (None, record.id, origin.name) or found[1].casefold() == shown[index]
        if is_meant and len(places) == 2:
            first, last = places
            if last < first:
                first, last = (first, last + len(record)) if record.circular else (last, first)
            ranges.append((index, first - 1, last))
    return ranges
