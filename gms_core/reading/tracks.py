"""A user's own annotation, laid over records: BED, GFF3, bedGraph or a table of their own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.annotations.detect import data_lines, detect_track_format, split_fields
from gms_core.reading.annotations.intervals import Interval, parse_bed, parse_gff
from gms_core.reading.annotations.placing import Placer
from gms_core.reading.annotations.positions import (
    percent_modified,
    values_by_interval,
    values_by_position,
)
from gms_core.reading.annotations.record_table import record_table
from gms_core.reading.garbage import collection_paused
from gms_core.reading.limits import MAX_BYTES
from gms_core.reading.read import records_in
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
from gms_core.sequence.categories import Categories
from gms_core.sequence.record import Feature, Record

_SAMPLE_LINES = 100  # of data, from which the format is told


@dataclass(frozen=True, eq=False)
class Track:
    """Annotation for records of the given `lengths`: `values`, `features` or `labels`.

    `values` has a number for each symbol of the records end to end, NaN where the file has none.
    `features` has a tuple for each record. `note` says in one line how the file was read.
    A table of whole records has `columns`. The one called `name` gives each record its `labels`.
    """

    name: str
    lengths: tuple[int, ...]
    values: Floats | None
    features: tuple[tuple[Feature, ...], ...]
    note: str
    labels: Categories | None = None
    columns: tuple[str, ...] = ()


def read_track(
    source: Source,
    records: object,
    *,
    name: str = "",
    inputs: Sequence[Record] = (),
    column: str | None = None,
) -> Track:
    """Read a track for `records` from a path or an open file. Its content tells its format.

    Where `records` were chosen or cut from a file of several, `inputs` are all of that file's.
    `column` is the title of the one to colour by, in a table with a row for each record.
    """
    name, chosen = name or source_name(source), records_in(records)
    if not chosen:
        raise InputError("There is no sequence to lay the track on. Give at least one.")
    with naming(name), collection_paused():
        text = "".join(map(without_invisible, text_blocks(chunks(source, MAX_BYTES), MAX_BYTES)))
        if table := record_table(text, chosen):
            title, lengths = table.choose(column), tuple(map(len, chosen))
            labels, featureless = table.columns[title], ((),) * len(chosen)
            return Track(title, lengths, None, featureless, table.note, labels, (*table.columns,))
        if column is not None:
            raise InputError(
                "Only a table of records has a column to choose. Give it a row of titles, and a "
                "column with each record's id once."
            )
        placer = Placer(chosen, inputs)
        return _from_text(text.partition("\n##FASTA")[0], placer, Path(name).name or "Track")


def parse_track(
    data: bytes | str,
    records: object,
    *,
    name: str = "",
    inputs: Sequence[Record] = (),
    column: str | None = None,
) -> Track:
    """Like `read_track`, for the content of a file."""
    return read_track(in_memory(data), records, name=name, inputs=inputs, column=column)


def _from_text(text: str, placer: Placer, name: str) -> Track:
    lines = text.split("\n")
    sample = list(islice(data_lines(lines), _SAMPLE_LINES))
    if not sample:
        raise InputError("The track is empty. Give BED, GFF3, bedGraph or a table of positions.")
    if sample[0][1].startswith(("variableStep", "fixedStep")):
        raise InputError("This is a wiggle (WIG) track. Convert it to bedGraph.")
    opening = "\n".join(lines[: sample[0][0]])
    kind, separator, first, doubtful = detect_track_format(sample, name, opening)
    names = (split_fields(line, separator)[0] for number, line in sample if number >= first)
    if doubtful and not placer.knows(names):
        raise InputError(
            "The first column seems to name the ranges and not their sequence, and nothing says "
            "whether they count from 0 or 1. Order the columns as in BED: sequence, start "
            "(from 0), end, name."
        )
    values: Floats | None = None
    intervals: list[Interval] = []
    if kind == "Table":
        values, name = values_by_position(text, placer, name)
    elif kind == "bedGraph":
        values = values_by_interval(data_lines(lines, first), separator, placer)
    elif kind == "bedMethyl":
        values, name = percent_modified(data_lines(lines, first), separator, placer), "Modified (%)"
    else:
        intervals = (parse_gff if kind == "GFF" else parse_bed)(data_lines(lines, first), separator)
    features = _placed(intervals, placer)
    what = counted(placer.placed, "feature" if values is None else "value")
    note = f"{kind}, {what}. {placer.remarks()}".strip()
    return Track(name, tuple(map(len, placer.records)), values, features, note)


def _placed(intervals: list[Interval], placer: Placer) -> tuple[tuple[Feature, ...], ...]:
    features: list[list[Feature]] = [[] for _ in placer.records]
    by_sequence = defaultdict(list)
    for sequence, feature in intervals:
        by_sequence[sequence].append(feature)
    ends = [span.end for _, feature in intervals for span in feature.spans]
    placer.expect(by_sequence.keys(), max(ends, default=0))
    for sequence, given in by_sequence.items():
        for index, found in placer.place(sequence, given):
            features[index] += found
    return tuple(map(tuple, features))
