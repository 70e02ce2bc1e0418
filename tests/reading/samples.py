"""One seeded file in each format. Run as a script, it writes them to a folder for the page."""

import bz2
import gzip
import io
import json
import lzma
import random
import struct
import sys
import zipfile
from pathlib import Path
from textwrap import wrap

import gemmi
from Bio import AlignIO, SeqIO
from Bio.Align import MultipleSeqAlignment
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from Bio.SeqUtils import seq3
from openpyxl import Workbook

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

BASES, RESIDUES = "ACGT", "ACDEFGHIKLMNPQRSTVWY"


def letters(alphabet, length, seed=0):
    return "".join(random.Random(seed).choices(alphabet, k=length))


def aligned_rows(alphabet, width=130, count=3, seed=0):
    """Related rows, of which the first has no gap."""
    rng, first = random.Random(seed), letters(alphabet, width, seed)
    changed = (
        "".join(rng.choice(f"{alphabet}--") if rng.random() < 0.2 else c for c in first)
        for _ in range(count - 1)
    )
    names = ["Human", "Mouse", "Yeast", "fly", "CAT", "t6"]
    return dict(zip(names, [first, *changed], strict=False))


ROWS, PROTEIN_ROWS = aligned_rows(BASES), aligned_rows(RESIDUES)
DNA, PROTEIN = ROWS["Human"], PROTEIN_ROWS["Human"]
GENES = {"a": DNA, "b": letters(BASES, 77, 1)}
CHAINS = {"A": PROTEIN[:40], "B": PROTEIN[40:]}


def fasta(sequences):
    return "".join(f">{name}\n{sequence}\n" for name, sequence in sequences.items())


def by_biopython(rows, kind):
    molecule = {"molecule_type": "DNA" if set("".join(rows.values())) <= {*"ACGT-"} else "protein"}
    records = [
        SeqRecord(Seq(row), name, "", "", annotations=molecule) for name, row in rows.items()
    ]
    if kind == "pir":
        SeqIO.write(records, file := io.StringIO(), kind)
    else:
        AlignIO.write(MultipleSeqAlignment(records), file := io.StringIO(), kind)
    return file.getvalue()


def interleaved(rows, prefix=""):
    starts = range(0, max(map(len, rows.values())), 50)
    return "\n".join(
        "".join(
            f"{prefix}{n:10} {' '.join(wrap(r[at : at + 50], 10, break_on_hyphens=False))}\n"
            for n, r in rows.items()
        )
        for at in starts
    )


def msf(rows):
    width = len(rows["Human"])
    names = "".join(f" Name: {name} Len: {width} Check: 0 Weight: 1.00\n" for name in rows)
    body = interleaved({name: row.replace("-", ".") for name, row in rows.items()})
    return f"PileUp\n\n x.msf MSF: {width} Type: P Check: 0 ..\n\n{names}\n//\n\n{body}\n"


def structure(chains):
    made = gemmi.Structure()
    made.name, model = "1ABC", gemmi.Model(1)
    for name, sequence in chains.items():
        chain = gemmi.Chain(name)
        for number, letter in enumerate(sequence, 1):
            residue, atom = gemmi.Residue(), gemmi.Atom()
            residue.name, residue.seqid = seq3(letter).upper(), gemmi.SeqId(number, " ")
            atom.name, atom.element = "CA", gemmi.Element("C")
            atom.pos = gemmi.Position(3.8 * number, 0, 0)
            residue.add_atom(atom)
            chain.add_residue(residue)
        model.add_chain(chain)
    made.add_model(model)
    made.setup_entities()
    for entity, sequence in zip(made.entities, chains.values(), strict=True):
        entity.full_sequence = [seq3(letter).upper() for letter in sequence]
    made.assign_label_seq_id()
    made.info["_entry.id"] = "1ABC"
    made.info["_pdbx_database_status.recvd_initial_deposition_date"] = "2020-01-02"
    return made


def snapgene(sequence):
    features = (
        '<Features><Feature name="bla" type="CDS" directionality="2"><Segment range="3-9"/>'
        '<Segment range="21-31"/><Q name="note"><V text="&lt;html&gt;a &lt;b&gt;b&lt;/b&gt;"/></Q>'
        '</Feature><Feature name="ori" type="rep_origin"><Segment range="120-5"/></Feature>'
        "</Features>"
    )
    primers = (
        '<Primers><Primer name="F"><BindingSite location="40-59" boundStrand="1"/>'
        '<BindingSite simplified="1" location="40-59" boundStrand="1"/></Primer></Primers>'
    )
    packets = {
        9: b"SnapGene\0\1\0\17\0\23",
        0: b"\1" + sequence.lower().encode(),
        10: features.encode(),
        5: primers.encode(),
    }
    return b"".join(struct.pack(">BI", kind, len(data)) + data for kind, data in packets.items())


def abif(sequence):
    items = [(b"PBAS", 2, 2, sequence.encode()), (b"PCON", 2, 2, b"(" * len(sequence))]
    items.append((b"SMPL", 1, 18, b"\6well_1"))
    directory, body = b"", b""
    for tag, number, kind, data in items:
        sizes = len(data), len(data), 128 + len(body)
        directory += struct.pack(">4sIHHIII4x", tag, number, kind, 1, *sizes)
        body += data
    root = struct.pack(">4sIHHIII", b"tdir", 1, 1023, 28, 3, len(directory), 128 + len(body))
    return (b"ABIF\0e" + root).ljust(128, b"\0") + body + directory


def twobit(sequences, order="<"):
    index, body = b"", b""
    start = 16 + sum(5 + len(name) for name in sequences)
    for name, sequence in sequences.items():
        index += struct.pack(f"{order}B{len(name)}sI", len(name), name.encode(), start + len(body))
        unknown = [at for at, base in enumerate(sequence) if base == "N"]
        numbers = [len(sequence), len(unknown), *unknown, *[1] * len(unknown), 1, 2, 5, 0]
        digits = sequence.translate(str.maketrans("TCAGN", "01230"))
        body += struct.pack(f"{order}{len(numbers)}I", *numbers)
        body += bytes(int(four.ljust(4, "0"), 4) for four in wrap(digits, 4))
    return struct.pack(f"{order}4I", 0x1A412743, 0, len(sequences), 0) + index + body


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _files():
    """Each file's name, the format that the note must name, its content and its sequences."""
    for kind in "Clustal", "Stockholm", "NEXUS", "PHYLIP":
        yield f"rows.{kind.lower()}", kind, by_biopython(ROWS, kind.lower()), ROWS
    yield "rows.msf", "MSF", msf(PROTEIN_ROWS), PROTEIN_ROWS
    yield "rows.meg", "MEGA", f"#MEGA\n!Title a\n test;\n\n{interleaved(ROWS, '#')}", ROWS
    yield "rows.pir", "PIR", by_biopython(PROTEIN_ROWS, "pir"), PROTEIN_ROWS
    hits = PROTEIN_ROWS | {"hit": f"{PROTEIN[:9]}kk{PROTEIN[9:]}"}
    yield "rows.a3m", "A3M", fasta(hits), hits
    yield "graph.gfa", "GFA", "".join(f"S\t{n}\t{s}\n" for n, s in GENES.items()), GENES
    gene = "a\t.\tCDS\t4\t30\t.\t+\t0\tID=g"
    yield "genes.gff", "GFF3", f"##gff-version 3\n{gene}\n##FASTA\n{fasta(GENES)}", GENES
    table = [("name", "sequence"), *GENES.items()]
    yield "genes.csv", "Table", "".join(f"{n},{s}\n" for n, s in table), GENES
    yield "genes.xlsx", "Excel sheet", workbook(table), GENES
    yield "plasmid.dna", "SnapGene", snapgene(DNA), {"plasmid": DNA}
    yield "trace.ab1", "Sanger trace", abif(DNA), {"well_1": DNA}
    yield "genes.2bit", "2bit", twobit(GENES), GENES
    made, chains = structure(CHAINS), {f"1ABC:{name}": s for name, s in CHAINS.items()}
    yield "chains.pdb", "PDB", made.make_pdb_string(), chains
    yield "chains.cif", "mmCIF", made.make_mmcif_document().as_string(), chains
    for ending, library in {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}.items():
        yield f"genes.fa.{ending}", "FASTA", library.compress(fasta(GENES).encode()), GENES
    yield "genes.zip", "FASTA", zipped({"README": "Two genes.", "g.fa": fasta(GENES)}), GENES


FILES = {
    name: (
        kind,
        content.encode() if isinstance(content, str) else content,
        {key: row.replace("-", "").upper() for key, row in sequences.items()},
    )
    for name, kind, content, sequences in _files()
}

if __name__ == "__main__":
    expected = {}
    for name, (kind, content, sequences) in FILES.items():
        Path(sys.argv[1], name).write_bytes(content)
        expected[name] = [kind, sum(map(len, sequences.values()))]
    print(json.dumps(expected))
