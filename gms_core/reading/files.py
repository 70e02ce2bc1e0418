"""The entries of a file, or of the files in a zip file, whatever their format."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import IO, Any

from gms_core.errors import InputError
from gms_core.reading.building import Builder
from gms_core.reading.decoding import Decoding
from gms_core.reading.entry import Dropped, Entries, ForeignError, Text
from gms_core.reading.formats.detect import (
    BINARY_FORMATS,
    PLAIN,
    find_entries,
    opening_format,
    peek,
    reader,
)
from gms_core.reading.guess import resembles_sequence
from gms_core.reading.limits import MAX_BYTES, MAX_RECORD_BYTES
from gms_core.reading.source import Member, members, naming, text_blocks, without_invisible
from gms_core.reading.unpacking import past_limit, unpacked_name

_WORKBOOK = "Excel sheet"


def file_entries(found: list[Member], name: str, builder: Builder) -> Iterator[tuple[str, Entries]]:
    """The entries of each file, after its name if there are several.

    `builder` is told the formats and the encodings.
    """
    if len(found) == 1:
        yield "", _entries(found[0], found[0].name or name, builder, alone=True)
        return
    skipped = len(builder.skipped)
    for member in found:
        dropped = builder.dropped.copy()
        try:
            with naming(member.name):
                entries = _entries(member, member.name, builder, alone=False)
        except ForeignError:
            builder.skipped.append(member.name)
            builder.dropped &= dropped  # nothing of a skipped file is counted
        else:
            yield member.name, entries
        member.pieces.close()
    if len(builder.skipped) - skipped == len(found):
        raise InputError(
            f"None of the {len(found):,} files in this zip file holds a sequence. Unpack it, and "
            "open the one that you need."
        )


def _entries(member: Member, name: str, builder: Builder, alone: bool) -> Entries:
    """Among other files, plain text counts only if it is a sequence or text was asked for."""
    stem = "_".join(PurePath(unpacked_name(name)).stem.split())
    as_text, decoding = builder.alphabet == "text", Decoding(builder.encoding)
    kind, pieces = _binary_format(member.pieces)
    if kind:
        read = "columns.sheet_entries" if kind == _WORKBOOK else BINARY_FORMATS[kind][1]
        entries = reader(read)(_whole(pieces), stem, builder.dropped)
    else:
        head, blocks = peek(_visible(pieces, decoding, builder.dropped))
        kind, entries = find_entries(head, Text(blocks, 1, stem, builder.dropped), as_text)
        if kind == PLAIN and not (alone or as_text or resembles_sequence(head, headed=False)):
            raise ForeignError
    first = list(islice(entries, 1))  # only now do some formats find that they hold no sequence
    builder.files.append((kind, decoding))
    return chain(first, entries)


def _binary_format(pieces: Iterator[Any]) -> tuple[str, Iterator[Any]]:
    """The name of the binary format that a file is in, if any, and all its pieces."""
    first = next(pieces, "")
    pieces = chain([first], pieces)
    if isinstance(first, str):
        return "", pieces
    if first.startswith(b"PK\3\4"):
        from gms_core.reading.workbook import is_workbook

        data = _whole(pieces)
        return _WORKBOOK if is_workbook(data) else "", iter([data])
    kinds = (kind for kind, (starts, _) in BINARY_FORMATS.items() if first.startswith(starts))
    return next(kinds, ""), pieces


def _whole(pieces: Iterator[bytes]) -> bytes:
    parts, size = [], 0
    for piece in pieces:
        parts.append(piece)
        if (size := size + len(piece)) > MAX_BYTES:
            raise past_limit(MAX_BYTES)
    return b"".join(parts)


def _visible(pieces: Iterator[Any], decoding: Decoding, dropped: Dropped) -> Iterator[str]:
    for block in text_blocks(pieces, MAX_RECORD_BYTES, decoding):
        text = without_invisible(block)
        dropped["invisible character"] += len(block) - len(text)
        yield text


def holds_sequences(file: IO[bytes], encoding: str | None = None) -> bool | None:
    """Whether a `file` is for `read` and not for `read_table`. It is left where it was.

    A table with sequences is mapped if it also has two columns of numbers. The answer is None for
    a file that starts as FASTA or FASTQ does, since the title of a column may too.
    """
    from gms_core.reading.formats import columns
    from gms_core.reading.workbook import read_sheet

    start = file.tell()
    try:
        with members(file, None) as found:
            kind, pieces = _binary_format(found[0].pieces)
            if len(found) > 1 or kind in BINARY_FORMATS:
                return True
            if kind:
                layout = columns.find_layout(read_sheet(_whole(pieces)).rows[: columns.SAMPLE_ROWS])
            else:
                head, _ = peek(_visible(pieces, Decoding(encoding), Dropped()))
                if kind := opening_format(head):
                    return None if kind in ("FASTA", "FASTQ") else True
                _, layout = columns.find_separator(head) or ("", None)
            return layout is not None and layout.numeric < 2
    except InputError:  # whoever reads the file reports that
        return False
    finally:
        file.seek(start)
