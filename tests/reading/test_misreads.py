"""Inputs that look like something they are not: each is read as what it is, or refused by name."""

import io
from itertools import count
from textwrap import wrap

import pytest
from Bio.SeqUtils import seq3
from hypothesis import given, settings
from hypothesis import strategies as st

from gms_core import InputError, iterate, parse

from .samples import DNA, PROTEIN

OTHER, PEPTIDE = DNA[::-1], PROTEIN[:30]


def spelled(text, **options):
    return [(record.id, record.sequence) for record in parse(text, **options)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SAM", f"r\t0\tc\t11\t60\t130M\t*\t0\t0\t{DNA}\t*\n"),
        ("SAM", "@HD\tVN:1.6\n"),
        ("MAF", f"a score=1\ns hg.chr7 2 130 + 900 {DNA}\ns mm.chr6 2 130 + 900 {DNA}\n"),
        ("AXT", f"0 chr1 1 130 chr2 1 130 + 99\n{DNA}\n{DNA}\n"),
        ("GTF", 'c\ts\texon\t1\t50\t.\t+\t.\tgene_id "g";\n'),
        ("GFF", "c\ts\tgene\t1\t50\t.\t+\t.\tID=g\n"),
        ("VCF", "##fileformat=VCFv4.2\n"),
        ("BED", "chr1\t5\t9\tpeak\n"),
        ("PAF", "q\t90\t0\t80\t+\tt\t99\t3\t83\t78\t80\t60\n"),
        ("BLAST hits", "q\ts\t98.5\t80\t1\t0\t1\t80\t3\t82\t1e-30\t150\n"),
        ("XML", f'<?xml version="1.0"?>\n<seq\n>\n{DNA}\n</seq>\n'),
        ("XML", f"<TSeqSet>\n<TSeq>{DNA}</TSeq></TSeqSet>"),
        ("JSON", f'[{{"sequence": "{PROTEIN}"}}]'),
        ("Newick", "((a:0.1,b:0.2):0.3,c:1);\n"),
        ("tree", "#NEXUS\nbegin trees;\ntree t = (a,b);\nend;\n"),
        ("profile", "HMMER3/f [3.3]\nNAME x\n"),
        ("table", "gene,a,b\nx,1,2.5\ny,3,4\n"),
        ("table", "0.5 1.5\n2.5 1.0\n3.5 0.1\n"),
    ],
)
def test_a_structured_file_is_refused_by_name_unless_text_is_asked_for(name, text):
    with pytest.raises(InputError, match=f"^This is .*{name}"):
        parse(text)
    assert parse(text, alphabet="text")[0].alphabet == "text"


@pytest.mark.parametrize(
    "text",
    [
        "CLUSTAL is a program.\nIt aligns sequences, slowly.",
        "12 14\nThe two numbers above are my age, then and now.",
        "One, two\nbuckle, shoe\nthree, four\nshut, door",
        "(He said, with a sigh) that it was late; we left.",
        "14159 26535 89793\n23846 26433 83279\n50288 41971 69399\n",
        "the understanding\nof relationships\nis complicated",
        "He met his pro",
        "The sequence of events,\nas I recall,\nwas this",
        "Data\tmatters, she said.\nATOM bombs do too.",
    ],
)
def test_prose_that_resembles_a_format_stays_text(text):
    (record,) = parse(text)
    assert (record.alphabet, record.sequence) == ("text", "".join(text.upper().split()))


@pytest.mark.parametrize(
    "layout",
    [
        "INS\t{0}\nCAT\t{1}\n",
        "INS {0}\nCAT   {1}\n",
        "INS,{0}\nCAT,{1}\n",
        '"{0}";"INS"\n"{1}";"CAT"\n',
        "My genes\n\nNo.,Name,Length,Sequence\n1,INS,130,{0}\n2,CAT,130,{1}\n,,,\n3,none,0,NA\n",
        "{0}\tINS\tfirst\n{1}\tCAT\tsecond\n",
        " 2 130\nINS       {0}\nCAT       {1}\n",
        "2 130\nINS\n{0}\nCAT\n{1}\n",
        "#mega\nTITLE: x\n#INS\n{0}\n#CAT {1}\n",
        "#NEXUS\nbegin data; dimensions nchar=130;\nmatrix [a [b]]\n'INS'\n{0}\nCAT\n{1};end;",
    ],
)
@pytest.mark.parametrize("letters", [DNA, PROTEIN, PROTEIN.lower()], ids=["dna", "AA", "aa"])
def test_names_stay_apart_from_letters(layout, letters):
    expected = [("INS", letters.upper()), ("CAT", letters.upper()[::-1])]
    assert spelled(layout.format(letters, letters[::-1])) == expected


def test_strict_names_may_touch_their_letters_and_blocks_need_no_header():
    strict = f"2 130\nH. sapiens{DNA}\nChimpanzee{OTHER}\n"
    assert spelled(strict) == [("H._sapiens", DNA), ("Chimpanzee", OTHER)]
    blocks = f"a {DNA[:127]} 127\nb {OTHER[:127]} 127\n  * .\n\na {DNA[127:]}\nb {OTHER[127:]}\n"
    assert spelled(blocks) == [("a", DNA), ("b", OTHER)]


def test_each_column_of_sequences_and_each_oligo_is_a_record():
    expected = [("x_fwd", DNA[:20]), ("x_rev", OTHER[:20])]
    assert spelled(f"name,fwd,rev\nx,{DNA[:20]},{OTHER[:20]}\n") == expected
    assert spelled(f"x fwd: 5'-{DNA[:20]}-3'\nx rev: 3'-{DNA[-20:]}-5'\n") == expected


@pytest.mark.parametrize(
    "text",
    [
        seq3(PEPTIDE),
        seq3(PEPTIDE).upper() + "TER",
        "H-" + "-".join(map(seq3, PEPTIDE)) + "-OH",
        " ".join(map(seq3, PEPTIDE)).lower(),
        f"{' '.join(map(seq3, PEPTIDE[:16]))}\n1    5    10    15\n{seq3(PEPTIDE[16:])}***",
    ],
)
@pytest.mark.parametrize("header", ["", ">p\n"])
def test_three_letter_names_are_one_residue_each(text, header):
    assert [(r.sequence, r.alphabet) for r in parse(header + text)] == [(PEPTIDE, "protein")]


def test_a_record_that_its_file_calls_empty_is_left_out_and_counted():
    biomart = f">a\nSequence unavailable\n>b\n{DNA}\n>c\nNo UTR is annotated for this transcript\n"
    for text in biomart, f"@a\n\n+\n\n@b\n{DNA}\n+\n{'I' * 130}\n@c\n\n+\n":
        assert spelled(text) == [("b", DNA)]
        assert "2 empty records" in parse(text).note
        errors = []
        assert len(list(iterate(io.StringIO(text), on_error=errors.append))) == 1
        assert [error.id for error in errors] == ["a", "c"]
    with pytest.raises(InputError, match="no sequence"):
        parse(">a\nSequence unavailable\n")


@pytest.mark.parametrize(
    ("text", "sequence", "alphabet"),
    [
        (DNA + "X" * 900, DNA + "X" * 900, "dna"),
        ("GCIGGITAYACICCIGARTGIAC", "GCNGGNTAYACNCCNGARTGNAC", "dna"),
        (PEPTIDE + "X" * 900, PEPTIDE + "X" * 900, "protein"),
        ("GIGAVIKVITTGIAAIISWIKRKR", "GIGAVIKVITTGIAAIISWIKRKR", "protein"),
        (f"{PEPTIDE}.{PEPTIDE}.", f"{PEPTIDE}*{PEPTIDE}", "protein"),
    ],
)
def test_masks_inosine_and_dotted_stops_keep_their_places(text, sequence, alphabet):
    assert [(r.sequence, r.alphabet) for r in parse(f">a\n{text}")] == [(sequence, alphabet)]


@pytest.mark.parametrize(
    "layout",
    [
        ">a\n{0}\n>b\n{1}\n",
        "2 12\na  {0}\nb  {1}\n",
        "CLUSTAL\n\na {0}\nb {1}\n",
        "#MEGA\n!Format identical=.;\n#a {0}\n#b {1}\n",
        "#NEXUS\nbegin data; format matchchar=.;\nmatrix\na {0}\nb {1}\n;end;",
    ],
)
def test_a_dot_may_repeat_the_first_row(layout):
    records = parse(layout.format("ACGTAC-TACGT", "..A..-G...?."))
    assert [record.aligned for record in records] == ["ACGTAC-TACGT", "ACATA-GTACNT"]


def test_a_dot_is_a_gap_where_the_row_is_spelled_out():
    assert spelled(">a\nMKLEFPQ\n>b\nMK.EFPQ\n") == [("a", "MKLEFPQ"), ("b", "MKEFPQ")]


def test_joined_files_and_chains_are_parted():
    both = [("a", DNA), ("b", OTHER)]
    assert spelled(f">a\n{DNA}>b c.2A>T\n{OTHER}") == both
    assert spelled(f"@a\n{DNA}\n+\n{'@' * 130}@b\n{OTHER}\n+\n{'I' * 130}") == both
    assert spelled("".join(f"LOCUS {n} 130 bp\nORIGIN\n 1 {s}\n//" for n, s in both)) == both
    assert spelled(f">c\n{PEPTIDE}:{PROTEIN}") == [("c_1", PEPTIDE), ("c_2", PROTEIN)]


def test_a_locus_name_may_touch_its_length_and_origin_may_be_indented():
    text = "LOCUS       NODE_cov_1.52{} bp DNA\n  ORIGIN\n   1 " + DNA + "\n  //\n"
    assert spelled(text.format(130)) == [("NODE_cov_1.52", DNA)]
    with pytest.raises(InputError, match="truncated"):
        parse(text.format(131))


@pytest.mark.parametrize("first", [1, 961, 27_031_941])
@pytest.mark.parametrize("number", ["{} ", "{:,} ", "{}", "{:,}\t"])
@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize("lacking", [False, True])
def test_position_numbers_are_dropped_however_they_are_written(first, number, between, lacking):
    labels = [number.format(first + at) * (at > 0 or not lacking) for at in (0, 60, 120)]
    text = between.join(label + DNA[60 * i : 60 * i + 60] for i, label in enumerate(labels))
    assert spelled(text) == [("sequence", DNA)]


@settings(max_examples=300)
@given(
    st.sampled_from([DNA, DNA.lower(), DNA.replace("T", "U"), PROTEIN]),
    st.integers(60, 130),
    st.sampled_from([1, 3, 5, 10]),
    st.sampled_from([30, 60, 200]),
    st.sampled_from(" \t"),
    st.sampled_from(["{1}", "\t{1}", "{0} {1}", "{1}\t{2}"]),
)
def test_a_first_block_is_never_taken_for_a_name(letters, length, block, width, space, form):
    lines = [
        form.format(at + 1, space.join(wrap(line, block)), at + len(line))
        for at, line in zip(count(0, width), wrap(letters[:length], width))
    ]
    assert spelled("\n".join(lines)) == [("sequence", letters[:length].upper())]


@pytest.mark.parametrize(
    "text",
    [
        "Homo sapiens {0}\nMus musculus {1}\n",
        "Homo sapiens:{0}\nMus musculus = {1}\n",
        "# Program: needle\nHomo_sapiens 1 {0} 130\n   ||.:\nMus_musculus 1 {1} 130\n",
        "my alignment\n2 130\nHomo sapiens  {0}\nMus musculus  {1}\n",
    ],
)
def test_a_name_may_have_several_words(text):
    expected = [("Homo_sapiens", PROTEIN), ("Mus_musculus", PROTEIN[::-1])]
    assert spelled(text.format(PROTEIN, PROTEIN[::-1])) == expected


def test_rows_whose_names_were_cut_to_the_same_stay_apart():
    text = f"CLUSTAL W\n\nx {DNA[:60]}\nx {OTHER[:60]}\n\nx {DNA[60:]}\nx {OTHER[60:]}\n"
    assert spelled(text) == [("x", DNA), ("x", OTHER)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'id,note,sequence\na,"5 inch,{DNA}\nb,x,{DNA}\nc,y",{DNA}\n', "quote at line 2"),
        ("name,sequence\n", "no sequence"),
        (f"My protein\n{' '.join(map(seq3, PEPTIDE))}", "Line 1 has 'My'"),
    ],
)
def test_what_cannot_be_read_whole_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_numbers_and_sharps_are_whole_words():
    (record,) = parse("-1.5, .5 (1,000) 3/4 50% C# F#m7 Bb. 12:30 - #tag 7,8. a.b", unit="word")
    assert " ".join(record.symbols) == "-1.5 .5 1,000 3/4 50% C# F#M7 BB 12:30 TAG 7 8 A B"
