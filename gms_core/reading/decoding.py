"""Bytes as text, in the encoding that the user names or that chardet finds."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from gms_core.errors import InputError
from gms_core.reading.entry import ForeignError
from gms_core.reading.wording import quoted

# Stretches of plain lines read alike in every encoding, and would drown the few that differ.
_PLAIN_LINES = rb"(?<=[\r\n])[\t\n\r -~]{60,}[\r\n]"
_REMEDY = "Name its encoding, or save it as plain UTF-8 text."


@dataclass
class Decoding:
    """Decodes one file. Unless it is given, `encoding` is None as long as all is ASCII."""

    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.encoding is None:
            return
        try:
            "\n".encode(self.encoding)
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"There is no encoding {quoted(str(self.encoding))}. Use a name such as utf-8, "
                "utf-16-le, windows-1252, windows-1251, gbk or shift-jis."
            ) from None

    def decode(self, pieces: Iterable[bytes]) -> Iterator[str]:
        rest = iter(pieces)
        for piece in rest:
            if self.encoding is None and piece.isascii():
                yield piece.decode()
            else:  # with the next piece, since this one may end within its only such character
                yield from self._decoded(piece + next(rest, b""), rest)

    def _decoded(self, first: bytes, rest: Iterator[bytes]) -> Iterator[str]:
        self.encoding = self.encoding or _likeliest(first)
        decoder = codecs.getincrementaldecoder(self.encoding)()
        try:
            yield from map(decoder.decode, chain([first], rest))
            yield decoder.decode(b"", final=True)
        except UnicodeError:
            raise ForeignError(f"This file is not all text in {self.encoding}. {_REMEDY}") from None


def _likeliest(data: bytes) -> str:
    from chardet import EncodingEra, detect

    sample = re.sub(_PLAIN_LINES, b"", data)
    found = detect(
        sample, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(sample), prefer_superset=True
    )
    if found["encoding"] is None:
        raise binary()
    return found["encoding"]


def binary() -> ForeignError:
    return ForeignError(
        f"This file is binary or corrupt, or text in an unusual encoding. {_REMEDY}"
    )
