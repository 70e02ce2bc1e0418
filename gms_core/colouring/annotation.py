"""Colours from annotation: features and reading frames."""

from collections.abc import Sequence

import numpy as np

from gms_core.arrays import Ints
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_kind
from gms_core.sequence.categories import Categories, categorise
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.features import telling_features
from gms_core.sequence.record import Record

_CODON_COLOURS = (palettes.BLUE, palettes.ORANGE, palettes.WINE)
_CONTAINERS = {"gene": 0, "mRNA": 1, "exon": 2}  # of equal features, these go underneath


def by_features(records: Sequence[Record], scheme: str, title: str) -> Colouring:
    """A colour for each name or, where there are too many, each kind. Short features lie on top."""
    starts = record_starts(records).tolist()
    placed = [
        (start, feature)
        for start, record in zip(starts, records, strict=False)
        for feature in telling_features(record)
    ]
    by_name = len({feature.name for _, feature in placed}) <= len(palettes.CATEGORIES)
    # In this order the longest features also get the most distinct colours.
    placed.sort(key=lambda item: (-len(item[1]), _CONTAINERS.get(item[1].kind, len(_CONTAINERS))))
    labels = categorise(feature.name if by_name else feature.kind for _, feature in placed)
    indices = np.full(starts[-1], -1, np.int32)
    for (start, feature), label in zip(placed, labels.indices.tolist(), strict=True):
        for span in feature.spans:
            indices[start + span.start : start + span.end] = label
    return by_kind(scheme, title, Categories(indices, labels.names))


def by_codon_position(records: Sequence[Record]) -> Colouring:
    """Each base's place in its codon: within CDS features, or else counted from the first base."""
    places = np.concatenate([_codon_places(record) for record in records])
    annotated = any(f.kind == "CDS" for record in records for f in record.features)
    title = "Codon position" if annotated else "Codon position (from base 1)"
    kinds = Categories(places, ("1st", "2nd", "3rd"))
    return by_kind("codon", title, kinds, _CODON_COLOURS, rest="not coding")


def _codon_places(record: Record) -> Ints:
    cycle = np.tile(np.arange(3, dtype=np.int8), len(record) // 3 + 2)
    coding = [feature for feature in record.features if feature.kind == "CDS"]
    if not coding:
        return cycle[: len(record)]
    places = np.full(len(record), -1, np.int8)
    for feature in coding:
        phase = -feature.bases_before_codon % 3
        for start, end, strand in feature.spans:
            places[start:end] = cycle[phase : phase + end - start][::strand]
            phase = (phase + end - start) % 3
    return places
