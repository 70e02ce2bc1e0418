"""The lines of BED, GFF3 and GTF files."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias
from urllib.parse import unquote

from gms_core.errors import InputError
from gms_core.reading.annotations.detect import Line, split_fields
from gms_core.reading.tables.numerals import to_number
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Feature, Span

# A feature, after the name of its sequence.
Interval: TypeAlias = tuple[str, Feature]

_ATTRIBUTE = re.compile(r'([^;=\s]++)(?:=([^;]*)| +"([^"]*)")')
_NAMING_ATTRIBUTES = ("gene", "gene_name", "Name", "locus_tag", "product", "ID", "gene_id")


def parse_bed(lines: Iterable[Line], separator: str) -> list[Interval]:
    """Each line is a feature, joined from its blocks where it has any."""
    intervals = []
    for number, line in lines:
        try:
            intervals.append(_bed_interval(split_fields(line, separator)))
        except (ValueError, IndexError):
            raise _unreadable(number, line, "a name, a start and an end that is no less") from None
    return intervals


def parse_gff(lines: Iterable[Line], separator: str) -> list[Interval]:
    """Lines that share an ID become one joined feature."""
    intervals: dict[object, Interval] = {}
    for number, line in lines:
        try:
            sequence, _, kind, first, last, _, strand, _, *rest = split_fields(line, separator)
            span = _span(_position(first) - 1, _position(last), strand)
        except ValueError:
            raise _unreadable(number, line, "nine columns, with a start and an end") from None
        pairs = _ATTRIBUTE.findall(separator.join(rest))
        attributes = {key: (plain or in_quotes).strip() for key, plain, in_quotes in pairs}
        if "%" in line:
            sequence = unquote(sequence)
            attributes = {key: unquote(value) for key, value in attributes.items()}
        name = next(filter(None, map(attributes.get, _NAMING_ATTRIBUTES)), kind)
        key = (sequence, kind, attributes["ID"]) if "ID" in attributes else number
        feature = Feature(kind, name, (span,), attributes)
        if key in intervals:
            spans = sorted([*intervals[key][1].spans, span], reverse=span.strand < 0)
            feature = replace(feature, spans=tuple(spans))
        intervals[key] = sequence, feature
    return list(intervals.values())


def _position(cell: str) -> int:
    """Also as a spreadsheet writes it: 1,200 or 1200.0. With 1.000 there is no telling."""
    if cell.isdecimal():
        return int(cell)
    value = to_number(cell, ".")
    if value is None or not value.is_integer() or re.fullmatch(r"[1-9]\d{0,2}\.000", cell):
        raise ValueError
    return int(value)


def _span(start: int, end: int, strand: str) -> Span:
    if not 0 <= start <= end:
        raise ValueError
    return Span(start, end, -1 if strand == "-" else 1)


def _bed_interval(fields: list[str]) -> Interval:
    name = fields[3].strip(".") if len(fields) > 3 else ""
    strand = fields[5] if len(fields) > 5 else ""
    spans = [_span(_position(fields[1]), _position(fields[2]), strand)]
    if len(fields) >= 12 and fields[9].isdecimal():
        sizes, offsets = (map(int, field.strip('",').split(",")) for field in fields[10:12])
        blocks = zip((spans[0].start + offset for offset in offsets), sizes, strict=True)
        spans = [_span(start, start + size, strand) for start, size in blocks][:: spans[0].strand]
    return fields[0], Feature("interval", name or "interval", tuple(spans))


def _unreadable(number: int, line: str, columns: str) -> InputError:
    return InputError(f"Line {number} ({quoted(line)}) cannot be read. Give it {columns}.")
