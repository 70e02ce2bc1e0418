"""The lines of BED, GFF3 and GTF files as features."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TypeAlias
from urllib.parse import unquote

from gms_core.reading.annotations.attributes import Attributes, first_values
from gms_core.reading.annotations.columns import Columns
from gms_core.reading.annotations.detect import Line
from gms_core.sequence.record import Feature, Span

# A feature, after the name of its sequence.
Interval: TypeAlias = tuple[str, Feature]

_NAMING_ATTRIBUTES = ("gene", "gene_name", "Name", "locus_tag", "product", "ID", "gene_id")
_BED12 = 12
_STRANDS = {"+", "-"}


def parse_bed(lines: Iterable[Line], separator: str) -> list[Interval]:
    """Each line is a feature, joined from its blocks where it has any."""
    columns = Columns(lines, separator, "a name, a start and an end that is no less")
    spans = _spans(*columns.ranges(1, 0), columns[5])
    if columns.width >= _BED12:
        spans = list(map(_blocks, spans, columns[9], columns[10], columns[11]))
    names = [name.strip(". ") or "interval" for name in columns[3]]
    stranded = map(_STRANDS.__contains__, columns[5])
    features = map(Feature, repeat("interval"), names, spans, repeat({}), stranded)
    return list(zip(columns[0], features, strict=True))


def parse_gff(lines: Iterable[Line], separator: str) -> list[Interval]:
    """Lines that share an ID become one joined feature."""
    columns = Columns(lines, separator, "nine columns, with a start and an end")
    spans = _spans(*columns.ranges(3, 1), columns[6])
    sequences, kinds, texts = columns[0], columns[2], columns[8]
    if columns.width > 9:  # the separator occurs among the attributes too
        rest = zip(*(columns[at] for at in range(8, columns.width)), strict=True)
        texts = [separator.join(filter(None, cells)) for cells in rest]
    if any("%" in sequence for sequence in set(sequences)):
        sequences = list(map(unquote, sequences))
    given = first_values(_NAMING_ATTRIBUTES, texts)
    names = [name or kind for name, kind in zip(given, kinds, strict=True)]
    ids = first_values(["ID"], texts)
    if len(set(filter(None, ids))) + ids.count("") < len(ids):
        _join(spans, zip(sequences, kinds, ids, strict=True))
    features = map(
        Feature, kinds, names, spans, map(Attributes, texts), map(_STRANDS.__contains__, columns[6])
    )
    return [pair for pair in zip(sequences, features, strict=True) if pair[1].spans]


def _spans(starts: list[int], ends: list[int], strands: Sequence[str]) -> list[tuple[Span, ...]]:
    """Each range as the only span of its feature."""
    signs = map({"-": -1}.get, strands, repeat(1))
    # Twice as fast as Span's own constructor, which is written in Python.
    return list(zip(map(tuple.__new__, repeat(Span), zip(starts, ends, signs, strict=True))))


def _join(spans: list[tuple[Span, ...]], keys: Iterable[tuple[str, str, str]]) -> None:
    """Move the spans of lines with the same key, which ends in an ID, to the first of them."""
    firsts: dict[tuple[str, str, str], int] = {}
    parts: dict[int, list[Span]] = {}
    for row, key in enumerate(keys):
        if key[-1] and (first := firsts.setdefault(key, row)) != row:
            parts.setdefault(first, [*spans[first]]).extend(spans[row])
            spans[row] = ()
    for first, own in parts.items():
        spans[first] = tuple(sorted(own, reverse=own[-1].strand < 0))


def _blocks(whole: tuple[Span, ...], count: str, sizes: str, offsets: str) -> tuple[Span, ...]:
    """The blocks of BED12. Other programs put other things in these columns, which do not fit."""
    ((start, end, strand),) = whole
    try:
        lengths, places = ([*map(int, cell.strip('",').split(","))] for cell in (sizes, offsets))
        pairs = zip(places, lengths, strict=True)
        blocks = [Span(start + place, start + place + size, strand) for place, size in pairs]
        fits = len(blocks) == int(count) and min(*lengths, *places) >= 0
    except ValueError:
        return whole
    fits = fits and (len(blocks) > 1 or blocks[0] == whole[0])
    return tuple(blocks[::strand]) if fits and max(b.end for b in blocks) <= end else whole
