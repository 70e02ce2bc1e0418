"""One search box for positions, names and motifs."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from gms_core.errors import InputError
from gms_core.sequence.motifs import find_motif
from gms_core.sequence.ranges import find_ranges, origin_of
from gms_core.sequence.record import Feature, Record

MAX_QUERY = 10_000  # characters; bounds the time of a search
OTHER_STRAND = "/rc"  # after a range, as samtools marks a reverse complement
_NAMING_QUALIFIERS = ("gene", "gene_synonym", "locus_tag", "label", "product", "protein_id", "ID")

Meaning: TypeAlias = Literal["position", "name", "motif"]


class Hit(NamedTuple):
    """A 0-based, half-open range. Across the origin, `end` exceeds the record's length."""

    record: int
    start: int
    end: int
    strand: int
    label: str


class Hits(NamedTuple):
    """The first hits, and how many there are in all."""

    hits: tuple[Hit, ...]
    total: int


class Found(NamedTuple):
    """The first hits of one meaning of a query, each with its feature if it is one."""

    hits: list[tuple[Hit, Feature | None]]
    total: int


def search(
    records: Sequence[Record], query: str, *, limit: int = 1000, meaning: Meaning | None = None
) -> Hits:
    """Find `query` as a 1-based position or range, else as a name, else as a motif.

    >>> search([Record("GGATCCAAGGT", "dna")], "ACCY").hits
    (Hit(record=0, start=7, end=11, strand=-1, label='ACCY'),)
    """
    if meaning not in (None, *get_args(Meaning)):
        raise InputError(f"A query has no meaning {meaning!r}. Use position, name or motif.")
    for each, found in meanings_of(records, query, limit=limit).items():
        if meaning in (None, each):
            return Hits(tuple(hit for hit, _ in found.hits), found.total)
    return Hits((), 0)


def meanings_of(
    records: Sequence[Record], query: str, *, limit: int = 1000, names: Sequence[str] = ()
) -> dict[Meaning, Found]:
    """Each way to read `query` that finds something, the likeliest first.

    `names` are the records' names as the user sees them, which serve as well as their ids.
    """
    query = query.strip()
    if len(query) > MAX_QUERY:
        raise InputError(f"The search is longer than {MAX_QUERY:,} characters. Shorten it.")
    if not query:
        return {}
    places = list(_positions(records, query, names))
    exact, partial = _named(records, query.casefold(), names)
    rows, length = find_motif(records, query)
    motifs = [Hit(r, at, at + length, strand, query) for r, at, strand in rows[:limit].tolist()]
    found: dict[Meaning, Found] = {
        "position": Found([(hit, None) for hit in places[:limit]], len(places)),
        "name": Found((exact + partial)[:limit], len(exact) + len(partial)),
        "motif": Found([(hit, None) for hit in motifs], len(rows)),
    }
    # "TATA" is a motif, though "TATA box" holds it. "mat" is one only by its ambiguity codes.
    is_literal = records[0].alphabet not in ("dna", "rna") or re.fullmatch("(?i)[ACGTU ]+", query)
    if is_literal and not exact:
        found["name"] = found.pop("name")
    return {meaning: each for meaning, each in found.items() if each.total}


def _positions(records: Sequence[Record], query: str, names: Sequence[str]) -> Iterator[Hit]:
    """A copied header, such as ">id:101-200/rc name", finds its own letters."""
    text = query[1:].strip().partition(" ")[0] if query.startswith(">") else query
    strand = -1 if text.endswith(OTHER_STRAND) else 1
    for place in find_ranges(records, text.removesuffix(OTHER_STRAND), names):
        yield Hit(*place, strand, text)


_Named: TypeAlias = list[tuple[Hit, Feature | None]]


def _named(records: Sequence[Record], wanted: str, names: Sequence[str]) -> tuple[_Named, _Named]:
    """The features and records with that very name or kind, and the features that hold it."""
    exact: _Named = []
    partial: _Named = []
    for index, record in enumerate(records):
        for feature in record.features:
            given = (feature.qualifiers.get(key, "") for key in _NAMING_QUALIFIERS)
            own = "\n".join([feature.name, *given]).casefold()
            kind = feature.kind.casefold()
            if feature.spans and (
                wanted in own or wanted in (kind, f"{kind} {feature.name}".casefold())
            ):
                label = feature.name + f" ({feature.kind})" * (feature.name != feature.kind)
                hit = Hit(index, *_extent(feature, record), feature.spans[0].strand, label)
                is_part = wanted in own and wanted not in (kind, *own.split("\n"))
                (partial if is_part else exact).append((hit, feature))
    for index, record in enumerate(records):
        name = names[index] if names else record.id
        if wanted in (name.casefold(), record.id.casefold(), origin_of(record).name.casefold()):
            # A record may be called "A" or "cat". Among others that is a name, and alone it is not.
            whole = Hit(index, 0, len(record), 1, name)
            (exact if len(records) > 1 else partial).append((whole, None))
    return exact, partial


def _extent(feature: Feature, record: Record) -> tuple[int, int]:
    """The shortest range that holds all the spans, across the origin if that is shorter."""
    spans = sorted(feature.spans)
    start, reach = spans[0].start, spans[0].end
    ranges = [(start, max(span.end for span in spans))]
    for span in spans[1:] if record.circular else ():
        ranges.append((span.start, reach + len(record)))
        reach = max(reach, span.end)
    start, end = min(ranges, key=lambda ends: ends[1] - ends[0])
    start = min(start, len(record) - 1)
    return start, max(end, start + 1)
