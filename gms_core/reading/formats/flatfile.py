"""What GenBank, EMBL and UniProt records share: a stated length, numbered letters and "//"."""

import re
from collections.abc import Callable
from textwrap import dedent

from gms_core.reading.entry import Dropped, Entries, Entry, RecordError, Text, split_before
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_NUMBERING = str.maketrans("", "", "0123456789 \t")
_STATED_LENGTH = re.compile(r"(\d{1,12})\s+(?:bp|aa)\b", re.IGNORECASE)
_LOST_RECORD = re.compile(r"^[^\S\n]*(?:ORIGIN|SQ\s|>)", re.MULTILINE)


def flat_entries(
    source: Text,
    keywords: tuple[str, str],
    describe: Callable[[str, int, Dropped], Entry],
) -> Entries:
    """`keywords` start a record and its sequence. `describe` reads the lines between the two."""
    dropped = source.dropped
    glued = f"//{keywords[0]} "  # where files were joined without a line end
    blocks = (block.replace(glued, f"//\n{keywords[0]} ") for block in source.blocks)
    for start, parts in split_before(blocks, keywords[0], source.line):
        text = "".join(parts).replace("\xa0", " ")
        text = dedent(text) if text[0].isspace() else text
        if f"\n{keywords[1]}" not in text:
            text = re.sub(rf"\n[ \t]+(?={keywords[1]}\b.*\n\s*\d*\s*[A-Za-z ]+\d*\n)", "\n", text)
        if "\n//" not in text:
            text = re.sub(r"\n[ \t]+(?=//\s)", "\n", text)
        record, end, after = text.partition("\n//")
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
        elif stated and not _states(stated, length):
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


def _states(stated: re.Match[str], length: int) -> bool:
    """A long name runs into the length on a LOCUS line, and may itself end in digits."""
    has_name = len(stated.string[: stated.start() + 1].split()) > 2
    return int(stated[1]) == length or (not has_name and stated[1].endswith(str(length)))


def _nucleic_acid(letters: str) -> Alphabet:
    """These formats write mRNA with T, so the letters decide and not the molecule's type."""
    return "rna" if "u" in letters or "U" in letters else "dna"


def is_circular(first_line: str) -> bool:
    return "circular" in first_line.lower().replace(";", " ").split()[2:]
