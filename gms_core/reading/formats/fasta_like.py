"""A3M, PIR and GCG: one sequence after another, as in FASTA, with rules of their own."""

import re
import string

from gms_core.reading.entry import Entries, Entry, RecordError, Text, split_before
from gms_core.reading.formats.fasta import fasta_entries
from gms_core.reading.wording import quoted

# HH-suite's rows of secondary structure, solvent access and confidence.
_ANNOTATIONS = ("ss_dssp", "ss_pred", "ss_conf", "sa_dssp", "sa_pred", "sa_conf", "aa_pred")


def a3m_entries(text: Text) -> Entries:
    """Upper-case letters and "-" fill the columns. Lower-case letters stand between them."""
    for entry in fasta_entries(text):
        if isinstance(entry, RecordError):
            yield entry
        elif entry.id in _ANNOTATIONS:
            text.dropped["row| of annotation"] += 1
        else:
            row = "".join(re.sub(r"(?m)^#.*|\.", "", "".join(entry.blocks)).split())
            yield entry._replace(blocks=[row.upper()], aligned=True, row=row)


def pir_entries(text: Text) -> Entries:
    """A type and an id, a line of description, and letters up to a "*"."""
    for start, parts in split_before(text.blocks, ">", text.line):
        header, description, body = [*"".join(parts).split("\n", 2), "", ""][:3]
        kind, _, name = header.strip().partition(";")
        name = "_".join(name.split())
        letters, end, _ = re.sub(r"(?m)^[A-Z];.*", "", body).rpartition("*")
        if not end:
            yield RecordError(
                f"Record {quoted(name)} at line {start:,} does not end with '*', so the PIR file "
                "is truncated. Download it again.",
                name,
            )
            continue
        yield Entry(
            [letters.replace("/", "-")],  # Modeller's break between chains fills a column
            name,
            description.strip(),
            start + 2,
            # Many programs write P1 whatever the letters are.
            None if kind[1:] not in ("P1", "F1") or _is_dna(letters) else "protein",
            circular=kind[1:] in ("DC", "RC"),
        )


def _is_dna(letters: str) -> bool:
    return not letters.upper().strip(f"ACGTUN-{string.whitespace}")


def gcg_entries(text: Text) -> Entries:
    """A heading that ends in "..", then numbered letters."""
    heading, _, body = "".join(text.whole()).partition("\n")
    name, _, rest = (part.strip() for part in heading.partition("Length:"))
    length = re.split(r"\D", rest)[0][:12] or "0"
    letters = re.sub(r"[\d \t]", "", body)
    if len(letters) - letters.count("\n") == int(length):
        yield Entry([letters], "_".join(name.split()) or text.name, line=text.line + 1)
    else:
        yield RecordError(
            f"The GCG file states a length of {int(length):,} but holds another, so it is "
            "truncated or was edited. Download it again.",
            name,
        )
