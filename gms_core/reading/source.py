"""Any source as blocks of text: opened, unzipped, decoded, with plain line ends."""

import io
import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from gms_core.errors import InputError
from gms_core.writing.safe import printable

Source: TypeAlias = str | os.PathLike[str] | IO[Any]

BLOCK_SIZE = 1 << 18  # bytes read at once; a block stays in the processor's cache
_MEASURE_AFTER = 32 * BLOCK_SIZE  # a file this long is measured, to refuse a huge one early
_GZIP = b"\x1f\x8b"
_SAVE_AS_TEXT = "Save or export it as plain text, such as FASTA or CSV."
_UNPACK = "Unpack it first: only gzip is read directly."
_OPEN_ALONE = (
    "Open it on its own: on the page, with `gms model FILE.gms`, or with `gms.load(path)`. "
    "`gms.to_fasta(gms.load(path).subject)` gives its sequences."
)
_FOREIGN = (
    (rb"\s*%PDF-", "a PDF", "Copy the sequence out of it and paste that."),
    (rb"(?s)PK\x03\x04.{26}model\.json", "a saved GMS model (.gms)", _OPEN_ALONE),
    (rb"PK\x03\x04", "a Word, Excel or zip file", f"{_SAVE_AS_TEXT} Unpack a zip file first."),
    (rb"\xd0\xcf\x11\xe0", "a Word or Excel file", _SAVE_AS_TEXT),
    (rb"\{\\rtf", "a Rich Text (RTF) document", _SAVE_AS_TEXT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", "Open a text file instead."),
    (rb"\t\0\0\0\x0eSnapGene", "a SnapGene file", "Export it as GenBank."),
    (rb"ABIF\0", "a Sanger trace (.ab1)", "Export its base calls as FASTA."),
    (rb"BAM\x01|CRAM[\x01-\x04]", "a BAM or CRAM file", "Convert it with `samtools fasta`."),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf", "a bzip2, xz, zstd or 7z file", _UNPACK),
    (rb"(?s).{257}ustar[ \0]", "a tar archive", _UNPACK),
)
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


def chunks(source: Source, max_bytes: int | None) -> Iterator[Any]:
    """The content of `source` in pieces: unzipped bytes, or `str` from a text file object."""
    with ExitStack() as stack:
        file = _open(source, stack)
        seekable = file.seekable()
        if not isinstance(file.read(0), str) and file.peek(2).startswith(_GZIP):
            file = stack.enter_context(_unzipped(file))
        total = 0
        while chunk := file.read(BLOCK_SIZE):
            yield chunk
            total += len(chunk)
            if max_bytes is None:
                continue
            measure = total == _MEASURE_AFTER and seekable and isinstance(chunk, bytes)
            if total > max_bytes or (measure and _holds_more(file, max_bytes - total)):
                raise InputError(
                    f"The input is larger than the limit of {max_bytes // 10**6:,} MB, "
                    "uncompressed. Split it into smaller files."
                )


@contextmanager
def previewed(source: Source) -> Iterator[tuple[IO[bytes], str]]:
    """A binary `source` as an open file that is still unread, and the start of its text."""
    import zlib

    with ExitStack() as stack:
        with naming(source_name(source)):
            file = _open(source, stack)
        head = file.peek(BLOCK_SIZE)
        if head.startswith(_GZIP):
            with suppress(zlib.error):  # whoever reads the file reports that
                head = zlib.decompressobj(wbits=31).decompress(head, BLOCK_SIZE)
        is_wide = head[:2] in (BOM_UTF16_LE, BOM_UTF16_BE)
        yield file, head.decode("utf-16" if is_wide else "utf-8-sig", "replace")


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


@contextmanager
def _unzipped(file: Any) -> Iterator[Any]:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=file) as unzipped:
            yield unzipped
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"The gzip file is truncated or corrupt ({error}). Download or copy it again."
        ) from error


def _holds_more(file: Any, size: int) -> bool:
    """Whether over `size` bytes are left. Seeking in a gzip file keeps none of what it passes."""
    here = file.tell()
    file.seek(here + size)
    more = bool(file.read(1))
    file.seek(here)
    return more


def text_blocks(pieces: Iterable[Any], max_line: int) -> Iterator[str]:
    r"""Text in blocks of whole lines, which end in "\n" and hold nothing that is not text."""
    for block in _whole_lines(iter(pieces), max_line):
        text = _without_surrogates(block) if isinstance(block, str) else _decode(block)
        if "\0" in text:
            raise _binary()
        for line_end in _LINE_ENDS:
            if line_end[0] in text:
                text = text.replace(line_end, "\n")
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


def _whole_lines(pieces: Iterator[Any], max_line: int) -> Iterator[Any]:
    first = next(pieces, "")
    if isinstance(first, bytes):
        _refuse_foreign(first)
    marks: Any = "\n\r" if isinstance(first, str) else b"\n\r"
    feed, carriage = marks
    wide = first[:2] in (BOM_UTF16_LE, BOM_UTF16_BE)  # cannot be cut at a byte, so stays whole
    held: list[Any] = []
    for piece in chain([first], pieces):
        cut = 0 if wide else piece.rfind(feed) + 1 or piece.rfind(carriage, 0, -1) + 1
        if cut:
            yield first[:0].join([*held, piece[:cut]])
            held = []
        held.append(piece[cut:])
        if len(held) * BLOCK_SIZE > max_line:
            raise InputError(
                f"A line, or a UTF-16 file, is longer than the limit of {max_line // 10**6:,} MB. "
                "Split the input into smaller files."
            )
    if any(held):
        yield first[:0].join(held)


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to load, and a paste does without it

    # A sample of one character turns off the guess by language, which takes DNA for noise.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise _binary()
    return str(match)


def _refuse_foreign(start: bytes) -> None:
    for signature, kind, remedy in _FOREIGN:
        if re.match(signature, start):
            raise InputError(f"This is {kind}, not a text file. {remedy}")


def _binary() -> InputError:
    return InputError(
        "This file is binary or corrupt: it is not text in UTF-8, UTF-16 with a byte order "
        "mark, or Windows-1252. Save it as plain UTF-8 text."
    )
