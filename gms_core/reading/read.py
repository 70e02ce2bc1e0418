"""Files, pastes and Python objects as records."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from gms_core.errors import InputError
from gms_core.reading.building import Builder, with_columns
from gms_core.reading.entry import EmptyRecordError, Entries, Entry
from gms_core.reading.entry import RecordError as RecordError
from gms_core.reading.files import file_entries
from gms_core.reading.garbage import collection_paused
from gms_core.reading.limits import MAX_BYTES, MAX_RECORDS, MAX_SYMBOLS
from gms_core.reading.note import write_note
from gms_core.reading.objects import entry_of
from gms_core.reading.source import (
    Member,
    Source,
    in_memory,
    label_of,
    members,
    naming,
    source_name,
)
from gms_core.reading.wording import listed
from gms_core.sequence.record import Alphabet, Record, Unit

_SPLIT = "Split the file, or use `gms batch`, which reads one record at a time."
_FILE_NAME = re.compile(
    r"(?i)\S+\.(?:fa|f[an]a|fas|fast[aq]|fq|gb|gbk|gbff|gp|embl|txt|seq|gz|zip|bz2|xz|zst"
    r"|aln|sto|phy|nex|msf|meg|a3m|pir|gfa|gff3?|pdb|cif|dna|ab1|2bit|[ct]sv|xlsx)"
)


class Records(list[Record]):
    """Records, with a `note` that says in one line what was guessed or dropped.

    `encoding` is the one that their file was decoded from, unless it was ASCII or not text.
    """

    note = ""
    encoding: str | None = None


def read(
    source: Source,
    *,
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
    encoding: str | None = None,
) -> Records:
    """Read every record of a file.

    Parameters
    ----------
    source
        A path or an open file: plain text, FASTA, FASTQ, GenBank, EMBL, an alignment, or another
        of the formats in docs/formats.md, compressed or not. The content tells the format.
    alphabet
        "dna", "rna", "protein" or "text". By default it is guessed for each record.
    unit
        What one symbol of a text is: a "character", a "word" or a "line".
    keep_case
        Whether a text's upper and lower case differ.
    encoding
        Python's name for the file's encoding, such as "gbk". By default it is guessed.

    Raises
    ------
    InputError
        If any of the file cannot be read, or it is past a limit.
    """
    return _read(source, source_name(source), Builder(alphabet, unit, keep_case, encoding))


def parse(
    data: bytes | str,
    *,
    name: str = "",
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
    encoding: str | None = None,
) -> Records:
    r"""Like `read`, for a paste or the content of the file called `name`.

    >>> records = parse(">a\nac--gt\n>b\nacttgt")
    >>> records[0].sequence, records.note
    ('ACGT', 'FASTA: 2 records, 10 bases of DNA (guessed). Dropped 2 alignment gaps.')
    """
    return _read(in_memory(data), name, Builder(alphabet, unit, keep_case, encoding))


def iterate(
    source: Source,
    *,
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
    encoding: str | None = None,
    on_error: Callable[[RecordError], None] | None = None,
) -> Iterator[Record]:
    """Like `read`, one record at a time, for a file of any size.

    A bad record raises `RecordError`. With `on_error`, the error goes there in the record's turn
    and reading goes on. A fault of the whole file raises `InputError` either way. A record that
    its file calls empty goes to `on_error` or is skipped.
    """
    builder, name = Builder(alphabet, unit, keep_case, encoding), source_name(source)
    with naming(name), members(source, None) as found:
        for item in _built(found, name, builder):
            if isinstance(item, Record):
                yield item
            elif on_error is not None:
                on_error(item)
            elif not isinstance(item, EmptyRecordError):
                raise item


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
    loose = (part for part in parts if not isinstance(part, Record))
    built = iter(_collect(builder.build(loose, plain=True), builder))
    records = []
    for number, (item, part) in enumerate(pairs, 1):
        record = part if isinstance(part, Record) else next(built)
        if isinstance(item, Record):
            aligned = item.aligned if record.sequence == item.sequence else ""
            record = replace(record, cut_from=item.cut_from, aligned=aligned)
        if len(parts) > 1 and isinstance(part, Entry) and not part.id:
            record = replace(record, id=f"sequence_{number}")
        records.append(record if circular is None else replace(record, circular=circular))
    if not records:
        raise _no_sequence()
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
        with members(in_memory(item), MAX_BYTES) as found:
            files = file_entries(found, "", builder)
            parts = (part for _, entries in files for part in builder.untangle(entries))
            return [part for part in parts if not isinstance(part, EmptyRecordError)]
    return [entry_of(item)]


def _spaceless(text: Record) -> Record:
    """A text record keeps its case and its unit, which were settled when it was made."""
    sequence = "".join(text.sequence.split()) if text.unit == "character" else text.sequence.strip()
    if not sequence:
        raise InputError(f"Record {text.id!r} has no sequence. Give it one, or leave it out.")
    return replace(text, sequence=sequence)


def _read(source: Source, name: str, builder: Builder) -> Records:
    with naming(name), members(source, MAX_BYTES) as found, collection_paused():
        records = _collect(_built(found, name, builder), builder)
        if not records:
            raise _no_sequence()
    if builder.gapped:
        records[:] = with_columns(records)
    records.encoding = next((d.encoding for _, d in builder.files if d.encoding), None)
    records.note = write_note(listed(dict.fromkeys(k for k, _ in builder.files)), records, builder)
    return records


def _built(found: list[Member], name: str, builder: Builder) -> Iterator[Record | RecordError]:
    def in_member(member: str, entries: Entries) -> Iterator[Record | RecordError]:
        with naming(member):
            for item in builder.build(entries):
                if isinstance(item, RecordError):
                    item.args = (f"{label_of(member)}: {item}",)
                yield item

    return chain.from_iterable(
        in_member(member, entries) if member else builder.build(entries)
        for member, entries in file_entries(found, name, builder)
    )


def _no_sequence() -> InputError:
    return InputError("There is no sequence: every record is empty. Open a file that holds one.")


def _collect(items: Iterable[Record | RecordError], builder: Builder) -> Records:
    records, symbols = Records(), 0
    for item in items:
        if isinstance(item, RecordError):
            if not isinstance(item, EmptyRecordError):
                raise item
            builder.dropped["empty record"] += 1
            continue
        records.append(item)
        symbols += len(item.sequence) if item.unit == "character" else len(item)
        if len(records) > MAX_RECORDS:
            raise InputError(f"There are more records than the limit of {MAX_RECORDS:,}. {_SPLIT}")
        if symbols > MAX_SYMBOLS:
            raise InputError(f"There are more symbols than the limit of {MAX_SYMBOLS:,}. {_SPLIT}")
    return records
