import sys

import numpy as np
import pytest

import gms_core as gms


def test_each_sample_is_a_row_with_its_record_and_nearest_symbol(pair):
    table = pair.to_dataframe()
    assert list(table.columns) == ["record", "position", "symbol", "x", "y", "z"]
    np.testing.assert_array_equal(table[["x", "y", "z"]], pair.coords)
    np.testing.assert_array_equal(table.position, pair.positions)
    for row, index in zip(table.itertuples(), pair.record_index, strict=True):
        record = pair.records[index]
        assert row.record == record.id
        assert row.symbol == record.sequence[int(row.position + 0.5) % len(record)]
    assert table.attrs["settings"]["scan_size"] == 4


def test_flat_clones_of_words():
    words = gms.Record("one\nfish\ntwo\nfish\nred\nfish", "text", unit="word")
    table = gms.model(words, dim=2, clones=2, samples=100).to_dataframe()
    assert list(table.columns) == ["record", "position", "symbol", "x", "y", "clone"]
    assert set(table.symbol) == {"one", "two", "red", "fish"}
    assert table.clone.value_counts().to_dict() == {0: 50, 1: 50}


def test_records_of_the_same_id_stay_apart():
    twins = [gms.Record(sequence, "dna", "twin") for sequence in ("ACGTTGCA", "GGATCCAT")]
    assert gms.model(twins, samples=100).to_dataframe().record.nunique() == 2


def test_editing_the_table_leaves_the_model_alone(pair):
    before = pair.coords.copy()
    table = pair.to_dataframe()
    table.loc[0, "x"] = 99
    np.testing.assert_array_equal(pair.coords, before)


def test_without_pandas_the_message_gives_the_install_command(pair, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"pip install .*\[notebook\]"):
        pair.to_dataframe()
