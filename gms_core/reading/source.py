"""Any source as blocks of text: opened, unzipped, decoded, with plain line ends."""

import io
import os
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from gms_core.errors import InputError
from gms_core.reading.decoding import Decoding, binary
from gms_core.reading.formats.foreign import refuse_binary
from gms_core.reading.unpacking import (
    decompressed,
    is_zip,
    past_limit,
    reporting_damage,
    rewindable,
    zip_members,
)
from gms_core.writing.safe import printable

Source: TypeAlias = str | os.PathLike[str] | IO[Any]

BLOCK_SIZE = 1 << 18  # bytes read at once; a block stays in the processor's cache
_MEASURE_AFTER = 32 * BLOCK_SIZE  # a file this long is measured, to refuse a huge one early
_RECORD_END = r"(?m)^\0(?=[>#]|$)"  # MMseqs2 and HH-suite end each alignment so
_LINE_ENDS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_INVISIBLE = (
    "\x1a\xad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff"
)


def source_name(source: Source) -> str:
    """The path of `source`, or nothing where it has none."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return str(name) if isinstance(name, str | os.PathLike) and name != "<stdin>" else ""


def in_memory(data: bytes | str) -> IO[Any]:
    """`data` as a file."""
    if isinstance(data, str):
        return io.StringIO(data, newline="")
    if isinstance(data, bytes | bytearray | memoryview):
        return io.BytesIO(data)
    raise InputError(f"Cannot parse {type(data).__name__!r}. Give text or bytes.")


def label_of(name: str) -> str:
    """A file's name as messages give it."""
    return printable(name if len(name) <= 200 else f"{name[:40]}...")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any InputError with the name of the file it is about."""
    try:
        yield
    except InputError as error:
        if name:
            error.args = (f"{label_of(name)}: {error}",)
        raise


class Member(NamedTuple):
    """A file's content in pieces. It has a `name` if it lies in a zip file."""

    pieces: Generator[Any, None, None]
    name: str = ""


@contextmanager
def members(source: Source, max_bytes: int | None, unzip: bool = True) -> Iterator[list[Member]]:
    """The files in a zip file, or else `source` alone. Together they may fill `max_bytes`."""
    left = max_bytes

    def pieces(file: Any, seekable: bool) -> Generator[Any, None, None]:
        nonlocal left
        total = 0
        while piece := file.read(BLOCK_SIZE):
            yield piece
            total += len(piece)
            if max_bytes is not None and left is not None:
                left -= len(piece)
                if left < 0 or (total == _MEASURE_AFTER and seekable and _holds_more(file, left)):
                    raise past_limit(max_bytes)

    def unpacked(file: Any) -> Generator[Any, None, None]:
        with decompressed(file) as content:
            yield from pieces(content, file.seekable())

    def unzipped(archive: Any, member: Any) -> Generator[Any, None, None]:
        with reporting_damage("zip"), archive.open(member) as file:
            yield from unpacked(file)

    with ExitStack() as stack:
        file = _open(source, stack)
        if isinstance(file.read(0), str):
            yield [Member(pieces(file, False))]
            return
        if unzip and is_zip(file):
            file = rewindable(file)
            start = file.tell()
            if zipped := zip_members(file, max_bytes):
                archive, found = zipped
                yield [Member(unzipped(archive, m), m.filename) for m in found]
                return
            file.seek(start)
        yield [Member(unpacked(file))]


def chunks(source: Source, max_bytes: int | None, unzip: bool = True) -> Iterator[Any]:
    """The content of one file in pieces: unpacked bytes, or `str` from a text file object."""
    with members(source, max_bytes, unzip) as found:
        if len(found) > 1:
            raise InputError(f"This zip file holds {len(found):,} files. Unpack it, and open one.")
        yield from found[0].pieces


@contextmanager
def previewed(source: Source, max_bytes: int) -> Iterator[IO[bytes]]:
    """A binary `source` as an open file that can be rewound, to look into it before it is read."""
    with ExitStack() as stack:
        with naming(source_name(source)):
            file = rewindable(_open(source, stack), max_bytes)
        yield file


def _open(source: Source, stack: ExitStack) -> Any:
    if isinstance(source, str | os.PathLike):
        try:
            return stack.enter_context(Path(source).open("rb"))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise InputError(f"Cannot open the file ({reason}). Check its path.") from error
    if not hasattr(source, "read"):
        raise InputError(f"Cannot read {type(source).__name__!r}. Give a path or an open file.")
    file: Any = source
    if not hasattr(file, "peek") and not isinstance(file.read(0), str):
        file = io.BufferedReader(file)
        stack.callback(file.detach)  # the caller's file stays open
    return file


def _holds_more(file: Any, size: int) -> bool:
    """Whether over `size` bytes are left. Seeking in a packed file keeps none of what it passes."""
    here = file.tell()
    file.seek(here + size)
    more = bool(file.read(1))
    file.seek(here)
    return more


def text_blocks(
    pieces: Iterable[Any], max_line: int, decoding: Decoding | None = None
) -> Iterator[str]:
    r"""Text in blocks of whole lines, which end in "\n" and hold nothing that is not text."""
    rest = iter(pieces)
    first = next(rest, "")
    texts: Iterator[str] = chain([first], rest)
    if isinstance(first, bytes):
        refuse_binary(first)
        texts = (decoding or Decoding()).decode(chain([first], rest))
    for text in _whole_lines(map(_without_surrogates, texts), max_line):
        for line_end in _LINE_ENDS:
            if line_end[0] in text:
                text = text.replace(line_end, "\n")
        if "\0" in text and "\0" in (text := re.sub(_RECORD_END, "", text)):
            raise binary()
        yield text if text.endswith("\n") else f"{text}\n"


def without_invisible(text: str) -> str:
    """`text` less zero-width characters, soft hyphens, direction marks and terminal codes."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;]*[mK]", "", text)
    for character in _INVISIBLE:  # many plain searches are quicker than one pattern
        if character in text:
            text = text.replace(character, "")
    return text


def _without_surrogates(text: str) -> str:
    """A paste may hold half of a pair, which no file could be written with."""
    return text if text.isascii() else text.encode(errors="ignore").decode()


def _whole_lines(pieces: Iterator[str], max_line: int) -> Iterator[str]:
    held: list[str] = []
    for piece in pieces:
        if cut := piece.rfind("\n") + 1 or piece.rfind("\r", 0, -1) + 1:
            yield "".join([*held, piece[:cut]])
            held = []
        held.append(piece[cut:])
        if len(held) * BLOCK_SIZE > max_line:
            raise InputError(
                f"A line is longer than the limit of {max_line // 10**6:,} MB. "
                "Split the input into smaller files."
            )
    if any(held):
        yield "".join(held)
