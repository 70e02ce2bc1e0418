"""Each format beyond FASTA and GenBank: against Biopython, as people save it, and damaged."""

import io
import tempfile
from pathlib import Path

import pytest
from Bio import SeqIO
from hypothesis import given, settings
from hypothesis import strategies as st

import gms_core as gms
from gms_core import InputError, iterate, parse
from gms_core.reading.read import as_records

from . import samples
from .samples import BASES, DNA, FILES, GENES, PROTEIN, RESIDUES

BINARY = ("xlsx", "dna", "ab1", "2bit", "gz", "bz2", "xz", "zst", "zip")
TEXTS = [name for name in FILES if not name.endswith(BINARY)]


def spelled(records):
    return {record.id: record.sequence for record in records}


def oracle(data, kind):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "input")).write_bytes(data)
        with path.open("rb" if kind in ("abi", "snapgene", "twobit") else "r") as file:
            return [record[:] if kind == "twobit" else record for record in SeqIO.parse(file, kind)]


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_named_and_gives_its_sequences(name):
    kind, data, sequences = FILES[name]
    records = parse(data, name=name)
    assert records.note.startswith(f"{kind}: ")
    assert spelled(records) == sequences
    assert [r.sequence for r in iterate(io.BytesIO(data))] == [*sequences.values()]
    assert [r.sequence for r in as_records(data)] == [*sequences.values()]


@pytest.mark.parametrize("name", TEXTS)
def test_line_ends_and_encodings_change_nothing_and_text_can_be_asked_for(name):
    text = FILES[name][1].decode()
    for saved in text.replace("\n", "\r\n").encode("utf-16"), f"\n\n{text}".rstrip():
        assert spelled(parse(saved)) == FILES[name][2]
    assert {record.alphabet for record in parse(text, alphabet="text")} == {"text"}


@pytest.mark.parametrize("width", [12, 60, 61, 1100])
@pytest.mark.parametrize("count", [2, 6])
@pytest.mark.parametrize("alphabet", [BASES, RESIDUES])
@pytest.mark.parametrize(
    "kind",
    [
        "clustal",
        "stockholm",
        "nexus",
        "phylip",
        "phylip-relaxed",
        "phylip-sequential",
        "pir",
        "fasta",
    ],
)
def test_alignments_agree_with_biopython_column_by_column(kind, alphabet, count, width):
    rows = samples.aligned_rows(alphabet, width, count, seed=width)
    rows["Mouse"] = f"-{rows['Mouse'][1:]}"
    data = samples.by_biopython(rows, kind).encode()
    assert [(r.id, r.aligned, r.sequence) for r in parse(data)] == [
        (r.id, str(r.seq), str(r.seq).replace("-", "")) for r in oracle(data, kind)
    ]


@pytest.mark.filterwarnings("ignore::Bio.BiopythonWarning")
@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("msf", FILES["rows.msf"][1]),
        ("gfa1", FILES["graph.gfa"][1]),
        ("abi", FILES["trace.ab1"][1]),
        ("pdb-seqres", FILES["chains.pdb"][1]),
        ("cif-atom", FILES["chains.cif"][1]),
        ("tab", f"INS\t{PROTEIN}\nEGFR\t{PROTEIN[::-1]}\n".encode()),
        *[("twobit", samples.twobit({"n": f"NN{DNA}N", **GENES}, order)) for order in "<>"],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_agree_with_biopython(kind, data):
    assert [(r.id.split(":")[-1], r.sequence) for r in parse(data)] == [
        (r.id.split(":")[-1], str(r.seq).upper().replace("-", "")) for r in oracle(data, kind)
    ]


@pytest.mark.filterwarnings("ignore::Bio.BiopythonWarning")
def test_a_structure_without_its_sequence_gives_the_residues_that_have_atoms():
    lines = FILES["chains.pdb"][1].decode().splitlines(keepends=True)
    kept = [line for line in lines if line[:6] != "SEQRES" and line[21:26] != "A   7"]
    data = "".join(kept).encode()
    assert spelled(parse(data)) == {r.id: str(r.seq) for r in oracle(data, "pdb-atom")}
    assert parse(data)[0].sequence[6] == "X"
    atoms = "".join(line for line in kept if line.startswith("ATOM"))
    models = f"MODEL        1\n{atoms}ENDMDL\nMODEL        2\n{atoms.replace(' A ', ' C ')}ENDMDL\n"
    assert [record.id for record in parse(models, name="fold.pdb")] == ["fold:A", "fold:B"]


def test_a_chain_of_mmcif_is_spelled_as_deposited():
    records = parse(
        "data_2X\n_entry.id 2X\nloop_\n_entity.id\n_entity.pdbx_description\n1 'Actin, it's'\n2 ?\n"
        "loop_\n_entity_poly.entity_id\n_entity_poly.type\n"
        "_entity_poly.pdbx_seq_one_letter_code_can\n_entity_poly.pdbx_strand_id\n"
        "1 'polypeptide(L)'\n;GAGA\nGA\n;\nA,B\n2 polyribonucleotide ACGU R\n#\n"
    )
    assert [(r.id, r.sequence, r.alphabet, r.description) for r in records] == [
        ("2X:A", "GAGAGA", "protein", "Actin, it's"),
        ("2X:B", "GAGAGA", "protein", "Actin, it's"),
        ("2X:R", "ACGU", "rna", ""),
    ]


def test_snapgene_features_agree_with_biopython():
    (record,), (expected,) = parse(data := FILES["plasmid.dna"][1]), oracle(data, "snapgene")
    assert (record.sequence, record.circular) == (str(expected.seq).upper(), True)
    assert [(f.kind, f.name, f.spans) for f in record.features] == [
        (f.kind, f.name, f.spans) for f in as_records(expected)[0].features
    ]
    assert record.features[0].qualifiers == {"note": "a b"}


def test_columns_are_kept_through_a_saved_model_but_not_in_a_region(tmp_path):
    rows = samples.PROTEIN_ROWS | {"hit": f"{PROTEIN[:9]}kk{PROTEIN[9:]}"}
    records = parse(FILES["rows.a3m"][1])
    gms.model(records, match="any", samples=600).save(tmp_path / "rows.gms")
    assert {r.id: r.aligned for r in gms.load(tmp_path / "rows.gms").subject} == rows
    assert gms.region(records[1], 3, 30).aligned == ""


GRAPH = "H\tVN:Z:1.1\nS\t1\tAAACC\nS\t2\tccgt\nS\t3\tTTG\n"


def test_paths_and_walks_spell_their_segments_less_the_overlaps():
    routes = (
        "L\t1\t+\t2\t+\t2M\nP\tlinked\t1+,2+\t*\nP\tback\t2-,1-\t*\nP\tstated\t1+,2+\t1M\n"
        "W\tHG\t1\tchr6\t0\t8\t>1<3\nW\tHG\t2\tchr6\t100\t103\t>3\n"
    )
    assert spelled(parse(GRAPH + routes)) == {
        "linked": "AAACCGT",
        "back": "ACGGTTT",
        "stated": "AAACCCGT",
        "HG#1#chr6": "AAACCCAA",
        "HG#2#chr6:101-103": "TTG",
    }
    with pytest.raises(InputError, match="lacks the letters of segment '4'"):
        parse(f"{GRAPH}P\tp\t1+,4+\t*\n")


def test_a_path_is_measured_before_it_is_spelled():
    with pytest.raises(InputError, match="has 100,000,000,000 symbols"):
        parse(f"S\t1\t{'A' * 10**6}\nP\tp\t{','.join(['1+'] * 10**5)}\t*\n")


def test_gff_features_reach_their_sequences_however_many_come_first():
    genes = "".join(f"b\t.\tgene\t{i % 70 + 1}\t75\t.\t-\t.\tID=g{i}\n" for i in range(9000))
    ring = "a\t.\tregion\t1\t130\t.\t+\t.\tIs_circular=true\na\t.\tCDS\t121\t135\t.\t-\t0\tID=c\n"
    astray = "b\t.\tgene\t1\t78\t.\t+\t.\t.\nc\t.\tgene\t1\t2\t.\t+\t.\t.\n"
    a, b = records = parse(f"##gff-version 3\n{genes}{ring}{astray}##FASTA\n{samples.fasta(GENES)}")
    assert (a.circular, b.circular, len(b.features)) == (True, False, 9000)
    assert a.features[1].spans == ((0, 5, -1), (120, 130, -1))
    assert "2 features with no place" in records.note


@pytest.mark.parametrize("name", [n for n in FILES if not n.endswith(("a3m", "gfa", "gff", "csv"))])
def test_a_file_that_was_cut_is_refused_or_still_whole(name):
    _, data, sequences = FILES[name]
    try:
        assert spelled(parse(data[: len(data) * 5 // 6], name=name)) == sequences
    except InputError as error:
        assert "truncated" in str(error)  # noqa: PT017


EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 60),
        st.binary(max_size=8)
        | st.sampled_from([bytes([c]) for c in b"\n\t ;'[>0-\0\xff"] + [b"9" * 30]),
        st.booleans(),
    ),
    min_size=1,
    max_size=4,
)


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=60)
@given(edits=EDITS, tail=st.none() | st.binary())
def test_any_bytes_under_a_signature_give_sound_records_or_an_input_error(name, edits, tail):
    data = FILES[name][1]
    for place, size, new, in_place in edits:
        at = int(place * len(data))
        data = data[:at] + new + data[at + (len(new) if in_place else size) :]
    try:
        records = parse(data if tail is None else FILES[name][1][:at] + tail)
    except InputError:
        return
    assert records.note.isprintable()
    assert as_records(records) == records
    for record in records:
        assert record.aligned.replace("-", "").upper() in ("", record.sequence)
        assert all(0 <= s.start <= s.end <= len(record) for f in record.features for s in f.spans)
