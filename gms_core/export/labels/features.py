"""The features that are worth naming in one view."""

import re
from collections.abc import Container

import numpy as np

from gms_core.colouring.colouring import Colouring
from gms_core.export.labels.label import Label
from gms_core.export.labels.screen import Screen
from gms_core.export.view import shown_records
from gms_core.sequence.features import telling_features
from gms_core.sequence.record import Feature, Record

_MOST_TRIED = 60
_SHORTEST = 5  # units on the screen; what is smaller waits for a closer view
_PROBES = np.linspace(0, 1, 5)
# How much a kind of feature matters for its length. Short RNA genes and signals are landmarks.
_WEIGHTS = {
    "rRNA": 2, "tRNA": 2, "ncRNA": 2, "rep_origin": 3, "promoter": 3, "terminator": 2,
    "gene": 0.9, "mRNA": 0.5, "exon": 0.3, "intron": 0.1, "primer_bind": 0.5, "variation": 0.1,
}  # fmt: skip
_MEANINGLESS = re.compile(r"hypothetical|unknown|uncharacteri|\d{3}", re.IGNORECASE)
_MEANINGLESS_WEIGHT = 0.3
_WITHOUT_DIRECTION = {"repeat_region", "misc_feature", "region", "variation", "gap"}


def feature_labels(screen: Screen, colouring: Colouring, named: Container[str]) -> list[Label]:
    """The most important first. The `colouring` may bring a track's features.

    Those that were `named` a moment ago stay while they shrink, so that none blinks.
    """
    model, added, ranked = screen.model, colouring.features, []
    for number in shown_records(model):
        record = model.records[number]
        features = [f for f in telling_features(record) if f.spans and f.name != f.kind]
        features += [f for f in (added[number] if number < len(added) else ()) if f.spans]
        if not features:
            continue
        ranges = np.array([extent_of(feature, len(record)) for feature in features], float)
        probes = ranges[:, :1] + np.diff(ranges) * _PROBES
        points = screen.locate(number, probes.ravel()).reshape(*probes.shape, 3)
        lengths = np.linalg.norm(np.diff(points[..., :2], axis=1), axis=2).sum(axis=1)
        seen = screen.shows(points).mean(axis=1)
        # Few features all have room, however short they are.
        is_new = np.array([feature.name not in named for feature in features])
        shortest = _SHORTEST * (len(features) > _MOST_TRIED) * np.where(is_new, 1, 0.5)
        for index in np.flatnonzero((seen > 0) & (lengths >= shortest)).tolist():
            feature, (start, end) = features[index], ranges[index].tolist()
            weight = _WEIGHTS.get(feature.kind, 1)
            weight *= _MEANINGLESS_WEIGHT if _MEANINGLESS.search(feature.name) else 1
            strand = direction_of(feature, record)
            label = Label("features", feature.name, number, start, end, strand)
            ranked.append((weight * (end - start) * seen[index], label))
    ranked.sort(key=lambda entry: -entry[0])
    labels = _each_once([label for _, label in ranked[: 4 * _MOST_TRIED]])[:_MOST_TRIED]
    if colouring.scheme not in ("features", "track"):
        return labels
    colours = {swatch.label: swatch.colour for swatch in colouring.legend.swatches}
    return [label._replace(colour=colours.get(label.text)) for label in labels]


def direction_of(feature: Feature, record: Record) -> int:
    """1 or -1, and 0 for a feature that points nowhere."""
    has_strand = feature.stranded and record.alphabet in ("dna", "rna")
    return feature.spans[0].strand * (has_strand and feature.kind not in _WITHOUT_DIRECTION)


def extent_of(feature: Feature, length: int) -> tuple[int, int]:
    """The range that holds all its parts, which may cross the origin.

    Parts that lie far apart, as in trans-splicing, count by the longest alone.
    """
    spans = feature.spans[:: feature.spans[0].strand or 1]
    start, end = spans[0].start, spans[-1].end + length * (spans[-1].start < spans[0].start)
    if len(spans) > 1 and (end - start > length / 2 + len(feature) or end <= start):
        start, end, _ = max(spans, key=lambda span: span.end - span.start)
    return start, end


def _each_once(labels: list[Label]) -> list[Label]:
    """A gene and its CDS are one thing to a reader, even where a file names them differently."""
    kept: list[Label] = []
    for label in labels:
        if not any(_is_same(label, other) for other in kept):
            kept.append(label)
    return kept


def _is_same(one: Label, other: Label) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    if one.record != other.record or shared <= 0:
        return False
    return one.text == other.text or (one.start, one.end) == (other.start, other.end)
