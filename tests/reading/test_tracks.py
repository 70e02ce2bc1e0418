import re

import numpy as np
import pytest

from gms_core import InputError, Record
from gms_core.reading.tracks import parse_track
from gms_core.sequence.regions import region

RING = Record("ACGTACGTAC", "dna", "NC_1.2", circular=True)
RECORDS = [RING, Record("GGCC", "dna", "chr2")]
NAN = np.nan


def placed(track):
    return [[(feature.name, *feature.spans) for feature in own] for own in track.features]


def test_bed_counts_from_zero_and_keeps_blocks_and_strands():
    track = parse_track(
        "track name=x\nNC_1\t1\t9\tmy gene\t0\t-\t1\t9\t0\t2\t2,3,\t0,5,\n2 0 2\nchr9\t0\t5\n",
        RECORDS,
    )
    assert placed(track) == [[("my gene", (6, 9, -1), (1, 3, -1))], [("interval", (0, 2, 1))]]
    assert track.note == "BED, 2 features. Left out 1 outside the records."


def test_gff_counts_from_one_joins_parts_and_crosses_the_origin():
    track = parse_track(
        "##gff-version 3\n"
        "NC_1.2\t.\tCDS\t1\t3\t.\t+\t0\tID=c;Name=a%3Bb\n"
        "NC_1.2\t.\tCDS\t9\t12\t.\t+\t0\tID=d\n"
        "NC_1.2\t.\tCDS\t5\t6\t.\t+\t0\tID=c;Name=a%3Bb\n"
        'chr2\t.\texon\t2\t4\t.\t-\t.\tgene_id "g";\n'
        "##FASTA\n>NC_1.2\nACGT\n",
        RECORDS,
    )
    assert placed(track) == [
        [("a;b", (0, 3, 1), (4, 6, 1)), ("d", (8, 10, 1), (0, 2, 1))],
        [("g", (1, 4, -1))],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "NC_1.2\t1\t3\t0.5\nchr2\t3\t4\t-2\n",
        "track type=bedGraph\n# c\nNC_1.2\t1\t3\t0.5\nNC_1.2\t5\t6\tNA\n2\t3\t9\t-2\n",
        "chrom start end score\nNC_1.2 1 3 0,5\nchr2 3 4 -2\n",
        "record,position,symbol,score\nNC_1.2,2,C,0.5\nNC_1.2,3,G,0.5\nchr2,3,C,NA\nchr2,4,C,-2\n",
        "NC_1.2\t2\t0.5\nNC_1.2\t3\t0.5\nchr2\t4\t-2\n",
    ],
)
def test_values_land_on_their_positions(text):
    expected = [NAN, 0.5, 0.5, *[NAN] * 10, -2]
    np.testing.assert_array_equal(parse_track(text, RECORDS).values, expected)


SAVED = {
    "title": lambda text: f"My regions, 2024\n\n{text}",
    "fence": lambda text: f"```\n{text}```\n",
    "commas": lambda text: text.replace("\t", ","),
    "semicolons": lambda text: text.replace("\t", ";").replace(".5", ",5"),
    "spaces": lambda text: text.replace("\t", "  "),
    "padding": lambda text: " " + text.replace("\t", " \t "),
    "quotes": lambda text: re.sub(r"[^\t\n]+", r'"\g<0>"', text),
    "thousands": lambda text: text.replace("1200", "1,200"),
    "points": lambda text: text.replace("1200", "1200.0"),
    "exponents": lambda text: text.replace("1200", "1.200E+03"),
    "empty rows": lambda text: text.replace("\n", "\n\t\t\t\n"),
}
LONG = [Record("ACGT" * 500, "dna", "chr1")]


@pytest.mark.parametrize("change", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("", "chr1 10 1200 a 0 +\nchr1 1200 1500 b 0 -\n"),
        ("Chr From To Name\n", "chr1 10 1200 a\nchr1 1200 1500 b\n"),
        ("", "chr1 10 1200 0.5\nchr1 1200 1500 7\n"),
        ("", "chr1 . CDS 10 1200 . + 0 ID=a;Name=x\nchr1 . CDS 1200 1500 . - 0 ID=b\n"),
    ],
    ids=["BED", "header", "bedGraph", "GFF"],
)
def test_a_saved_track_reads_as_a_clean_one(header, rows, change):
    clean = parse_track(rows.replace(" ", "\t"), LONG)
    saved = parse_track(change((header + rows).replace(" ", "\t")), LONG)
    assert (saved.features, saved.note) == (clean.features, clean.note)
    np.testing.assert_array_equal(saved.values, clean.values)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("chr2 0 4 1\nchr2 1 3 2\nchr2 0 2 3\n", [3, 3, 2, 1]),
        ("record,position,count\nchr2,1,30\nchr2,3,40\n", [30, NAN, 40, NAN]),
        ("g\t1\t30\ng\t2\t31\ng\t3\t35\n", [30, 31, 35, NAN]),
        ("g 1 30\ng 2 30\ng 4 35\ng 5 36\n", [30, 30, NAN, 35]),
        ("chrom position depth\ng 1 30\ng 2 31\n", [30, 31, NAN, NAN]),
        ("1,30\n2,31\n3,35\n", [30, 31, 35, NAN]),
        ("g 1 2 5\ng 2 3 6\ng 3 4 7\ng 4 9 8\n", [NAN, 5, 6, 7]),
        ("chr2 1 30\nchr2 3 4.125\n", [30, NAN, 4.125, NAN]),
        ("2 1 30\n2 2 9\n2 3 8\n2 4 7\n", [30, 9, 8, 7]),
        ("1,0.25,0.5\n3,0.75,2\n", [0.5, NAN, 2, NAN]),
    ],
)
def test_ranges_and_positions_are_told_apart(text, values):
    np.testing.assert_array_equal(parse_track(text, RECORDS[1:]).values, values)


def test_chromosomes_may_be_called_by_number():
    assert parse_track("chrom,pos,score\n2,4,7\n9,1,8\n", RECORDS).values[-1] == 7


def test_read_depth_is_not_taken_for_bed():
    text = "".join(f"chr2\t{position}\t{depth}\n" for position, depth in enumerate([9, 7, 0, 8], 1))
    assert parse_track(text, RECORDS[1:]).values.tolist() == [9, 7, 0, 8]


def test_values_alone_need_one_for_each_symbol():
    assert parse_track("score\n4\n3\n2\n1\n", RECORDS[1:]).values.tolist() == [4, 3, 2, 1]


@pytest.mark.parametrize(("start", "end", "values"), [(3, 6, [4, 5, 6]), (8, 12, [9, 10, 1, 2])])
@pytest.mark.parametrize("row", ["NC_1.2\t{0}\t{1}\t{1}\n", "other\t{0}\t{1}\t{1}\n", "{1},{1}\n"])
def test_a_region_keeps_the_coordinates_of_its_record(start, end, values, row):
    text = "".join(row.format(position, position + 1) for position in range(10))
    assert parse_track(text, [region(RING, start, end)]).values.tolist() == values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("variableStep chrom=chr2 span=2\n1 0.5\n", "wiggle"),
        ("# nothing\n", "empty"),
        ("chr7\t0\t2\n", "other sequences, such as 'chr7'"),
        ("chr2\t0\t2\nchr2\t3\tx\n", "Line 2"),
        ("chr2\t.\tgene\t1\t2\t.\t+\t.\t.\nchr2\t.\tgene\t3\n", "Line 2"),
        ("track x\nchr2 0 1 5\nchr2 1 2 high\nchr2 2 3 5\n", "Line 3"),
        ("chr2\tNA\t2\ta\nchr2\t1\t2\tb\nchr2\t2\t3\tc\n", "Line 1"),
        ("chr2\t0\t1.000\ta\n", "Line 1"),
        ("chr2 1 30\nchr2 2 31\nchr2 3 32\n", "a start and an end, or .* a position and a value"),
        ("1\t100\tA\n150\t200\tB\n", "a start and an end, or a position and a value"),
        ("name,start,end\nexon1,1,100\n", "name the ranges and not their sequence"),
        ("start,end,name\n1,3,a\n2,4,b\n", "Order its columns"),
        ("record,position,score\nchr2,,2\nchr2,2,2\n", "Data row 1 .* no position"),
        ("position,score\n1,2\n", "which record"),
        ("record,position,score\nchr2,0,2\n", "count from 1"),
        ("1\n2\n3\n", "3 values for 14 symbols"),
    ],
)
def test_a_track_that_cannot_be_placed_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_track(text, RECORDS)


def test_a_first_column_called_name_may_hold_sequences():
    track = parse_track("name,start,end\nchr2,1,3\n", RECORDS)
    assert placed(track) == [[], [("interval", (1, 3, 1))]]


def marked(track):
    """A number for each symbol: its value, or 1 under a feature."""
    if track.values is not None:
        return track.values
    own = [np.full(length, NAN) for length in track.lengths]
    for values, features in zip(own, track.features, strict=True):
        for start, end, _ in (span for feature in features for span in feature.spans):
            values[start:end] = 1
    return np.concatenate(own)


@pytest.mark.parametrize("name", ["g", "NM_1.6:891-910"])
@pytest.mark.parametrize(
    "text",
    [
        "CD8A\t0\t3\tsignal\nCD8A\t5\t7\tb\n",
        "{id}\t0\t3\n{id}\t5\t7\n{id}\t18\t22\n",
        "x\t0\t2\nx\t6\t15\n",
        "x\t1\t6\t0.5\n",
        "position,v\n2,7\n6,8\n",
        "".join(f"{value}\n" for value in range(20)),
    ],
)
def test_a_track_marks_the_same_symbols_in_every_region(name, text):
    whole, text = Record("ACGT" * 5, "dna", name, circular=True), text.format(id=name)
    expected = np.tile(marked(parse_track(text, [whole])), 2)
    for start in range(20):
        for end in range(start + 2, start + 21, 3):
            part = region(whole, start, end)
            inner = region(part, 1, len(part))
            wanted = np.concatenate([expected[start:end], expected[start + 1 : end]])
            track = parse_track(text, [part, inner])
            np.testing.assert_array_equal(marked(track), wanted)
            assert ("Nothing in the track" in track.note) == np.isnan(wanted).all()


@pytest.mark.parametrize("text", ["NC_1.2:4-6\t0\t3\t7\n", "7\n7\n7\n"])
def test_a_track_may_be_made_for_the_region_itself(text):
    assert parse_track(text, [region(RING, 3, 6)]).values.tolist() == [7, 7, 7]


def test_a_track_for_several_inputs_stays_with_its_own_record():
    part, column = [region(RECORDS[1], 1, 3)], "".join(f"{value}\n" for value in range(14))
    assert parse_track(column, part, inputs=RECORDS).values.tolist() == [11, 12]
    assert not any(parse_track("NC_1\t0\t3\n", part, inputs=RECORDS).features)
