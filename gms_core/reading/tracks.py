"""A user's own annotation, laid over records: BED, GFF3, bedGraph or a value for each position."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.annotations.intervals import Interval, is_gff, parse_bed, parse_gff
from gms_core.reading.annotations.placing import Placer
from gms_core.reading.annotations.positions import values_by_position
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
from gms_core.reading.wording import counted
from gms_core.sequence.record import Feature, Record

_BED_LINE = re.compile(r"\S+\s+\d+\s+\d+(?:\s|$)")
_NO_DATA = re.compile(r"\s*(?:#|$)|(?:track|browser)\s")
_BED_TITLES = re.compile(r"(?i)\S+\s+\w*start\s+\w*(?:end|stop)\b")


@dataclass(frozen=True, eq=False)
class Track:
    """Annotation for records of the given `lengths`: either `values` or `features`.

    `values` has a float32 for each symbol of the records end to end, NaN where the file has none.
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
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if not _NO_DATA.match(line)]
    if lines and _BED_TITLES.match(lines[0][1]):
        del lines[0]
    if not lines:
        raise InputError("The track is empty. Give BED, GFF3, bedGraph or a table of positions.")
    placer = Placer(records)
    values: Floats | None = None
    features: list[list[Feature]] = [[] for _ in records]
    if is_gff(lines[0][1]):
        kind, intervals = "GFF", parse_gff(lines)
    elif _BED_LINE.match(lines[0][1]) and not _counts_positions(lines):
        kind, intervals = parse_bed(lines)
    else:
        kind, intervals = "Table", []
        values, name = values_by_position(text, placer, name)
    ends = (span.end for interval in intervals for span in interval.feature.spans)
    placer.expect({interval.sequence for interval in intervals}, max(ends, default=0))
    if kind == "bedGraph":
        values = _painted(intervals, placer)
    else:
        for sequence, feature, _ in intervals:
            for index, spans in placer.place(sequence, feature.spans):
                features[index].append(
                    Feature(feature.kind, feature.name, spans, feature.qualifiers)
                )
    what = counted(placer.placed, "feature" if values is None else "value")
    note = f"{kind}, {what}. {placer.remarks()}".strip()
    return Track(name, tuple(map(len, records)), values, tuple(map(tuple, features)), note)


def _counts_positions(lines: list[tuple[int, str]]) -> bool:
    """Whether three columns are name, position and count, as `samtools depth` writes them."""
    rows = [line.split() for _, line in lines[:1000]]
    if not all(len(row) == 3 and _BED_LINE.match(" ".join(row)) for row in rows):
        return False
    starts, ends = np.array([row[1:] for row in rows], np.float64).T
    consecutive = len(rows) > 3 and (np.diff(starts) == 1).all() and np.ptp(ends - starts) > 0
    return bool(consecutive or 2 * (ends < starts).sum() > len(rows))


def _painted(intervals: list[Interval], placer: Placer) -> Floats:
    values = np.full(placer.starts[-1], np.nan, np.float32)
    for sequence, feature, value in intervals:
        for index, spans in placer.place(sequence, feature.spans):
            for start, end, _ in spans:
                values[placer.starts[index] + start : placer.starts[index] + end] = value
    return values
