"""The chunks of a PNG file, written by hand because the page has no Pillow."""

import struct
import zlib
from collections.abc import Mapping

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER_END = len(SIGNATURE) + 25  # the first chunk, IHDR, always has this size


def chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def with_texts(png: bytes, texts: Mapping[str, str]) -> bytes:
    """`png` with a chunk of UTF-8 text for each keyword."""
    # The five zero bytes end the keyword, and ask for no compression, language or translation.
    added = (
        chunk(b"iTXt", keyword.encode() + bytes(5) + text.encode(errors="replace"))
        for keyword, text in texts.items()
    )
    return b"".join([png[:_HEADER_END], *added, png[_HEADER_END:]])
