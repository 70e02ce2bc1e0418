"""What holds for any input."""

import contextlib
import gzip
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from gms_core import InputError, Record, parse
from gms_core.reading.read import as_records
from gms_core.reading.table import parse_table
from gms_core.reading.tracks import parse_track
from gms_core.sequence.encoding import encode

FRAGMENTS = [
    *"\n\n\n\r\t ,;\"'>@+#*-.1é\u200b",
    *("ACGT", "acgtacgtacgtacgt", "MKLEFMKLEFMKLEF", "12", "1,5", "1e999", "nan", "\n//\n"),
    *(
        "LOCUS x 4 bp circular\n",
        "\nFEATURES\n     CDS  ",
        "join(",
        "1..3",
        ")",
        " /note=",
        "\nORIGIN\n",
    ),
    *("ID   x; SV 1; 4 BP.\n", "\nFT   CDS   ", "\nSQ\n", "Query 1 ACGT 4\n", "@r\nACGT\n+\n"),
    *("x\t1\t3", "\t.\t+\t.\t", "x\t.\tgene\t1\t3", "position,value\n", "1,2\n"),
]
near_misses = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)
inputs = st.one_of(
    st.binary(),
    st.text(st.characters()),
    near_misses,
    near_misses.map(lambda text: text.encode("utf-16")),
    st.binary().map(lambda tail: gzip.compress(b">a\nACGT", mtime=0)[:14] + tail),
)
options = st.sampled_from(
    [{}, {}, {"alphabet": "dna"}, {"alphabet": "protein"}, {"unit": "word"}, {"unit": "line"}]
)


@settings(max_examples=500)
@given(inputs, options)
def test_any_bytes_give_sound_records_or_an_input_error(data, options):
    try:
        records = parse(data, **options)
    except InputError:
        return
    assert records.note.isprintable()
    assert as_records(records) == records
    for record in records:
        assert len(encode([record]).codes) == len(record) > 0
        assert all(0 <= s.start <= s.end <= len(record) for f in record.features for s in f.spans)


@settings(max_examples=300)
@given(inputs | st.binary().map(lambda tail: b"\x93NUMPY\x01\0" + tail))
def test_any_bytes_give_a_table_and_a_track_or_an_input_error(data):
    with contextlib.suppress(InputError):
        table = parse_table(data)
        assert table.values.size
        assert table.values.shape[1] == len(table.columns)
        assert all(len(labels.indices) == len(table.values) for labels in table.labels.values())
    with contextlib.suppress(InputError):
        track = parse_track(data, [Record("ACGT", "dna", "x")])
        assert track.values is None or len(track.values) == 4
        assert all(0 <= s.start <= s.end <= 4 for f in track.features[0] for s in f.spans)


bodies = st.sampled_from(
    ["ACGT", "acgtN\n", "ACGTRYU", "ACDEFGHIKLMNPQRSTVWY", "MKlefBU\n*"]
).flatmap(lambda letters: st.text(letters, min_size=1, max_size=60))


@settings(max_examples=300)
@given(st.lists(bodies, min_size=1, max_size=4), options)
def test_the_shortcut_for_plain_records_changes_nothing(bodies, options):
    def outcome():
        try:
            records = parse("".join(f">r\n{body}\n" for body in bodies), **options)
        except InputError as error:
            return str(error)
        return records, records.note

    with patch("gms_core.reading.building.plain_letters", return_value=None):
        expected = outcome()
    assert outcome() == expected


sequences = st.sampled_from(["ACGT", "ACGUN", "ACDEFGHIKLMNPQRSTVWY"]).flatmap(
    lambda letters: st.lists(st.text(letters, min_size=1, max_size=150), min_size=1, max_size=3)
)


@settings(max_examples=300)
@given(
    sequences,
    st.booleans(),
    st.integers(1, 90),
    st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
    st.randoms(use_true_random=True),
)
def test_wrapping_case_and_line_ends_change_nothing(sequences, headed, width, line_end, rng):
    clean, messy = [], []
    for sequence in sequences if headed else sequences[:1]:
        cased = "".join(rng.choice([letter, letter.lower()]) for letter in sequence)
        clean += [">r"] * headed + [sequence]
        messy += [">r"] * headed + [cased[i : i + width] for i in range(0, len(cased), width)]
    records = parse("\n".join(clean))
    assert [record.sequence for record in records] == sequences[: len(records)]
    assert parse(line_end.join(messy).encode()) == records
