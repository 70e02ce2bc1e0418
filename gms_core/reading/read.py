"""Files, pastes and Python objects as records."""

import gzip
import os
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from gms_core.errors import InputError
from gms_core.sequence.record import Alphabet, Record, Unit


class Records(list[Record]):
    """Records, with the one line that says what was guessed or dropped."""

    note = ""


def read(source: str | os.PathLike[str] | IO[Any], **options: Any) -> Records:
    is_path = isinstance(source, str | os.PathLike)
    return parse(Path(source).read_bytes() if is_path else source.read(), **options)


def parse(
    data: bytes | str,
    *,
    name: str = "",
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
) -> Records:
    if isinstance(data, bytes):
        data = (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode()
    records = Records()
    for entry in data[1:].split("\n>") if data[:1] == ">" else [f"{name}\n{data}"]:
        header, _, body = entry.partition("\n")
        letters = "".join(body.split()).upper()
        if not letters:
            raise InputError("There is no sequence. Paste one, or open a file that holds one.")
        guess: Alphabet = "text" if " " in body else "protein" if letters.strip("ACGTN") else "dna"
        identifier, _, description = header.partition(" ")
        records.append(Record(letters, alphabet or guess, identifier or "sequence", description))
    return records


def as_records(
    sequences: Any, *, alphabet: Alphabet | None = None, circular: bool | None = None
) -> list[Record]:
    items = sequences if isinstance(sequences, list | tuple) else [sequences]
    records = [
        record
        for item in items
        for record in ([item] if isinstance(item, Record) else parse(item, alphabet=alphabet))
    ]
    return records if circular is None else [replace(r, circular=circular) for r in records]
