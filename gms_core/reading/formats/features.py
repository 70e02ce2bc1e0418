"""The feature table that GenBank, EMBL and UniProt share."""

import re
from collections.abc import Mapping

from gms_core.reading.entry import Dropped
from gms_core.reading.formats.locations import parse_location
from gms_core.sequence.record import Feature

_FEATURE_START = re.compile(r"\n {0,15}+(?=[^\s/])")
# A quoted value runs to its closing quote, though a line within it may start with a slash.
_QUALIFIER = re.compile(r'/([^\s=]+)(?:=(?:"((?:[^"]+|"")*+)"(?=\s|$)|(.*(?:\n\s*[^\s/].*)*)))?')
_NAMING = (
    "label", "gene", "standard_name", "locus_tag", "product", "region_name", "site_type", "note",
    "organism",
)  # fmt: skip


def parse_features(
    table: str, length: int, circular: bool, dropped: Dropped
) -> tuple[Feature, ...]:
    """`table` has a line break before each line, and keys indented less than their qualifiers."""
    features = []
    for text in _FEATURE_START.split(table.expandtabs() if "\t" in table else table)[1:]:
        head, slash, rest = text.partition(" /")
        kind, location = [*head.split(None, 1), "", ""][:2]
        spans, left_out = parse_location(location, length, circular)
        if not spans:
            dropped["feature| with no place in the sequence"] += 1
            continue
        dropped["feature part| outside the sequence"] += left_out
        qualifiers = _qualifiers(slash + rest)
        features.append(Feature(kind, feature_name(kind, qualifiers), spans, qualifiers))
    return tuple(features)


def feature_name(kind: str, qualifiers: Mapping[str, str]) -> str:
    """The most telling of the qualifiers, or else the kind."""
    return next(filter(None, map(qualifiers.get, _NAMING)), kind)


def _qualifiers(text: str) -> dict[str, str]:
    """The values of a repeated qualifier are joined by semicolons."""
    qualifiers: dict[str, str] = {}
    for key, in_quotes, bare in _QUALIFIER.findall(text):
        joint = "" if key == "translation" else " "
        value = joint.join((in_quotes.replace('""', '"') or bare.strip('"')).split())
        qualifiers[key] = f"{qualifiers[key]}; {value}" if key in qualifiers else value
    return qualifiers
