"""A user's own annotation, laid over records: BED, GFF3, bedGraph or a value for each position."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.annotations.intervals import Interval, is_gff, parse_bed, parse_gff
from gms_core.reading.annotations.placing import Placer
from gms_core.reading.annotations.positions import values_by_interval, values_by_position
from gms_core.reading.limits import MAX_BYTES
from gms_core.reading.source import (
    Source,
    chunks,
    in_memory,
    naming,
    source_name,
    text_blocks,
    without_invisible,
)
from gms_core.reading.tables.numerals import is_missing, is_number
from gms_core.reading.wording import counted
from gms_core.sequence.record import Feature, Record

_BED_LINE = re.compile(r"\S+\s+\d+\s+\d+(?:\s|$)")
_NO_DATA = re.compile(r"(?i)\s*(?:#|$)|(?:track|browser)\s|\S+\s+\w*start\s+\w*(?:end|stop)\b")


@dataclass(frozen=True, eq=False)
class Track:
    """Annotation for records of the given `lengths`: either `values` or `features`.

    `values` has a number for each symbol of the records end to end, NaN where the file has none.
    `features` has a tuple for each record. `note` says in one line how the file was read.
    """

    name: str
    lengths: tuple[int, ...]
    values: Floats | None
    features: tuple[tuple[Feature, ...], ...]
    note: str


def read_track(source: Source, records: Sequence[Record], *, name: str = "") -> Track:
    """Read a track from a path or an open file, gzipped or not. Its content tells its format."""
    name = name or source_name(source)
    with naming(name):
        text = without_invisible("".join(text_blocks(chunks(source, MAX_BYTES), MAX_BYTES)))
        return _from_text(text.partition("\n##FASTA")[0], records, Path(name).name or "Track")


def parse_track(data: bytes | str, records: Sequence[Record], *, name: str = "") -> Track:
    """Like `read_track`, for the content of a file."""
    return read_track(in_memory(data), records, name=name)


def _from_text(text: str, records: Sequence[Record], name: str) -> Track:
    sample = list(islice(_data_lines(text), 200))
    if not sample:
        raise InputError("The track is empty. Give BED, GFF3, bedGraph or a table of positions.")
    (number, first), rows = sample[0], [line.split() for _, line in sample]
    placer = Placer(records)
    values: Floats | None = None
    intervals: list[Interval] = []
    if is_gff(first):
        kind, intervals = "GFF", parse_gff(list(_data_lines(text)))
    elif not _BED_LINE.match(first) or _counts_positions(rows):
        kind, (values, name) = "Table", values_by_position(text, placer, name)
    elif _ends_in_values(rows):
        data = "\n" * (number - 1) + text.split("\n", number - 1)[-1]
        kind, values = "bedGraph", values_by_interval(data, placer)
    else:
        kind, intervals = "BED", parse_bed(list(_data_lines(text)))
    features = _placed(intervals, placer)
    what = counted(placer.placed, "feature" if values is None else "value")
    note = f"{kind}, {what}. {placer.remarks()}".strip()
    return Track(name, tuple(map(len, records)), values, features, note)


def _data_lines(text: str) -> Iterator[tuple[int, str]]:
    return (item for item in enumerate(text.split("\n"), 1) if not _NO_DATA.match(item[1]))


def _counts_positions(rows: list[list[str]]) -> bool:
    """Whether three columns are name, position and count, as `samtools depth` writes them."""
    if not all(len(row) == 3 and _BED_LINE.match(" ".join(row)) for row in rows):
        return False
    starts, ends = np.array([row[1:] for row in rows], np.float64).clip(0, 1e12).T
    consecutive = len(rows) > 3 and (np.diff(starts) == 1).all() and np.ptp(ends - starts) > 0
    return bool(consecutive or 2 * (ends < starts).sum() > len(rows))


def _ends_in_values(rows: list[list[str]]) -> bool:
    """Whether the fourth and last column holds numbers, where BED has names."""
    given = [row for row in rows if not is_missing(row[-1])]
    return 2 * sum(len(row) == 4 and is_number(row[3]) for row in given) > len(given)


def _placed(intervals: list[Interval], placer: Placer) -> tuple[tuple[Feature, ...], ...]:
    features: list[list[Feature]] = [[] for _ in placer.records]
    ends = (span.end for interval in intervals for span in interval.feature.spans)
    placer.expect({interval.sequence for interval in intervals}, max(ends, default=0))
    for sequence, feature in intervals:
        for index, spans in placer.place(sequence, feature.spans):
            features[index].append(Feature(feature.kind, feature.name, spans, feature.qualifiers))
    return tuple(map(tuple, features))
