"""Tells the format from the start of a file, and hands the file to its reader.

A reader is named as "module.function", and is loaded only for a file that needs it.
"""

import re
from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from typing import Any

from gms_core.errors import InputError
from gms_core.reading.entry import Dropped, Entries, Entry, ForeignError, Text
from gms_core.reading.formats.foreign import refuse_structured, refuse_table
from gms_core.reading.guess import SAMPLE, is_in_blocks, is_sequence_line, resembles_sequence
from gms_core.reading.letters import extract_letters, likeliest_alphabet
from gms_core.reading.wording import quoted

PLAIN = "Plain text"
UNIPROT_ID = r"ID\s+\S+\s+(?:Reviewed|Unreviewed|STANDARD|PRELIMINARY);.*\bAA\b"
# Each binary format's name, its first bytes, and its reader.
BINARY_FORMATS = {
    "SnapGene": ((b"\t\0\0\0\x0eSnapGene",), "snapgene.snapgene_entries"),
    "Sanger trace": ((b"ABIF\0",), "abif.abif_entries"),
    "2bit": ((b"C'A\x1a", b"\x1aA'C"), "twobit.twobit_entries"),
}
# Each text format's name, the line that starts it, and its reader.
_RECORD_FORMATS = {
    "FASTA": ('"?>', "fasta.fasta_entries"),
    "FASTQ": (
        r"@.*\n\s*(?i:(?:[A-DGHKMNR-Y.-]+\s*\n\s*)++\+|[ACGTUN]{8}|(?<=\n\n)\+.*\n\n)",
        "fastq.fastq_entries",
    ),
    "GenBank": (
        r"LOCUS[^\S\n].*(?:\d\s+(?i:bp|aa)\b|\n\s*(?:DEFINITION|FEATURES|ORIGIN))",
        "genbank.genbank_entries",
    ),
    "UniProt": (UNIPROT_ID, "embl.embl_entries"),
    "EMBL": (r"ID\s.*(?:;\s*\d+\s+(?:BP|AA)\b|\n\s*(?:XX|AC\s))", "embl.embl_entries"),
}
# Whoever asks for text gets the characters of these, and not their sequences.
_OTHER_FORMATS = {
    "Clustal": (
        r"(?:CLUSTAL|MUSCLE|PROBCONS|MSAPROBS|Kalign|Biopython|T-COFFEE)(?:\b|_).*\n\s*"
        r"\S+[ \t]+[A-Za-z*.?~-]+(?:[ \t]+\d+)?[ \t]*\n",
        "alignments.clustal_entries",
    ),
    "Stockholm": (r"# STOCKHOLM \d", "alignments.stockholm_entries"),
    "NEXUS": (r"(?i:#NEXUS)\b", "nexus.nexus_entries"),
    "MEGA": (r"(?i:#MEGA(?:\s+v?[\d.]+)?\s*\n\s*(?:[!#\[\"]|title))", "alignments.mega_entries"),
    "MSF": (r".{0,200}?\bMSF: *\d+.*\.\.[ \t]*\n", "alignments.msf_entries"),
    "GCG": (r"\S*[ \t]*Length: *\d+.*Check: *\d+ +\.\.[ \t]*\n", "fasta_like.gcg_entries"),
    "GFA": (
        r"H\tVN:Z:|S[\t ]\S+[\t ](?:\d+\t)?(?:\*|[ACGTNacgtn]+) *(?:\t|\n[SLPW][\t ]|\n?\Z)",
        "gfa.gfa_entries",
    ),
    "GFF3": (
        r"##gff-version|(?:[^\t\n]++\t){3}\d+\t\d+\t\S+\t[-+.?]\t[.012]\t(?!\w+ \")",
        "gff.gff_entries",
    ),
    "PDB": (
        r"HEADER {4}.{40}\d\d-[A-Z]{3}-\d\d|SEQRES +\d+ |REMARK [ \d]{3} .*\nREMARK |CRYST1 +\d"
        r"|(?:ATOM  |HETATM)[ \d]{4}\d .{18}(?:[ \d-]{4}\.\d{3}){3}",
        "structures.pdb_entries",
    ),
    "mmCIF": (r"data_\S*\s+(?:#.*\s+)*+(?:loop_|_\w)", "structures.mmcif_entries"),
}
# Two counts, then a name and letters. Numbers ten apart above bare letters are a ruler.
_PHYLIP = (
    r"(?P<title>(?:\s*+[^\d\s].{0,200}\n){0,3})"
    r"\s*+(?!(?:\d*0[ \t]+\d*0)\s*\n\s*[A-Za-z]{10} [A-Za-z]{1,10}\s*\n)"
    r"[1-9]\d*[ \t]+[1-9]\d*(?:[ \t]+[A-Z]{1,2})*[ \t]*\n\s*(?=.*[A-Za-z])"
    r"(?:\S.{0,99}?\s|.{10})\s*(?:(?i:[ACGTUN?.-]{3} ?)+|[A-Z*?.-]{3}|[a-z*?.-]{10}|[01?-]{4})"
    r"(?:[A-Z*?. -]*|[a-z*?. -]*|[A-Za-z*?.-]*|[\d? -]*)(?:\n|\Z)"
)
_HEAD_SIZE = 100_000  # characters that are searched for the start of a known format
_MAX_TITLE_LINES = 3  # more prose than this is dropped only for an unmistakable sequence
_LINES_JUDGED = 200


def reader(name: str) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f"{__package__}.{module}"), function)


def peek(blocks: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The start of a text, and all its blocks."""
    head, opening = "", []
    while len(head) < _HEAD_SIZE and (block := next(blocks, None)) is not None:
        head += block[: 2 * _HEAD_SIZE]  # an unwrapped genome is one block, too large to copy
        opening.append(block)
    return head, chain(opening, blocks)


def find_entries(head: str, text: Text, as_text: bool) -> tuple[str, Entries]:
    """The format of the `text` that starts with `head`, and its entries.

    Text in no format is one entry.
    """
    if head.rstrip().isalpha():  # every format has marks or spaces, and the search is slow
        return PLAIN, _plain(text)
    if not as_text and "Query" in head:
        from gms_core.reading.formats.blast import ROW, blast_entries

        if re.search(rf"(?m)^[^\S\n]*(?=\S+\s+\d){ROW}", head):
            return "BLAST alignment", blast_entries(text)
    formats = _RECORD_FORMATS if as_text else _RECORD_FORMATS | _OTHER_FORMATS
    kind, start = _find_start(head, formats)
    title, rest = head[:start], head[start:]
    if not as_text and (title or not kind):
        refuse_structured((title if kind else head)[:SAMPLE])
        if sizes := re.match(_PHYLIP, head[:SAMPLE]):
            return "PHYLIP", reader("phylip.phylip_entries")(_below(sizes["title"], text))
    if kind and (kind != "FASTA" or _is_header(title, rest, as_text)):
        name = formats[kind][1]
        if kind == "FASTA" and not as_text:
            if found := _as_list(head, text, columns_only=True):
                return found
            kind, name = _fasta_dialect(title, rest)
        if kind == "PDB":  # its reader knows which lines to skip
            return kind, reader(name)(text)
        return kind, reader(name)(_below(title, text))
    if not as_text and (found := _as_list(head, text)):
        return found
    return PLAIN, _plain(text)


def _below(title: str, text: Text) -> Text:
    _drop_title(title, text.dropped)
    return text._replace(blocks=_skip(iter(text.blocks), len(title)), line=title.count("\n") + 1)


def _plain(text: Text) -> Entries:
    yield Entry(text.whole(), text.name, headed=False)


def opening_format(head: str) -> str:
    """The format of sequences that the first line begins, comments apart, if any."""
    kind, start = _find_start(head, _RECORD_FORMATS | _OTHER_FORMATS)
    if kind in _OTHER_FORMATS or (kind and not re.search(r"(?m)^\s*[^\s#;]", head[:start])):
        return kind
    return "PHYLIP" if re.match(_PHYLIP, head[:SAMPLE]) else ""


def _find_start(head: str, formats: dict[str, tuple[str, str]]) -> tuple[str, int]:
    if head.startswith(">"):  # the usual case need not wait for the patterns to compile
        return "FASTA", 0
    starts = "|".join(f"(?P<{name}>{start})" for name, (start, _) in formats.items())
    found = re.search(rf"(?m)^[^\S\n]*+(?:{starts})", head[: 2 * _HEAD_SIZE])
    return (str(found.lastgroup), found.start()) if found else ("", 0)


def _fasta_dialect(title: str, rest: str) -> tuple[str, str]:
    """PIR and A3M start their records as FASTA does."""
    if rest.lstrip()[3:4] == ";":
        pir = re.match(r"\s*>(?:[PFDN]1|[DR][LC]|N3|XX);.*\n(.*)\n[^>*]*(?:\*|\Z)", rest)
        if pir and not is_sequence_line(pir[1]) and (pir[0][-1] == "*" or len(rest) > SAMPLE):
            return "PIR", "fasta_like.pir_entries"
    if "#A3M#" in title or rest.startswith((">ss_", ">sa_")) or _has_insertions(rest):
        return "A3M", "fasta_like.a3m_entries"
    return "FASTA", _RECORD_FORMATS["FASTA"][1]


def _has_insertions(head: str) -> bool:
    """Whether rows differ in length, but not once their lower-case letters are left out."""
    records = head.split("\n>", _LINES_JUDGED)
    whole = records if len(head) < _HEAD_SIZE and len(records) <= _LINES_JUDGED else records[:-1]
    rows = [record.partition("\n")[2].encode().translate(None, b" \n") for record in whole]
    if len(set(map(len, rows))) < 2 or not rows[0].isupper():
        return False
    lower = bytes(range(ord("a"), ord("z") + 1))
    columns = (len(row.translate(None, lower)) for row in rows)
    # Primers with tails in lower case look alike, but have no gaps.
    unlike_primers = any(row.upper().translate(None, b"ACGTUN") for row in rows)
    return all(width == len(rows[0]) for width in columns) and unlike_primers


def _as_list(head: str, text: Text, columns_only: bool = False) -> tuple[str, Entries] | None:
    """The entries of a table or list of sequences. Any other table is refused."""
    if columns_only and not re.match(r'\s*"?>.*[\t,;]"?[A-Za-z]{20,}"?\n\s*(?:"?>|\Z)', head):
        return None
    lines = head.split("\n")[:-1] or [head]
    lines = [line.rstrip() for line in lines if line.strip()[:1] not in "#"][:_LINES_JUDGED]
    if all(map(str.isalpha, lines)) and is_sequence_line("".join(lines[:1])[:SAMPLE]):
        return None  # the usual paste need not wait for the rest
    worded = [line for line in lines if len(re.findall(r"[^\s\d,]+", line[:SAMPLE])) > 1]
    # A header alone, such as `name mass age`, may look like blocks too.
    if worded and 3 * len(worded) > len(lines) and all(map(is_in_blocks, worded)):
        return None
    from gms_core.reading.formats import columns, lists

    if found := columns.find_separator(head):
        return "Table", columns.text_entries(*found, text)
    if re.match(r'(?i)\s*(?:"?\w+"?[\t,;])+"?sequence"?\s*\n', head):
        raise ForeignError(
            "There is no sequence in this table. Fill that column, and check quotes."
        )
    if lists.is_oligo_list(lines):
        return "List of oligos", lists.oligo_entries(text)
    if lists.is_named_list(lines):
        return "List of sequences", lists.named_entries(text)
    if not resembles_sequence(head, headed=False):
        refuse_table([line.strip() for line in lines])
    return None


def _is_header(title: str, rest: str, as_text: bool) -> bool:
    """Whether the ">" that starts `rest` marks a header, and not a quotation within prose."""
    prose = [line for line in title.split("\n") if line.strip()[:1] not in "#;!`"]
    if not prose and not (as_text and re.match(r"\s*> .*\s*(?:>|\Z)", rest)):
        return True
    below = re.search(r"(?m)(?:^[^\S\n]*+[^\s>].*\n\s*?)+", f"{rest[:SAMPLE]}\n")
    if not below:
        return False
    if as_text or len(prose) > _MAX_TITLE_LINES:
        return resembles_sequence(below[0], headed=False)
    return likeliest_alphabet(extract_letters([below[0]]), Entry((), "")).alphabet != "text"


def _drop_title(title: str, dropped: Dropped) -> None:
    for number, line in enumerate(title.split("\n"), 1):
        if is_sequence_line(line):
            raise InputError(
                f"Line {number:,} ({quoted(line.strip())}) is a sequence, but comes before the "
                "first header. Put a line that starts with '>' above it."
            )
        dropped["line| before the first record"] += bool(line.strip())


def _skip(blocks: Iterator[str], characters: int) -> Iterator[str]:
    for block in blocks:
        if characters < len(block):
            yield block[characters:]
        characters = max(0, characters - len(block))
