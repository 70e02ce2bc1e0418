"""The lines of BED, GFF3 and GTF files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from gms_core.errors import InputError
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Feature, Span

_ATTRIBUTE = re.compile(r'\s*([^;=\s]+)(?:=([^;]*)| +"([^"]*)")')
_NAMING_ATTRIBUTES = ("gene", "gene_name", "Name", "locus_tag", "product", "ID", "gene_id")


class Interval(NamedTuple):
    """A feature of the named sequence."""

    sequence: str
    feature: Feature


def parse_bed(lines: Sequence[tuple[int, str]]) -> list[Interval]:
    """Each line is a feature, joined from its blocks where it has any."""
    intervals = []
    for number, line in lines:
        try:
            intervals.append(_bed_interval(_fields(line)))
        except (ValueError, IndexError):
            raise _unreadable(number, line, "a name, a start and an end that is no less") from None
    return intervals


def is_gff(line: str) -> bool:
    """Whether `line` has a start, an end, a score, a strand and a phase in columns 4 to 8."""
    return bool(re.fullmatch(r"\d+ \d+ \S+ [-+.?] [012.]", " ".join(_fields(line)[3:8])))


def parse_gff(lines: Sequence[tuple[int, str]]) -> list[Interval]:
    """Lines that share an ID become one joined feature."""
    intervals: dict[object, Interval] = {}
    for number, line in lines:
        try:
            sequence, _, kind, first, last, _, strand, _, *rest = _fields(line)
            span = _span(int(first) - 1, int(last), strand)
        except ValueError:
            raise _unreadable(number, line, "nine columns, with a start and an end") from None
        pairs = _ATTRIBUTE.findall(" ".join(rest))
        attributes = {key: unquote(plain or in_quotes).strip() for key, plain, in_quotes in pairs}
        name = next(filter(None, map(attributes.get, _NAMING_ATTRIBUTES)), kind)
        key = (sequence, kind, attributes.get("ID", number))
        feature = Feature(kind, name, (span,), attributes)
        if key in intervals:
            spans = sorted([*intervals[key].feature.spans, span], reverse=span.strand < 0)
            feature = replace(feature, spans=tuple(spans))
        intervals[key] = Interval(unquote(sequence), feature)
    return list(intervals.values())


def _fields(line: str) -> list[str]:
    if line.count("\t") < 2:
        return line.split()
    return [field.strip() for field in line.strip().split("\t")]


def _span(start: int, end: int, strand: str = "+") -> Span:
    if not 0 <= start <= end:
        raise ValueError
    return Span(start, end, -1 if strand == "-" else 1)


def _bed_interval(fields: list[str]) -> Interval:
    name, _, strand = [*fields[3:6], "", "", ""][:3]
    spans = [_span(int(fields[1]), int(fields[2]), strand)]
    if len(fields) >= 12 and fields[9].isdecimal():
        sizes, offsets = (map(int, field.strip('",').split(",")) for field in fields[10:12])
        blocks = zip((spans[0].start + offset for offset in offsets), sizes, strict=True)
        spans = [_span(start, start + size, strand) for start, size in blocks][:: spans[0].strand]
    return Interval(fields[0], Feature("interval", name.strip(".") or "interval", tuple(spans)))


def _unreadable(number: int, line: str, columns: str) -> InputError:
    return InputError(f"Line {number} ({quoted(line)}) cannot be read. Give it {columns}.")
