"""GFF3 with the sequences at its end, as Prokka and Bakta write it."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain

from gms_core.reading.annotations.intervals import parse_gff
from gms_core.reading.entry import Dropped, Entries, Entry, Text, too_large
from gms_core.reading.formats.fasta import fasta_entries
from gms_core.reading.formats.foreign import annotation_alone
from gms_core.reading.limits import MAX_BYTES
from gms_core.sequence.record import Feature, Span

_NO_PLACE = "feature| with no place in the sequence"


def gff_entries(text: Text) -> Entries:
    blocks, annotation, size = iter(text.blocks), [], 0
    for block in blocks:
        if (at := f"\n{block}".find("\n>")) >= 0:
            annotation += [block[:at]] * bool(at)
            break
        annotation.append(block)
        if (size := size + len(block)) > MAX_BYTES:
            raise too_large(text.line, MAX_BYTES)
    else:
        raise annotation_alone()
    lines = text._replace(blocks=annotation).lines(2 * MAX_BYTES)
    features: defaultdict[str, list[Feature]] = defaultdict(list)
    rows = [(number, line) for number, line in lines if line.strip()[:1] not in "#"]
    for sequence, feature in parse_gff(rows, "\t"):
        features[sequence].append(feature)
    line = text.line + sum(part.count("\n") for part in annotation)
    for entry in fasta_entries(text._replace(blocks=chain([block[at:]], blocks), line=line)):
        if isinstance(entry, Entry):
            entry = _annotated(entry, features.pop(entry.id, []), text.dropped)
        yield entry
    text.dropped[_NO_PLACE] += sum(map(len, features.values()))


def _annotated(entry: Entry, features: list[Feature], dropped: Dropped) -> Entry:
    length = sum(len(b) - b.count("\n") - b.count(" ") for b in entry.blocks)
    circular = entry.circular or any(f.qualifiers.get("Is_circular") == "true" for f in features)
    placed = []
    for feature in features:
        if all(span.end <= length for span in feature.spans):
            placed.append(feature)
        elif circular and all(s.end - s.start <= length >= s.end / 2 for s in feature.spans):
            spans = (part for span in feature.spans for part in _wrapped(span, length))
            placed.append(replace(feature, spans=tuple(spans)))
    dropped[_NO_PLACE] += len(features) - len(placed)
    return entry._replace(circular=circular, features=tuple(placed))


def _wrapped(span: Span, length: int) -> list[Span]:
    """On a circle, GFF3 counts on past the origin."""
    before = span._replace(end=min(span.end, length))
    after = Span(max(span.start - length, 0), span.end - length, span.strand)
    return [part for part in (before, after) if part.start < part.end][:: span.strand]
