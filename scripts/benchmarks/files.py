"""Generated files of every kind that the readers take."""

import io
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from Bio.Seq import Seq
from Bio.SeqFeature import SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord

from benchmarks.generated import random_sequence
from gms_core.arrays import Floats
from gms_core.sequence.record import Record
from gms_core.sequence.regions import to_fasta


def fasta(letters: str, length: int | None = None) -> str:
    """Wrapped FASTA: one record, or records of `length`."""
    parts = enumerate(_pieces(letters, length or len(letters)))
    return to_fasta(Record(part, "text", f"r{number}") for number, part in parts)


def fastq(letters: str, length: int) -> str:
    reads = enumerate(_pieces(letters, length))
    return "".join(f"@r{number}\n{read}\n+\n{'I' * len(read)}\n" for number, read in reads)


def annotated(letters: str, kind: str, molecule: str = "DNA") -> str:
    """A "genbank" or "embl" record as Biopython writes it, with a feature every 1,000 letters."""
    features = [
        SeqFeature(SimpleLocation(start, start + 900), "CDS", qualifiers={"gene": [f"g{start}"]})
        for start in range(0, len(letters) - 900, 1000)
    ]
    notes: dict[str, str | int] = {"molecule_type": molecule}
    return SeqRecord(Seq(letters), "X1", "X1", features=features, annotations=notes).format(kind)


def uniprot(letters: str, length: int) -> str:
    """Proteins of `length`, each with one feature."""
    return "".join(
        f"ID   P{number}_HUMAN   Reviewed;   {len(protein)} AA.\nAC   P{number};\n"
        f"DE   RecName: Full=Protein {number};\nFT   CHAIN           1..{len(protein)}\n"
        f"SQ   SEQUENCE   {len(protein)} AA;  1 MW;  0 CRC64;\n"
        + "".join(f"     {' '.join(_pieces(line, 10))}\n" for line in _pieces(protein, 60))
        + "//\n"
        for number, protein in enumerate(_pieces(letters, length))
    )


def numbered(letters: str) -> str:
    """As copied from below a GenBank record's ORIGIN."""
    lines = enumerate(_pieces(letters.lower(), 60))
    return "".join(f"{60 * row + 1:9} {' '.join(_pieces(line, 10))}\n" for row, line in lines)


def blast(letters: str) -> str:
    """An alignment of the first half of `letters` with the second."""
    half = len(letters) // 2
    return "".join(
        f"{side}  {start + 1}  {letters[shift + start : shift + start + 50]}  {start + 50}\n"
        for start in range(0, half, 50)
        for side, shift in (("Query", 0), ("Sbjct", half))
    )


def book(length: int) -> str:
    """`length` letters and marks, not all of them ASCII, in words of five and lines of sixty."""
    lines = _pieces(random_sequence("text", length), 60)
    return "".join(f"{' '.join(_pieces(line, 5))}\n" for line in lines)


def points(rows: int) -> Floats:
    """Ten measurements a row, to six places."""
    return np.random.default_rng(0).normal(size=(rows, 10)).round(6)


def csv(values: Floats) -> str:
    """A header, and each row with a label."""
    header = [*(f"x{column}" for column in range(values.shape[1])), "kind"]
    rows = ([*map(str, row), "ab"[number % 2]] for number, row in enumerate(values.tolist()))
    return "".join(f"{','.join(cells)}\n" for cells in (header, *rows))


def npy(values: Floats) -> bytes:
    file = io.BytesIO()
    np.save(file, values)
    return file.getvalue()


TRACK_LINES: dict[str, Callable[[int, int], str]] = {
    "bedGraph": lambda start, end: f"{start}\t{end}\t{start % 7}.5",
    "table of positions": lambda start, _: f"{start + 1}\t{start % 7}.5",
    "BED": lambda start, end: f"{start}\t{end}\tg{start}\t0\t+",
    "GFF3": lambda start, end: f".\tCDS\t{start + 1}\t{end}\t.\t+\t0\tID=c{start};Name=g{start}",
    "GTF": lambda start, end: f'.\texon\t{start + 1}\t{end}\t.\t-\t.\tgene_id "g{start}";',
}


def track(kind: str, record: Record, lines: int) -> str:
    """A track of one of `TRACK_LINES`, evenly over `record`."""
    edges = range(0, len(record) + 1, len(record) // lines)
    return "".join(f"{record.id}\t{TRACK_LINES[kind](*e)}\n" for e in pairwise(edges))


def _pieces(text: str, length: int) -> Iterator[str]:
    return (text[start : start + length] for start in range(0, len(text), length))
