"""GenBank, EMBL and UniProt, with Biopython as the oracle."""

import io
import random

import pytest
from Bio import SeqIO
from Bio.Seq import MutableSeq, Seq
from Bio.SeqFeature import AfterPosition, BeforePosition, SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord

from gms_core import InputError, Record, parse
from gms_core.reading.formats.locations import parse_location
from gms_core.reading.read import as_records
from gms_core.sequence.regions import extract

GENBANK = """\
LOCUS       pTiny    24 bp    ds-DNA  circular SYN 01-JAN-2020
DEFINITION  A tiny
            plasmid.
ACCESSION   .
FEATURES             Location/Qualifiers
     CDS             complement(join(2..4,
                     8..10))
                     /note="says ""hi"" and
                     /goes on"
                     /label=my gene
                     /pseudo
     rep_origin      22..3
     misc_feature    X1.1:1..9
ORIGIN      here
        1 acgtacgtac ggttaaccgg ttaa
//
"""
UNIPROT = """\
ID   TINY_HUMAN              Reviewed;          12 AA.
AC   Q00001; Q00002;
DE   RecName: Full=Tiny protein {ECO:1};
%s
SQ   SEQUENCE   12 AA;  1000 MW;  0000000000000000 CRC64;
     GATTACAGAT TA
//
"""


def random_record(rng, number):
    length = rng.randrange(50, 400)
    features = []
    for _ in range(rng.randrange(6)):
        edges = sorted(rng.sample(range(length), 2 * rng.randrange(1, 9)))
        edges[0] = rng.choice([int, BeforePosition])(edges[0])
        edges[-1] = rng.choice([int, AfterPosition])(edges[-1])
        strand = rng.choice([1, -1, None])
        parts = [
            SimpleLocation(start, end, strand or rng.choice([1, -1]))
            for start, end in zip(edges[::2], edges[1::2], strict=True)
        ][:: strand or 1]
        qualifiers = {
            "gene": [f"gene{rng.randrange(99)}"],
            "note": ['a "long" note / with slashes ' * rng.randrange(1, 6) + "ends"],
            "db_xref": ["A:1", "B:2"],
            "translation": ["MKLV" * rng.randrange(1, 40)],
        }
        features.append(SeqFeature(sum(parts[1:], parts[0]), "CDS", qualifiers=qualifiers))
    return SeqRecord(
        Seq("".join(rng.choices("ACGTN", [9, 9, 9, 9, 1], k=length))),
        f"AB{number:06}.2",
        f"AB{number:06}",
        "a description that is long enough to be wrapped onto a second line " + "by the writer" * 2,
        features=features,
        annotations={"molecule_type": "DNA", "topology": rng.choice(["linear", "circular"])},
    )


@pytest.mark.parametrize("kind", ["genbank", "embl", "fasta", "fastq"])
def test_records_equal_biopythons(kind):
    rng = random.Random(1)
    written = [random_record(rng, number) for number in range(25)]
    for record in written:
        record.letter_annotations["phred_quality"] = rng.choices(range(60), k=len(record))
    text = "".join(record.format(kind) for record in written)
    expected = list(SeqIO.parse(io.StringIO(text), kind))
    records = parse(text)
    assert records == as_records(expected)
    for ours, theirs in zip(records, expected, strict=True):
        assert (ours.id, ours.sequence) == (theirs.id, theirs.seq)
        spelled = [extract(ours, feature).sequence for feature in ours.features]
        assert spelled == [feature.extract(theirs.seq) for feature in theirs.features]


def test_a_plasmid_editors_file_is_read():
    records = parse(GENBANK)
    (record,) = records
    assert (record.id, record.description, record.circular) == ("pTiny", "A tiny plasmid", True)
    gene, origin = record.features
    assert gene.spans == ((7, 10, -1), (1, 4, -1))
    assert gene.qualifiers == {"note": 'says "hi" and /goes on', "label": "my gene", "pseudo": ""}
    assert (gene.name, origin.name) == ("my gene", "rep_origin")
    assert origin.spans == ((21, 24, 1), (0, 3, 1))
    assert "Dropped 1 feature with no place" in records.note


@pytest.mark.parametrize(
    "text",
    [
        f"Release notes\n\n{GENBANK}\n\n",
        GENBANK.removesuffix("//\n"),
        GENBANK.replace("\n", "\n\n"),
        GENBANK.replace("\n", "  \n"),
        GENBANK.replace("  ", "\xa0 "),
        "".join(f"    {line}" for line in GENBANK.splitlines(keepends=True)),
    ],
    ids=["banner", "no end", "double spaced", "padded", "from a web page", "indented"],
)
def test_a_copied_genbank_record_reads_the_same(text):
    assert parse(text) == parse(GENBANK)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GENBANK[:-9], "states a length of 24 but holds 20"),
        (GENBANK.partition("ORIGIN")[0] + "CONTIG      join(A.1:1..24)\n//\n", "no sequence"),
        (GENBANK + GENBANK.partition("\n")[2], "Line 29 belongs to a record"),
        (GENBANK + ">extra\nACGT\n", "Line 17 belongs to a record"),
        (GENBANK.replace("ttaa\n", "tt?a\n"), "Line 15 .* not DNA"),
    ],
    ids=["truncated", "contig", "lost locus", "mixed", "stray"],
)
def test_a_damaged_record_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    "table",
    [
        'FT   DOMAIN          <2..9\nFT                   /note="Zinc\n'
        'FT                   finger"',
        "FT   DOMAIN       <2      9       Zinc\n"
        "FT                                finger. {ECO:1}.",
    ],
    ids=["today", "old"],
)
def test_uniprot_text_is_protein_whatever_its_letters(table):
    (record,) = parse(UNIPROT % table)
    assert (record.id, record.description, record.alphabet) == ("Q00001", "Tiny protein", "protein")
    assert [(f.name, f.spans) for f in record.features] == [("Zinc finger", ((1, 9, 1),))]


@pytest.mark.parametrize(
    ("location", "spans", "left_out"),
    [
        ("7", [(6, 7, 1)], 0),
        ("7^8", [(7, 7, 1)], 0),
        ("(2.4)..one-of(8,9,12)", [(1, 12, 1)], 0),
        ("order(1..2,complement(5..6))", [(0, 2, 1), (4, 6, -1)], 0),
        ("join(bond(3),bond(5,9))", [(2, 3, 1), (4, 5, 1), (8, 9, 1)], 0),
        ("join(1..2,15..99)", [(0, 2, 1)], 1),
        ("?..5", [], 1),
        ("9..3", [], 1),
        ("join(1..2", [], 1),
        ("1..2)", [], 1),
    ],
)
def test_locations(location, spans, left_out):
    assert parse_location(location, 20, circular=False) == (tuple(spans), left_out)


def test_objects_of_every_kind_become_clean_records(tmp_path):
    path = tmp_path / "saved.fa"
    path.write_text(">saved\nACGT\n")
    items = ["ac gt", Seq("acgt"), MutableSeq("AC-GT"), SeqRecord(Seq("ACGT")), path]
    records = as_records([*items, Record("ac\ngt", "dna", "mine")], circular=True)
    assert {(r.sequence, r.alphabet, r.circular) for r in records} == {("ACGT", "dna", True)}
    assert [r.id for r in records] == [*(f"sequence_{n}" for n in range(1, 5)), "saved", "mine"]


@pytest.mark.parametrize("unit", ["character", "word", "line"])
def test_read_records_pass_through_unchanged(unit):
    records = parse("Red fish, Blue fish\nOld fish", unit=unit, keep_case=True) + parse(GENBANK)
    assert as_records(records) == records


@pytest.mark.parametrize(
    "item",
    [
        [],
        None,
        7,
        [["ACGT"]],
        "gene.fasta",
        Seq(None, 9),
        Record("", "dna"),
        Record(" ", "text"),
        Record("MKLE", "dna"),
    ],
    ids=repr,
)
def test_what_is_no_sequence_is_refused(item):
    with pytest.raises(InputError):
        as_records(item)
