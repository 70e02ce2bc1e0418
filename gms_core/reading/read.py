"""Files, pastes and Python objects as records."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from gms_core.errors import InputError
from gms_core.reading.building import Builder
from gms_core.reading.entry import Entries, Entry
from gms_core.reading.entry import RecordError as RecordError
from gms_core.reading.formats.detect import find_entries
from gms_core.reading.limits import MAX_BYTES, MAX_RECORD_BYTES, MAX_RECORDS, MAX_SYMBOLS
from gms_core.reading.note import write_note
from gms_core.reading.objects import entry_of
from gms_core.reading.source import (
    Source,
    chunks,
    in_memory,
    naming,
    source_name,
    text_blocks,
    without_invisible,
)
from gms_core.sequence.record import Alphabet, Record, Unit

_SPLIT = "Split the file, or use `gms batch`, which reads one record at a time."
_FILE_NAME = re.compile(r"(?i)\S+\.(?:fa|f[an]a|fas|fast[aq]|fq|gb|gbk|gbff|gp|embl|txt|seq|gz)")


class Records(list[Record]):
    """Records, with a `note` that says in one line what was guessed or dropped."""

    note = ""


def read(
    source: Source,
    *,
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
) -> Records:
    """Read every record of a file.

    Parameters
    ----------
    source
        A path or an open file: plain text, FASTA, FASTQ, GenBank, GenPept, EMBL or UniProt text,
        gzipped or not. The content tells the format.
    alphabet
        "dna", "rna", "protein" or "text". By default it is guessed for each record.
    unit
        What one symbol of a text is: a "character", a "word" or a "line".
    keep_case
        Whether a text's upper and lower case differ.

    Raises
    ------
    InputError
        If any of the file cannot be read, or it is past a limit.
    """
    return _read(source, source_name(source), Builder(alphabet, unit, keep_case))


def parse(
    data: bytes | str,
    *,
    name: str = "",
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
) -> Records:
    r"""Like `read`, for a paste or the content of the file called `name`.

    >>> records = parse(">a\nac--gt\n>b\nacttgt")
    >>> records[0].sequence, records.note
    ('ACGT', 'FASTA: 2 records, 10 bases of DNA (guessed). Dropped 2 alignment gaps.')
    """
    return _read(in_memory(data), name, Builder(alphabet, unit, keep_case))


def iterate(
    source: Source,
    *,
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
    on_error: Callable[[RecordError], None] | None = None,
) -> Iterator[Record]:
    """Like `read`, one record at a time, for a file of any size.

    A bad record raises `RecordError`. With `on_error`, the error goes there in the record's turn
    and reading goes on. A fault of the whole file raises `InputError` either way.
    """
    builder, name = Builder(alphabet, unit, keep_case), source_name(source)
    with naming(name):
        for item in builder.build(_entries(source, name, builder, None)[1]):
            if isinstance(item, Record):
                yield item
            elif on_error is None:
                raise item
            else:
                on_error(item)


def as_records(
    sequences: object, *, alphabet: Alphabet | None = None, circular: bool | None = None
) -> list[Record]:
    """Clean records from a paste, a `Record`, a Biopython object, a path, or several of these.

    >>> [record.id for record in as_records(["ACGT", "GGCA"])]
    ['sequence_1', 'sequence_2']
    """
    items = _items(sequences)
    if not items:
        raise InputError("There is no sequence. Give at least one.")
    builder = Builder(alphabet)
    pairs = [(item, part) for item in items for part in _parts_of(item, builder)]
    parts = [part for _, part in pairs]
    built = iter(_collect(builder.build(part for part in parts if not isinstance(part, Record))))
    records = []
    for number, (item, part) in enumerate(pairs, 1):
        record = part if isinstance(part, Record) else next(built)
        if isinstance(item, Record) and item.cut_from:
            record = replace(record, cut_from=item.cut_from)
        if len(parts) > 1 and isinstance(part, Entry) and not part.id:
            record = replace(record, id=f"sequence_{number}")
        records.append(record if circular is None else replace(record, circular=circular))
    return records


def records_in(sequences: object) -> list[Record]:
    """Like `as_records`, but records are taken as they are, so a long one costs nothing."""
    items = _items(sequences)
    return items if all(isinstance(item, Record) for item in items) else as_records(items)


def _items(sequences: object) -> list[Any]:
    single = isinstance(sequences, str | bytes) or hasattr(sequences, "reverse_complement")
    return list(sequences) if isinstance(sequences, Iterable) and not single else [sequences]


def _parts_of(item: object, builder: Builder) -> Iterable[Record | Entry | RecordError]:
    if isinstance(item, Record) and item.alphabet == "text" and builder.alphabet in (None, "text"):
        return [_spaceless(item)]
    if isinstance(item, os.PathLike):
        return read(item, alphabet=builder.alphabet)
    if isinstance(item, str) and builder.alphabet != "text" and _FILE_NAME.fullmatch(item[:300]):
        raise InputError(
            f"{item!r} looks like a file name. Read it first: gms_core.read({item!r})."
        )
    if isinstance(item, str | bytes):
        return _entries(in_memory(item), "", builder, MAX_BYTES)[1]
    return [entry_of(item)]


def _spaceless(text: Record) -> Record:
    """A text record keeps its case and its unit, which were settled when it was made."""
    sequence = "".join(text.sequence.split()) if text.unit == "character" else text.sequence.strip()
    if not sequence:
        raise InputError(f"Record {text.id!r} has no sequence. Give it one, or leave it out.")
    return replace(text, sequence=sequence)


def _read(source: Source, name: str, builder: Builder) -> Records:
    with naming(name):
        kind, entries = _entries(source, name, builder, MAX_BYTES)
        records = _collect(builder.build(entries))
    records.note = write_note(kind, records, builder)
    return records


def _entries(
    source: Source, name: str, builder: Builder, max_bytes: int | None
) -> tuple[str, Entries]:
    def visible(block: str) -> str:
        text = without_invisible(block)
        builder.dropped["invisible character"] += len(block) - len(text)
        return text

    blocks = map(visible, text_blocks(chunks(source, max_bytes), MAX_RECORD_BYTES))
    stem = "_".join(PurePath(name.removesuffix(".gz")).stem.split())
    return find_entries(blocks, stem, builder.alphabet == "text", builder.dropped)


def _collect(items: Iterable[Record | RecordError]) -> Records:
    records, symbols = Records(), 0
    for item in items:
        if isinstance(item, RecordError):
            raise item
        records.append(item)
        symbols += len(item)
        if len(records) > MAX_RECORDS:
            raise InputError(f"There are more records than the limit of {MAX_RECORDS:,}. {_SPLIT}")
        if symbols > MAX_SYMBOLS:
            raise InputError(f"There are more symbols than the limit of {MAX_SYMBOLS:,}. {_SPLIT}")
    return records
