"""Which of a record's features tell of a part of it, and how a `.gms` file holds features."""

from collections.abc import Iterable
from typing import Any

from gms_core.sequence.record import Feature, Record, Span


def telling_features(record: Record) -> list[Feature]:
    """The features, less those that only describe the record as a whole."""
    return [
        feature
        for feature in record.features
        if feature.kind != "source"
        and not (feature.kind in ("region", "chromosome") and len(feature) == len(record))
    ]


def stored_features(features: Iterable[Feature]) -> list[list[Any]]:
    """As JSON values. Only one without a strand has a fifth."""
    return [
        [f.kind, f.name, f.spans, dict(f.qualifiers), *[False] * (not f.stranded)] for f in features
    ]


def read_features(stored: Iterable[Any]) -> tuple[Feature, ...]:
    return tuple(
        Feature(
            str(kind), str(name), tuple(Span(*map(int, s)) for s in spans), dict(notes), all(rest)
        )
        for kind, name, spans, notes, *rest in stored
    )
