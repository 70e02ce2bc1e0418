"""From a name or a motif to its places, and from places to their letters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from gms_core.bridge.descriptions import listed_features
from gms_core.bridge.messages import Place
from gms_core.bridge.workspace import Workspace
from gms_core.sequence.ranges import origin_of
from gms_core.sequence.record import Feature, Record
from gms_core.sequence.regions import extract, region, to_fasta
from gms_core.sequence.search import OTHER_STRAND, Meaning, meanings_of
from gms_core.sequence.strands import reverse_complement


class Hit(Place):
    """`feature` counts through the features of the records, and then through those of the track."""

    strand: int
    label: str
    feature: int | None


class Hits(TypedDict):
    """The first hits of one meaning of a query."""

    meaning: Meaning
    total: int
    hits: list[Hit]


def search(workspace: Workspace, *, query: str, names: dict[str, str]) -> list[Hits]:
    """Each meaning of `query` that finds something, the likeliest first."""
    records, track = workspace.records, workspace.track
    shown = [names.get(str(index), record.id) for index, record in enumerate(records)]
    if track:
        pairs = zip(records, track.features, strict=True)
        records = [replace(record, features=record.features + more) for record, more in pairs]
    # Records that were cut from one sequence may share a feature, so its record is in the key.
    numbers = {(r, id(feature)): n for n, (r, feature) in enumerate(_features(workspace))}
    return [
        {
            "meaning": meaning,
            "total": found.total,
            "hits": [
                {
                    "record": hit.record,
                    "start": hit.start,
                    "end": hit.end,
                    "strand": hit.strand,
                    "label": hit.label,
                    "feature": numbers.get((hit.record, id(feature))),
                }
                for hit, feature in found.hits
            ],
        }
        for meaning, found in meanings_of(records, query, names=shown).items()
    ]


def fasta(workspace: Workspace, *, places: list[Place], strand: int, names: dict[str, str]) -> str:
    """The letters of `places`, along `strand`.

    A header gives the range by the id that it counts in. The user's name for the record follows.
    """
    pieces = []
    for place in places:
        record = workspace.records[place["record"]]
        piece = region(record, place["start"], min(place["end"], place["start"] + len(record)))
        if strand < 0 and _is_stranded(record):
            other = reverse_complement(piece.sequence, rna=record.alphabet == "rna")
            piece = replace(piece, sequence=other, id=piece.id + OTHER_STRAND)
        name = _given_name(names, place["record"])
        pieces.append(replace(piece, description=f"{name} {piece.description}"))
    return to_fasta(pieces)


def feature_fasta(workspace: Workspace, *, feature: int, names: dict[str, str]) -> str:
    """A feature's own letters: spliced, and along its strand."""
    index, found = _features(workspace)[feature]
    record = workspace.records[index]
    own = extract(record, found)
    words = [found.kind, _location(record, found), _given_name(names, index), own.description]
    return to_fasta([replace(own, id=re.sub(r"\s+", "_", own.id), description=" ".join(words))])


def _features(workspace: Workspace) -> Sequence[tuple[int, Feature]]:
    own = listed_features([record.features for record in workspace.records])
    return own + listed_features(workspace.track.features if workspace.track else ())


def _given_name(names: dict[str, str], record: int) -> str:
    """Less the range that the page adds to a region's name, since a header has its own."""
    return re.sub(r":\d+-\d+$", "", names.get(str(record), ""))


def _location(record: Record, feature: Feature) -> str:
    """As GenBank writes it, in the positions of the sequence that the record was cut from."""
    origin, spans = origin_of(record), feature.spans
    strands = [span.strand if _is_stranded(record) else 1 for span in spans]
    parts = [f"{origin.position(s.start) + 1}..{origin.position(s.end - 1) + 1}" for s in spans]
    if is_minus := max(strands) < 0:
        parts.reverse()
    else:
        parts = [p if s > 0 else f"complement({p})" for p, s in zip(parts, strands, strict=True)]
    joined = parts[0] if len(parts) == 1 else f"join({','.join(parts)})"
    return f"{origin.name}:" + (f"complement({joined})" if is_minus else joined)


def _is_stranded(record: Record) -> bool:
    return record.alphabet in ("dna", "rna")
