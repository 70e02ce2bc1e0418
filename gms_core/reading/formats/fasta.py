"""FASTA: a line that starts with ">", then the sequence."""

import re
from collections.abc import Iterable

from gms_core.reading.entry import Dropped, Entries, Entry, split_before

_CIRCULAR = re.compile(r"\[\s*topology\s*=\s*circular\s*\]|\bcircular=(?:true|y)", re.IGNORECASE)


def fasta_entries(blocks: Iterable[str], line: int, dropped: Dropped) -> Entries:
    for start, text in split_before(blocks, ">", line):
        header, _, body = text.partition("\n")
        yield headed_entry(header.lstrip()[1:], body, start + 1)


def headed_entry(header: str, body: str, line: int) -> Entry:
    """The first word of `header` is the id, and the rest the description."""
    name, description, *_ = *header.strip().split(None, 1), "", ""
    return Entry(body, name, description, line, None, bool(_CIRCULAR.search(header)))
