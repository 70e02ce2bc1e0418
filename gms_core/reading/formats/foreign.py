"""Files that hold no sequences to read, or none that can be read here: each refused by name."""

import re

from gms_core.reading.entry import ForeignError, NumbersError

_SAVE_AS_TEXT = "Save or export it as plain text, such as FASTA or CSV."
_UNPACK = "Unpack it first."
_OPEN_ALONE = (
    "Open it on its own: on the page, with `gms model FILE.gms`, or with `gms.load(path)`. "
    "`gms.to_fasta(gms.load(path).subject)` gives its sequences."
)
_AS_TRACK = "Open the sequence, and add this file as a track."
_OPEN_SOURCE = "Open the sequences that it was made from."
_AS_FASTA = "Convert it to FASTA."
_AS_TABLE = "Map it as a table, with `gms embed` or on the page."

_BINARY = (
    (rb"\s*%PDF-", "a PDF", "Copy the sequence out of it and paste that."),
    (rb"(?s)PK\x03\x04.{26}model\.json", "a saved GMS model (.gms)", _OPEN_ALONE),
    (rb"PK\x03\x04", "a Word, Excel, OpenDocument or zip file", _SAVE_AS_TEXT),
    (rb"\xd0\xcf\x11\xe0", "a Word or old Excel (.xls) file", _SAVE_AS_TEXT),
    (rb"\{\\rtf", "a Rich Text (RTF) document", _SAVE_AS_TEXT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", "Open a text file instead."),
    (rb"\t\0\0\0\x0eSnapGene|ABIF\0|C'A\x1a|\x1aA'C", "a file of sequences", "Open it as such."),
    (rb"\.scf\0|\.sff\0|\xaeZTR", "a trace in SCF, SFF or ZTR", _AS_FASTA),
    (rb"BAM\x01|CRAM[\x01-\x04]", "a BAM or CRAM file", "Convert it with `samtools fasta`."),
    (
        rb"&\xfc\x8f\x88|\xeb\xf2\x89\x87",
        "a bigWig or bigBed file",
        "Convert it to bedGraph or BED.",
    ),
    (rb"\x93NUMPY", "a NumPy array", _AS_TABLE),
    (rb"\x89HDF|PAR1\x15", "an HDF5 or Parquet file", _SAVE_AS_TEXT),
    (rb"7z\xbc\xaf|Rar!\x1a", "a 7z or RAR archive", _UNPACK),
    (rb"\x1f\x8b|\xfd7zXZ|\x28\xb5\x2f\xfd|BZh\d1AY&", "a file that was packed twice", _UNPACK),
    (rb"(?s).{257}ustar[ \0]", "a tar archive", _UNPACK),
)
# Patterns for the start of a text, and for the start of any of its first lines.
_OPENINGS = (
    (
        r"(?i)<!doctype html|<html",
        "a web page",
        "Download the sequence itself, as FASTA or GenBank.",
    ),
    (r"<\?xml|<!DOCTYPE|<([A-Za-z][\w:.-]*)(?:\s[^<>]*)?>\s*<", "an XML file", _AS_FASTA),
    (r'(?:\[\s*)*\{\s*"[^"\n]*"\s*:|\[\s*\[\s*[-\d"]', "a JSON file", _AS_FASTA),
    (r"\(+[^\s(),]+,(?:[^\s;]|(?<=[,()])\s+|\n)*\)[^\s;]*(?:;|\Z)", "a Newick tree", _OPEN_SOURCE),
    (r"HMMER\d|INFERNAL1|HHsearch \d|MEME version", "a profile or motif", _OPEN_SOURCE),
    (r"Query +\S.*\nMatch_columns ", "a list of HH-suite's hits", _OPEN_SOURCE),
    (r"[A-Z][\w-]+ ::= (?:\w+ )?\{", "an ASN.1 file", _AS_FASTA),
    (r"#FormatVersion Mauve", "a genome alignment (XMFA)", _AS_FASTA),
    (r".*\n *\d+\n[ \d]{4}\d[A-Z].{9}[ \d]{4}\d +-?\d+\.", "a GROMACS file", "Convert it to PDB."),
    (r"AS \d+ \d+\s+CO ", "an ACE assembly", _AS_FASTA),
)
_LINES = (
    (
        r"##fileformat=VCF|#CHROM\tPOS\t",
        "a list of variants (VCF)",
        "Open the genome's FASTA file.",
    ),
    (
        r"@(?:HD|SQ|RG|PG)\t|\S+\t\d+\t\S+\t\d+\t\d+\t(?:\*|(?:\d+[MIDNSHP=X])+)\t\S+\t\d+\t",
        "a SAM file",
        "Convert it with `samtools fasta`.",
    ),
    (r"##maf\b|a(?: .*)?\ns +\S+ +\d+ +\d+ +[+-] ", "a genome alignment (MAF)", _AS_FASTA),
    (r"\d+ \S+ \d+ \d+ \S+ \d+ \d+ [+-] -?\d+\n", "a genome alignment (AXT)", _AS_FASTA),
    (r"chain \d+ \S+ \d+ [+-] |psLayout version", "a chain or PSL file", _OPEN_SOURCE),
    (r"\S+(?:\t\d+){3}\t[+-]\t\S+(?:\t\d+){6}", "a list of matches (PAF)", _OPEN_SOURCE),
    (r"\S+\t\S+\t[\d.]+(?:\t\d+){7}\t\S+\t *[\d.]+$", "a table of BLAST hits", _OPEN_SOURCE),
    (r"\S+\t\d+\t\S+\t[ACGTN]+\t\S+\t[\d.]+\t\S+\t", "a list of variants (VCF)", _OPEN_SOURCE),
    (r'(?:[^\t\n]+\t){3}\d+\t\d+\t\S+\t[-+.]\t[.012]\t\w+ "', "annotation (GTF)", _AS_TRACK),
    (r"(?:fixed|variable)Step\s+chrom=", "a WIG track", "Convert it to bedGraph, as a track."),
    (r"track \w+=|browser position ", "a BED or bedGraph track", _AS_TRACK),
    (r".* V[23]000$|@<TRIPOS>", "a small molecule (MOL, SDF or MOL2)", "Open a sequence."),
)
_INTERVALS = r"(?:[A-Za-z_][^\t\n]*\t\d+\t\d+(?:\t.*)?\n)+\Z"
_NUMBER = r'\s*"?[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?"?\s*'
_FEWEST_ROWS = 3


def refuse_binary(start: bytes) -> None:
    if start[:1] == b">" and b"ustar" not in start[257:262]:  # FASTA need not wait for these
        return
    for signature, kind, remedy in _BINARY:
        if re.match(signature, start):
            raise ForeignError(f"This is {kind}, not a text file. {remedy}")


def refuse_structured(head: str) -> None:
    """Refuse the text that starts with `head`, if it is in a known format."""
    opening = head.lstrip()
    for pattern, kind, remedy in _OPENINGS:
        if re.match(pattern, opening):
            raise structured(kind, remedy)
    for pattern, kind, remedy in _LINES:
        if re.search(f"(?m)^(?:{pattern})", opening):
            raise structured(kind, remedy)


def refuse_table(lines: list[str]) -> None:
    """Refuse `lines` if nearly all have as many cells, parted by tabs or partly numbers."""
    if lines and re.match(_INTERVALS, "\n".join([*lines, ""])):
        raise structured("a BED or bedGraph track", _AS_TRACK)
    for separator in "\t", ",", ";", "|", None:
        rows = [line.split(separator) for line in lines]
        width = len(rows[-1]) if rows else 0
        full = [row for row in rows if len(row) == width]
        if width < 2 or len(full) < max(_FEWEST_ROWS, 0.7 * len(rows)):
            continue
        numeric = [
            column
            for column in zip(*full[1:], strict=True)
            if 2 * sum(bool(re.fullmatch(_NUMBER, cell)) for cell in column) > len(column)
        ]
        # Digits in spaced blocks, such as those of pi, are a sequence.
        measured = len(numeric) < width or all("." in "".join(row) for row in full[1:])
        if separator == "\t" or (numeric if separator else len(numeric) > 1 and measured):
            refusal = structured("a table with no column of sequences", _AS_TABLE)
            raise NumbersError(*refusal.args) if len(numeric) > 1 else refusal


def annotation_alone() -> ForeignError:
    return structured("annotation (GFF or GTF) with no sequence", _AS_TRACK)


def structured(kind: str, remedy: str) -> ForeignError:
    return ForeignError(f"This is {kind}. {remedy} To fold its characters, read it as text.")
