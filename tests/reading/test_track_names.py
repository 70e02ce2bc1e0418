"""Which record a track means, and the further columns that programs add."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gms_core import InputError, Record
from gms_core.reading.tracks import parse_track

NAN = np.nan


def records(*ids, description=""):
    return [Record("ACGT" * 5, "dna", name, description) for name in ids]


def spans(track):
    return [[span[:2] for feature in own for span in feature.spans] for own in track.features]


@pytest.mark.parametrize(
    "line", ["{}\t0\t4\n", "{}\t0\t4\t0.5\n", "{}\t.\tCDS\t1\t4\t.\t+\t0\t.\n"]
)
@pytest.mark.parametrize(
    ("name", "other"),
    [
        *[("chr2", "chr1"), ("X", "chr1"), ("chr1", "chr10"), ("chr2", "chr1:101-120")],
        *[("NM_1.2", "NM_1.1"), ("NC_000002.12", "CP012345.1"), ("contig_7", "contig_12")],
        *[("geneB", "geneA"), ("chr1", "chr1:0-20(-)"), ("hg38#chr2", "hg38#chr1")],
    ],
)
def test_a_track_of_a_sibling_is_not_laid_on_a_lone_record(line, name, other):
    with pytest.raises(InputError, match="names other sequences"):
        parse_track(line.format(name), records(other))


def test_another_kind_of_name_is_laid_on_it_and_told():
    lone = records("NC_000001.11", description="Homo sapiens chromosome 1, GRCh38")
    assert "though the track calls it 'chr1'" in parse_track("chr1\t0\t4\n", lone).note
    with pytest.raises(InputError, match="names other sequences"):
        parse_track("chr2\t0\t4\n", lone)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("1", "Chr1"),
        ("chrM", "MT"),
        ("NM_1", "NM_1.2"),
        ("NM_1.2", "NM_1"),
        ("P1", "sp|P1|X"),
        ("chr6", "hg38#0#chr6"),
    ],
)
def test_a_name_may_be_shortened(name, other):
    assert spans(parse_track(f"{name}\t0\t4\n", records(other, "z"))) == [[(0, 4)], []]


@pytest.mark.parametrize("first", ["g.1", "g"])
def test_the_features_of_another_isoform_are_left_out_and_counted(first):
    track = parse_track(f"{first}\t0\t4\ng.2\t8\t12\n", records(first, "h.1"))
    assert (spans(track), track.note[-31:]) == ([[(0, 4)], []], "Left out 1 outside the records.")


@pytest.mark.parametrize(
    ("text", "ids"), [("g\t0\t4\n", ["g.1", "g.2"]), ("g.1\t0\t4\ng.2\t5\t9\n", ["g"])]
)
def test_a_name_that_fits_two_versions_is_refused(text, ids):
    with pytest.raises(InputError, match=r"may be 'g\.1' or 'g\.2'"):
        parse_track(text, records(*ids))


@pytest.mark.parametrize("suffix", [":1001-1020", ":1000-1020", ":1000-1020(+)", "/1001-1020"])
def test_an_id_may_give_its_range_from_0_or_from_1(suffix):
    haplotypes = records(f"a#chr6{suffix}", f"b#chr6{suffix}")
    assert spans(parse_track("b#chr6\t1003\t1007\n", haplotypes)) == [[], [(3, 7)]]


@pytest.mark.parametrize(
    "text",
    [
        "g\t1\t3\t0.5\t12\ng\t4\t5\t7\t9\n",
        "g\t1\t3\t0.5\tpeak\t+\ng\t4\t5\t7\tpeak\t-\n",
        "g\t2\t2\t0.5\t1\t199\ng\t3\t3\t0.5\t1\t199\ng\t5\t5\t7\t7\t93\n",
        "g\t1\t2\tm\t9\t+\t1\t2\t255,0,0\t200\t0.50\ng\t2\t3\tm\t9\t-\t2\t3\t255,0,0\t200\t0.50\n"
        "g\t4\t5\tm\t9\t+\t4\t5\t255,0,0\t100\t7.00\n",
        "".join(
            f"g\t{at}\t{at + 1}\t{code}\t9\t+\t{at}\t{at + 1}\t0,0,0\t200 {share} 1 199 0 0 0 0 0\n"
            for at, code, share in [(1, "m", 0.5), (2, "m", 0.5), (4, "h", 3), (4, "m", 4)]
        ),
    ],
    ids=["depth", "text", "Bismark", "bedMethyl", "modkit"],
)
def test_values_are_read_beside_further_columns(text):
    values = parse_track(text, records("g")).values
    np.testing.assert_array_equal(values[:6], [NAN, 0.5, 0.5, NAN, 7, NAN])


def test_whole_numbers_that_count_the_lines_are_names_unless_the_file_says_bedgraph():
    text = "g\t0\t3\t1\t500\ng\t5\t9\t2\t800\n"
    assert [f.name for f in parse_track(text, records("g")).features[0]] == ["1", "2"]
    assert parse_track(text, records("g"), name="a.bedGraph").values[5] == 2
    assert parse_track(f"track type=bedGraph\n{text}", records("g")).values[5] == 2


@pytest.mark.parametrize(
    "more", ["5.1\t-1\t2.2\t40", "2\t9\t0\t14\t85.7\t12\t2", "2\t9\t0\t1\t3\t5\tx"]
)
def test_columns_that_are_no_blocks_leave_the_range_whole(more):
    track = parse_track(f"g\t2\t9\tpeak\t0\t+\t{more}\n", records("g"))
    assert spans(track) == [[(2, 9)]]


@given(st.permutations(range(0, 20, 2)))
def test_lines_that_share_an_id_are_one_feature_in_reading_order(starts):
    text = "".join(f"g\t.\tCDS\t{at + 1}\t{at + 1}\t.\t-\t0\tID=c;Note=a%3Bb\n" for at in starts)
    ((feature,),) = parse_track(text, records("g")).features
    assert [span.start for span in feature.spans] == [*range(18, -1, -2)]
    assert feature.qualifiers == {"ID": "c", "Note": "a;b"}


CELLS = st.sampled_from(
    ["g", "0", "1", "2", "9", "-1", "1.5", "1,2", "9" * 30, ".", "+", "", "ID=a"]
)


@settings(max_examples=400)
@given(
    st.sampled_from(["g\t1\t2", "g\t.\tCDS\t1\t2\t.\t+\t0", "g\t1\t2\tm\t9\t+\t1\t2\t0", "g"]),
    st.lists(st.lists(CELLS, max_size=9), min_size=1, max_size=4),
)
def test_any_further_cells_give_a_track_within_the_record_or_an_input_error(opening, rows):
    with contextlib.suppress(InputError):
        track = parse_track("\n".join("\t".join([opening, *row]) for row in rows), records("g"))
        assert all(0 <= start <= end <= 20 for start, end in spans(track)[0])
        assert track.values is None or len(track.values) == 20
