"""What GenBank, EMBL and UniProt records share: a stated length, numbered letters and "//"."""

import re
from collections.abc import Callable, Iterable
from textwrap import dedent

from gms_core.reading.entry import Dropped, Entries, Entry, RecordError, split_before
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_NUMBERING = str.maketrans("", "", "0123456789 \t")
_STATED_LENGTH = re.compile(r"(\d{1,12})\s+(?:bp|aa)\b", re.IGNORECASE)
_LOST_RECORD = re.compile(r"^[^\S\n]*(?:ORIGIN|SQ\s|>)", re.MULTILINE)


def flat_entries(
    blocks: Iterable[str],
    line: int,
    dropped: Dropped,
    keywords: tuple[str, str],
    describe: Callable[[str, int, Dropped], Entry],
) -> Entries:
    """`keywords` start a record and its sequence. `describe` reads the lines between the two."""
    for start, parts in split_before(blocks, keywords[0], line):
        text = "".join(parts).replace("\xa0", " ")
        record, end, after = (dedent(text) if text[0].isspace() else text).partition("\n//")
        head, marker, letters = record.partition(f"\n{keywords[1]}")
        body = letters.partition("\n")[2].translate(_NUMBERING)
        length = len(body) - body.count("\n")
        entry = describe(head, length, dropped)
        stated = _STATED_LENGTH.search(head.partition("\n")[0])
        where = f"Record {quoted(entry.id)} at line {start:,}"
        if not length and (end or not marker):
            yield RecordError(
                f"{where} has no sequence: it only lists its parts, or was cut short. Download "
                "it with its sequence, as 'GenBank (full)' or FASTA.",
                entry.id,
            )
        elif stated and int(stated[1]) != length:
            yield RecordError(
                f"{where} states a length of {int(stated[1]):,} but holds {length:,} letters, so "
                "it is truncated or was edited. Download it again, or correct its first line.",
                entry.id,
            )
        else:
            alphabet = entry.alphabet or (_nucleic_acid(body) if stated else None)
            yield entry._replace(
                blocks=[body], alphabet=alphabet, line=start + head.count("\n") + 2
            )
        if not after.strip():
            continue
        if lost := _LOST_RECORD.search(after):
            number = start + record.count("\n") + 1 + after.count("\n", 0, lost.end())
            yield RecordError(
                f"Line {number:,} belongs to a record whose first line is missing or in another "
                "format. Restore that line, or move the record to a file of its own."
            )
        else:
            dropped["line| between records"] += sum(map(bool, map(str.strip, after.split("\n"))))


def _nucleic_acid(letters: str) -> Alphabet:
    """These formats write mRNA with T, so the letters decide and not the molecule's type."""
    return "rna" if "u" in letters or "U" in letters else "dna"


def is_circular(first_line: str) -> bool:
    return "circular" in first_line.lower().replace(";", " ").split()[2:]
