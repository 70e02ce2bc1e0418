"""What is modelled, in the form that the page draws from."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

import numpy as np

from gms_core.bridge.messages import Bytes, FeatureJson, Int32s
from gms_core.export.formats import formats_for
from gms_core.export.titles import shape_title
from gms_core.sequence.encoding import encode, record_starts
from gms_core.sequence.ranges import origin_of
from gms_core.sequence.record import Alphabet, Feature, Record, Unit
from gms_core.shapes.curves import Curves
from gms_core.shapes.points import Points, Rows
from gms_core.shapes.records import RecordPoints
from gms_core.shapes.shape import Shape

_DESCRIPTION_LENGTH = 200


class Origin(TypedDict):
    """The sequence that a region was cut from. `period` is set across a circle's origin."""

    name: str
    offset: int
    period: int | None


class Sequences(TypedDict):
    """The modelled records, end to end.

    Record r holds positions `starts[r]` to `starts[r + 1]`.
    The symbol at position p is `vocabulary[codes[p]]`.
    """

    alphabet: Alphabet
    unit: Unit
    ids: list[str]
    descriptions: list[str]
    starts: Int32s
    circular: Bytes
    origins: list[Origin]
    codes: Bytes | Int32s
    vocabulary: list[str]
    features: list[FeatureJson]


class Format(TypedDict):
    """An entry of the Export menu. A `still` picture shows the very pose that is on screen."""

    extension: str
    title: str
    detail: str
    group: str
    still: bool


class Subject(TypedDict):
    """The sequences or the rows of a table, with each colouring's name and title.

    Where the rows are records, `mappedLengths` has their lengths.
    """

    title: str
    sequences: Sequences | None
    rows: Rows | None
    mappedLengths: Int32s | None
    schemes: list[tuple[str, str]]
    formats: list[Format]


def describe_subject(shape: Shape, schemes: dict[str, str]) -> Subject:
    return {
        "title": shape_title(shape),
        "sequences": _sequences(shape.records) if isinstance(shape, Curves) else None,
        "rows": shape.rows() if isinstance(shape, Points) else None,
        "mappedLengths": _lengths(shape) if isinstance(shape, RecordPoints) else None,
        "schemes": list(schemes.items()),
        "formats": [
            {
                "extension": extension,
                "title": each.title,
                "detail": each.detail,
                "group": each.group,
                "still": each.is_still,
            }
            for extension, each in formats_for(type(shape)).items()
            if each.group and (extension != "gms" or _fits_archive(shape))
        ],
    }


def _fits_archive(shape: Shape) -> bool:
    if isinstance(shape, Curves):
        return True  # which spares the first fold the import
    from gms_core.export.archive import can_hold

    return can_hold(shape)


def _lengths(shape: RecordPoints) -> Int32s:
    return np.array([len(record) for record in shape.space.records], np.int32)


def _sequences(records: Sequence[Record]) -> Sequences:
    starts = np.cumsum([0, *map(len, records)], dtype=np.int32)
    codes: Bytes | Int32s
    if records[0].alphabet == "text":
        encoding = encode(records)
        codes, vocabulary = np.asarray(encoding.codes, np.int32), [*encoding.vocabulary]
    else:  # the letters themselves, as `encode` gives all ambiguous ones the same code
        codes = np.frombuffer("".join(record.sequence for record in records).encode(), np.uint8)
        vocabulary = list(map(chr, range(128)))
    return {
        "alphabet": records[0].alphabet,
        "unit": records[0].unit,
        "ids": [record.id for record in records],
        "descriptions": [record.description[:_DESCRIPTION_LENGTH] for record in records],
        "starts": starts,
        "circular": np.array([record.circular for record in records], np.uint8),
        "origins": [
            {"name": name, "offset": offset, "period": period}
            for name, offset, period in map(origin_of, records)
        ],
        "codes": codes,
        "vocabulary": vocabulary,
        "features": describe_features(records, [record.features for record in records]),
    }


def listed_features(
    by_record: Iterable[Sequence[Feature]],
) -> list[tuple[int, Feature]]:
    """The features that the page knows, in its order, each with its record's index."""
    return [
        (index, feature)
        for index, features in enumerate(by_record)
        for feature in features
        if feature.spans and feature.kind != "source"
    ]


def describe_features(
    records: Sequence[Record], by_record: Iterable[Sequence[Feature]]
) -> list[FeatureJson]:
    starts = record_starts(records).tolist()
    return [
        {
            "kind": feature.kind,
            "name": feature.name,
            "strand": feature.spans[0].strand,
            "ranges": [
                {"start": starts[index] + span.start, "end": starts[index] + span.end}
                for span in feature.spans
            ],
        }
        for index, feature in listed_features(by_record)
    ]
