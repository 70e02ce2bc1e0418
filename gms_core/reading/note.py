"""The one line that tells users how their input was read."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from gms_core.reading.building import Builder
from gms_core.reading.wording import counted, listed, quoted
from gms_core.sequence.record import Record

_NAMES = {"dna": "DNA", "rna": "RNA", "protein": "protein", "text": "text"}
SYMBOL_NOUNS = {"dna": "base", "rna": "base", "protein": "residue"}
_NAMED_FILES = 3
# As RefSeq, GenBank, Ensembl and UniProt write them.
_ACCESSION = re.compile(r"(?:[A-Z]{1,7}_?\d{5,11}|[A-Z]\d(?:[A-Z\d]{3}\d){1,2})(?:[.-]\d{1,2})?")


def write_note(kind: str, records: Sequence[Record], builder: Builder) -> str:
    """For example "FASTA: 2 records, 14 bases of DNA (guessed). Dropped 4 alignment gaps."."""
    sizes: defaultdict[str, int] = defaultdict(int)
    for record in records:
        sizes[record.alphabet] += len(record)
    amounts = listed(
        f"{counted(size, SYMBOL_NOUNS.get(alphabet, builder.unit))} of {_NAMES[alphabet]}"
        for alphabet, size in sizes.items()
    )
    several = f"{len(records):,} records, " * (len(records) > 1)
    sentences = [f"{kind}: {several}{amounts}{' (guessed)' * builder.guessed}."]
    if dropped := +builder.dropped:
        sentences.append(f"Dropped {listed(counted(n, noun) for noun, n in dropped.items())}.")
    if changed := +builder.changed:
        sentences.append(f"Read {listed(counted(n, noun) for noun, n in changed.items())}.")
    if encodings := dict.fromkeys(d.encoding for _, d in builder.files if d.encoding):
        sentences.append(f"Decoded as {listed(encodings)}{' (guessed)' * (not builder.encoding)}.")
    if skipped := builder.skipped:
        names = [quoted(PurePosixPath(name).name) for name in skipped[:_NAMED_FILES]]
        more = [f"{len(skipped) - len(names):,} more"] * (len(skipped) > len(names))
        sentences.append(f"Skipped {listed(names + more)} in the zip file.")
    if "text" in sizes and not builder.keep_case:
        sentences.append("Case is ignored.")
    if repeats := len(records) - len({record.id for record in records}):
        sentences.append(f"Kept {counted(repeats, 'record')} with a repeated id.")
    if kind == "Plain text" and builder.guessed and _ACCESSION.fullmatch(records[0].sequence):
        sentences.append("This looks like an accession. GMS fetches nothing: give the sequence.")
    return " ".join(sentences)
