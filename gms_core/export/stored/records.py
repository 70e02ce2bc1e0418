"""Records with their features.

sequences.txt   the records' sequences end to end, in UTF-8
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, get_args

from gms_core.export.stored.members import Members, Read, require
from gms_core.sequence.features import read_features, stored_features
from gms_core.sequence.record import Alphabet, Record, Unit, Whole


def write_records(records: Sequence[Record]) -> tuple[list[dict[str, Any]], Members]:
    """An entry of the manifest for each record, and the file of their sequences."""
    entries = [
        {
            "id": record.id,
            "alphabet": record.alphabet,
            "topology": "circular" if record.circular else "linear",
            "description": record.description,
            "unit": record.unit,
            "characters": len(record.sequence),
            "features": stored_features(record.features),
            **({"cut_from": record.cut_from} if record.cut_from else {}),
            **({"aligned": record.aligned} if _spells(record.aligned, record.sequence) else {}),
        }
        for record in records
    ]
    return entries, {"sequences.txt": "".join(record.sequence for record in records)}


def _spells(row: str, sequence: str) -> bool:
    """A record whose sequence was replaced may still carry the row of the old one."""
    return bool(row) and row.replace("-", "").upper() == sequence


def read_records(entries: list[dict[str, Any]], read: Read) -> tuple[Record, ...]:
    return tuple(_records(entries, read("sequences.txt").decode()))


def _records(entries: list[dict[str, Any]], text: str) -> Iterator[Record]:
    edges = accumulate((entry["characters"] for entry in entries), initial=0)
    for entry, (start, end) in zip(entries, pairwise(edges), strict=True):
        sequence, alphabet, unit = text[start:end], entry["alphabet"], entry["unit"]
        known = alphabet in get_args(Alphabet) and unit in get_args(Unit)
        require(known and (alphabet == "text" or sequence.isascii()), "an alphabet is unknown")
        features = read_features(entry["features"])
        name, description = str(entry["id"]), str(entry["description"])
        circular = entry["topology"] == "circular"
        wholes = tuple(
            Whole(str(whole), int(length), bool(ring), int(offset))
            for whole, length, ring, offset in entry.get("cut_from", ())
        )
        require(all(0 <= w.start < w.length < 2**40 for w in wholes), "a region is out of range")
        row = str(entry.get("aligned", ""))
        require(not row or _spells(row, sequence), "a row spells other letters")
        yield Record(sequence, alphabet, name, description, circular, features, unit, wholes, row)
