"""FASTA: a line that starts with ">", then the sequence."""

import re
from collections.abc import Sequence

from gms_core.reading.entry import Entries, Entry, Text, split_before

_CIRCULAR = re.compile(r"\[\s*topology\s*=\s*circular\s*\]|\bcircular=(?:true|y)", re.IGNORECASE)


def fasta_entries(text: Text) -> Entries:
    for start, parts in split_before(text.blocks, ">", text.line):
        header, _, parts[0] = parts[0].partition("\n")
        if header[0] != ">":  # indented, or in quotes as a spreadsheet copies its cells
            at = header.find(">")
            header = header[at:].rstrip().removesuffix('"') if '"' in header[:at] else header[at:]
        yield headed_entry(header[1:], parts, start + 1)


def headed_entry(header: str, blocks: Sequence[str], line: int) -> Entry:
    """The first word of `header` is the id, and the rest the description."""
    words = header.split(None, 1) or [""]
    description = words[1].rstrip() if len(words) > 1 else ""
    circular = "=" in header and bool(_CIRCULAR.search(header))
    return Entry(blocks, words[0], description, line, None, circular)
