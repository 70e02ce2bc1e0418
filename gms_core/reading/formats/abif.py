"""Sanger traces (.ab1): a directory of tagged items, among them the base calls."""

import struct

from gms_core.errors import InputError
from gms_core.reading.entry import Dropped, Entries, Entry, damaged

# An item's tag and number, its count of elements, its size, and its offset or, if tiny, its data.
_ITEM = struct.Struct(">4sI4xIII4x")
_ROOT = 6  # where the item lies that points to the directory


def abif_entries(data: bytes, name: str, dropped: Dropped) -> Entries:
    """The calls are not trimmed."""
    _, _, count, _, start = _ITEM.unpack(_part(data, _ROOT, _ITEM.size))
    items = {
        (tag, number): (size, offset)
        for tag, number, _, size, offset in _ITEM.iter_unpack(
            _part(data, start, count * _ITEM.size)
        )
    }

    def item(tag: bytes, number: int) -> str:
        size, offset = items.get((tag, number), (0, 0))
        content = offset.to_bytes(4)[:size] if size <= 4 else _part(data, offset, size)
        return content.decode("latin-1")

    if not (letters := item(b"PBAS", 2) or item(b"PBAS", 1)):
        raise InputError("This trace has no sequence: its bases were not called. Call them first.")
    sample = "_".join(item(b"SMPL", 1)[1:].split())  # after a byte that gives its length
    yield Entry([letters], sample or name, alphabet="dna")


def _part(data: bytes, start: int, size: int) -> bytes:
    if start + size > len(data):
        raise damaged(".ab1", "its end is missing")
    return data[start : start + size]
