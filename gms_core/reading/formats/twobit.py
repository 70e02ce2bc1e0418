"""UCSC's 2bit: an index, then for each sequence its runs of N and four bases to a byte."""

import struct
from collections.abc import Iterator

from gms_core.reading.entry import Dropped, Entries, Entry, damaged, too_long
from gms_core.reading.limits import MAX_SYMBOLS

# For each of a byte's four places, the base that each value has there.
_BASES = [bytes(b"TCAG"[byte >> shift & 3] for byte in range(256)) for shift in (6, 4, 2, 0)]


def twobit_entries(data: bytes, name: str, dropped: Dropped) -> Entries:
    order = "<" if data[:1] == b"C" else ">"
    try:
        yield from _sequences(data, order)
    except struct.error as error:
        raise damaged("2bit", "its end is missing") from error


def _index(data: bytes, order: str) -> Iterator[tuple[str, int]]:
    version, count = struct.unpack_from(f"{order}4xII4x", data)
    at = 16
    for _ in range(count):
        (size,) = struct.unpack_from("B", data, at)
        item = struct.Struct(f"{order}x{size}s{'Q' if version else 'I'}")
        name, offset = item.unpack_from(data, at)
        at += item.size
        yield name.decode(errors="replace"), min(offset, len(data))


def _sequences(data: bytes, order: str) -> Entries:
    for name, at in _index(data, order):
        length, runs = struct.unpack_from(f"{order}II", data, at)
        if length > MAX_SYMBOLS:
            yield too_long(name, length)
            continue
        if runs > length:
            raise damaged("2bit", "it has more runs of N than bases")
        *unknown, masks = struct.unpack_from(f"{order}{2 * runs + 1}I", data, at + 8)
        at += 16 + 8 * (runs + masks)  # lower case is of no account
        (packed,) = struct.unpack_from(f"{(length + 3) // 4}s", data, min(at, len(data) + 1))
        letters = bytearray(4 * len(packed))
        for place, bases in enumerate(_BASES):
            letters[place::4] = packed.translate(bases)
        starts, sizes = unknown[:runs], unknown[runs:]
        if sum(sizes) > length:
            raise damaged("2bit", "its runs of N overlap")
        for start, size in zip(starts, sizes, strict=True):
            letters[start : start + size] = b"N" * size
        yield Entry([letters[:length].decode()], name, alphabet="dna")
