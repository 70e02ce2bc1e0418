"""Parts of a record as records of their own, and records as FASTA."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import index

from gms_core.errors import InputError
from gms_core.sequence.ranges import find_ranges, origin_of
from gms_core.sequence.record import Feature, Record, Span, Whole
from gms_core.sequence.strands import reverse_complement

_LINE_WIDTH = 70


def region(record: Record, start: int, end: int) -> Record:
    """Positions `start` to `end` as a linear record, with its features cut to fit.

    The range is 0-based and half-open. On a circular record it may cross the origin, given with
    `end` past the length or before `start`. The id names it as samtools does, from 1.

    >>> region(Record("AACCGGTT", "dna", "ring", circular=True), 6, 10)
    <Record 'ring:7-2': linear dna, length 4, 'TTAA'>
    """
    start, end, length = index(start), index(end), len(record)
    if record.circular and 0 <= end < start:
        end += length
    if not (0 <= start < min(end, length) and end <= length + start * record.circular):
        raise InputError(
            f"Positions {start + 1:,} to {end:,} are no range of {record.id!r}. "
            f"Choose a range within 1 to {length:,}."
        )
    windows = [Span(start, min(end, length))] + [Span(0, end - length)] * (end > length)
    features = (_cut(feature, windows) for feature in record.features)
    origin = origin_of(record)
    # A region that was closed into a ring may be cut where its own source does not continue.
    outer = [w._replace(start=(w.start + start) % w.length) for w in record.cut_from]
    cut_from = (*(outer if end <= length else ()), Whole(record.id, length, record.circular, start))
    return replace(
        record,
        sequence=_joined(record, windows),
        id=f"{origin.name}:{origin.position(start) + 1}-{origin.position(windows[-1].end - 1) + 1}",
        circular=False,
        features=tuple(feature for feature in features if feature.spans),
        cut_from=cut_from,
        aligned="",
    )


def region_named(records: Sequence[Record], name: str) -> Record:
    """The region that "START-END" or "ID:START-END" names, from 1 and with both ends."""
    number, start, end = range_named(records, name)
    return region(records[number], start, end)


def range_named(
    records: Sequence[Record], name: str, preferred: Sequence[int] = ()
) -> tuple[int, int, int]:
    """The one (record, start, end) that `name` means: in a `preferred` record, if it fits one."""
    ranges = find_ranges(records, name)
    ranges = [found for found in ranges if found[0] in preferred] or ranges
    if not ranges:
        first = records[0]
        raise InputError(
            f"{name!r} is no range of the records. Give START-END or ID:START-END within a "
            f"record, such as {f'{first.id}:1-{len(first)}'!r}."
        )
    if len(ranges) > 1:
        raise InputError(f"{name!r} fits {len(ranges)} records. Name one, as in ID:START-END.")
    return ranges[0]


def extract(record: Record, feature: Feature) -> Record:
    """What `feature` spells: its spans joined, each read along its own strand."""
    return Record(
        _joined(record, feature.spans),
        record.alphabet,
        feature.name,
        feature.qualifiers.get("product", ""),
        unit=record.unit,
    )


def to_fasta(records: Iterable[Record]) -> str:
    """The records as FASTA text. Words are parted by spaces, and lines stay lines."""
    return "".join(f"{line}\n" for record in records for line in _fasta_lines(record))


def _fasta_lines(record: Record) -> Iterator[str]:
    description = re.sub(r"(?i)\[topology=\w+\]", "", record.description)
    topology = "[topology=circular]" * record.circular
    yield ">" + " ".join(f"{record.id} {description} {topology}".split())
    symbols = record.symbols
    step = {"character": _LINE_WIDTH, "word": 12, "line": 1}[record.unit]
    for start in range(0, len(symbols), step):
        part = symbols[start : start + step]
        yield part if isinstance(part, str) else " ".join(part)


def _joined(record: Record, spans: Iterable[Span]) -> str:
    symbols = record.symbols
    if not isinstance(symbols, str):
        return "\n".join(symbol for start, end, _ in spans for symbol in symbols[start:end])
    stranded, rna = record.alphabet in ("dna", "rna"), record.alphabet == "rna"
    return "".join(
        reverse_complement(symbols[start:end], rna=rna)
        if strand < 0 and stranded
        else symbols[start:end]
        for start, end, strand in spans
    )


def _cut(feature: Feature, windows: list[Span]) -> Feature:
    """The parts of `feature` within `windows`, which are laid end to end."""
    shifts = (-windows[0].start, windows[0].end - windows[0].start)
    spans: list[Span] = []
    passed = lost = 0
    for span in feature.spans:
        pairs = sorted(zip(windows, shifts, strict=False), reverse=span.strand < 0)
        for window, shift in pairs:
            start, end = max(span.start, window.start), min(span.end, window.end)
            if start < end or (start == end and span.start == span.end):
                if not spans:
                    lost = passed + (start - span.start if span.strand > 0 else span.end - end)
                spans.append(Span(start + shift, end + shift, span.strand))
        passed += span.end - span.start
    qualifiers = feature.qualifiers
    if feature.kind == "CDS" and lost % 3:  # the reading frame must survive a cut within a codon
        before = (feature.bases_before_codon - lost) % 3
        qualifiers = {**qualifiers, "codon_start": str(before + 1)}
    return Feature(feature.kind, feature.name, tuple(spans), qualifiers, feature.stranded)
