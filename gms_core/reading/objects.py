"""Records made by hand and Biopython's objects as entries, without importing Biopython."""

from typing import Any

from gms_core.errors import InputError
from gms_core.reading.entry import Entry
from gms_core.reading.formats.features import feature_name
from gms_core.sequence.record import Feature, Record, Span


def entry_of(item: object) -> Entry:
    """A `Record`, `Seq`, `MutableSeq` or `SeqRecord` as an entry."""
    if isinstance(item, Record):
        body = [item.sequence]
        return Entry(
            body, item.id, item.description, 1, item.alphabet, item.circular, item.features
        )
    if hasattr(item, "seq") and hasattr(item, "annotations"):
        return _from_seq_record(item)
    if hasattr(item, "reverse_complement"):
        return Entry([_letters(item)], "")
    raise InputError(
        f"Cannot use {type(item).__name__!r} as a sequence. Give a str, a Record, a Biopython Seq "
        "or SeqRecord, a path, or a list of these."
    )


def _letters(seq: Any) -> str:
    if seq is None or not getattr(seq, "defined", True) or not len(seq):
        raise InputError("The Biopython object has no sequence. Fetch it with its letters.")
    return str(seq)


def _from_seq_record(item: Any) -> Entry:
    name = "" if item.id in (None, "<unknown id>") else str(item.id)
    description = "" if item.description == "<unknown description>" else item.description
    return Entry(
        [_letters(item.seq)],
        name,
        f"{description} ".removeprefix(f"{name} ").strip(),
        alphabet="protein" if item.annotations.get("molecule_type") == "protein" else None,
        circular=item.annotations.get("topology") == "circular",
        features=tuple(f for f in map(_from_seq_feature, item.features) if f.spans),
    )


def _from_seq_feature(item: Any) -> Feature:
    spans = tuple(
        Span(int(part.start), int(part.end), part.strand or 1)
        for part in getattr(item.location, "parts", ())
        if not part.ref and isinstance(part.start, int) and isinstance(part.end, int)
    )
    qualifiers = {
        key: "; ".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in item.qualifiers.items()
    }
    return Feature(item.type, feature_name(item.type, qualifiers), spans, qualifiers)
