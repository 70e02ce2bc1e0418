"""Which of a record's features say something about a part of it."""

from gms_core.sequence.record import Feature, Record


def telling_features(record: Record) -> list[Feature]:
    """The features, less those that only describe the record as a whole."""
    return [
        feature
        for feature in record.features
        if feature.kind != "source"
        and not (feature.kind in ("region", "chromosome") and len(feature) == len(record))
    ]
