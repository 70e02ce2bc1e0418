import csv
import hashlib
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import gms_core as gms
from gms_core.export.formats import to_bytes
from gms_core.sequence.record import Record


def read(model, extension="tsv"):
    separator = "," if extension.endswith("csv") else "\t"
    data = io.BytesIO(to_bytes(model, extension))
    return pd.read_csv(data, sep=separator, comment="#", keep_default_na=False, na_values=[""])


@pytest.mark.parametrize("extension", ["tsv", "csv"])
def test_rows_hold_the_samples(build, pair, extension):
    model = build(*pair)
    table = read(model, extension)
    assert list(table) == ["record", "position", "symbol", "x", "y", "z"]
    np.testing.assert_allclose(table[["x", "y", "z"]], model.coords, atol=1e-5)
    np.testing.assert_allclose(table.position, model.positions + 1, atol=1e-3)
    for record, position, symbol, row in zip(
        model.record_index, model.positions, table.symbol, table.record, strict=True
    ):
        assert row == pair[record].id
        assert symbol == pair[record].sequence[int(position + 0.5) % len(pair[record])]


def test_positions_stay_evenly_spaced_however_dense(build):
    steps = np.diff(read(build(Record("ACGTAC", "dna"), samples=50_000)).position)
    assert np.ptp(steps) < 0.003 * steps.mean()


def test_comments_record_version_settings_and_hash(build):
    model = build(scan_size=5, decay=0.25)
    comments = to_bytes(model, "tsv").decode().partition("record\t")[0].splitlines()
    assert all(line.startswith("# ") for line in comments)
    assert gms.__version__ in comments[0]
    assert {"# scan_size=5", "# decay=0.25"} <= set(comments)
    assert comments[-1].endswith(hashlib.sha256(b"GATTACAC" * 15).hexdigest())


def test_a_flat_model_has_no_z_and_copies_are_numbered(build):
    table = read(build(dim=2, clones=3))
    assert list(table) == ["record", "position", "symbol", "x", "y", "clone"]
    assert set(table.clone) == {1, 2, 3}


def test_words_are_whole_symbols(build):
    table = read(build(Record("one\nfish\ntwo\nfish", "text", unit="word"), samples=4))
    assert list(table.symbol) == ["one", "fish", "two", "fish"]


def test_equal_ids_stay_apart_and_hidden_records_stay_in(build):
    twin = Record("ACGT" * 9, "dna", "twin")
    model = build(twin, twin, twin, view={"names": {"1": "mine"}, "hidden": [0]})
    assert list(read(model).record.unique()) == ["twin (1)", "mine", "twin (3)"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('=+-@,;"\t\n\r#a1 é魚', min_size=2, max_size=12), st.sampled_from(["csv", "tsv"]))
def test_no_cell_of_users_text_is_a_formula(build, text, extension):
    data = to_bytes(build(Record(text, "text", text), samples=40), extension).decode()
    rows = list(csv.reader(io.StringIO(data), delimiter="," if extension == "csv" else "\t"))
    comments, body = rows[:-41], rows[-40:]
    assert all(len(row) == 1 and row[0].startswith("# ") for row in comments)
    assert all(len(row) == 6 for row in body)
    signed = [row[i] for row in body for i in (0, 2) if row[i].lstrip().startswith(tuple("=+-@"))]
    assert all(re.fullmatch(r" *[-+][1,]+ *|\W+", cell) for cell in signed)


def test_profile_has_one_row_for_each_node():
    sequence = "ATGGCCTTACCAGTGACCGCCTTGCTCCTGCCGCTGGCC"
    model = gms.model(sequence, scan_size=4)
    table = read(model, "profile.tsv")
    assert list(table) == ["record", "position", "symbol", "curvature", "fit"]
    assert "".join(table.symbol) == sequence
    assert list(table.position) == list(range(1, len(sequence) + 1))
    np.testing.assert_allclose(table.curvature, gms.curvature(model), atol=1e-3)


def test_profile_of_several_records_says_where_they_part(build, pair):
    table = read(build(*pair), "profile.csv")
    assert list(table.groupby("record").position.max()) == [96, 100]
    assert (table.parting > 0).all()
