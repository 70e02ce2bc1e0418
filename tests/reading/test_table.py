import gzip
import io

import numpy as np
import pandas as pd
import pytest

from gms_core import InputError
from gms_core.reading.table import parse_table

CLEAN = "kind,x,y\ncafé,1.5,1200.25\nb c,-3,4\ncafé,0.125,5e-1\n"
VALUES = [[1.5, 1200.25], [-3, 4], [0.125, 0.5]]


def labels_of(table, title):
    indices, names = table.labels[title]
    return [names[index] for index in indices]


def npy(array, **options):
    file = io.BytesIO()
    np.save(file, array, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".", ",").encode("cp1252"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("é", "e\u0301", 1).replace(" ", "\xa0"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        gzip.compress(CLEAN.encode("utf-8-sig")),
        f"Results of 2024,,\nMeasured, at last\n\n{CLEAN}",
        f"{CLEAN}Total,-1.375,1204.75\n\n",
        f"```csv\n{CLEAN}```\n",
        f"sep=,\n# by hand\n{CLEAN}# end\n",
        'kind,x,y\n"café","1,5","1.200,25"\n"b c","\u22123",4\ncafé,"0,125",50%\n',
        'kind,x,y\ncafé,1.5,"1,200.25"\nb c,-3,4\ncafé,.125,0.5',
        "kind;x;y\ncafé;1,5;1\xa0200,25\nb c;-3;4\ncafé;0,125;0,5",
        'kind   x    y\ncafé  1.5  1200.25\n"b c"  -3 4\n café 0.125 0.5\n',
    ],
    ids=range(16),
)
def test_a_saved_table_reads_as_a_clean_one(data):
    table = parse_table(data)
    assert (table.values.tolist(), table.columns) == (VALUES, ("x", "y"))
    assert labels_of(table, "kind") == ["café", "b c", "café"]


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
def test_many_blocks_from_pandas_keep_every_value(options):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20_000, 3)))
    frame["kind"] = ["a, b", 'c "d"', "e.f", "two\nlines"] * 5000
    table = parse_table(frame.to_csv(**options))
    np.testing.assert_array_equal(table.values, frame[[0, 1, 2]])
    assert labels_of(table, "kind") == frame["kind"].tolist()


@pytest.mark.parametrize(
    ("text", "values", "columns"),
    [
        ("1,2,3\n4,5,6\n", [[1, 2, 3], [4, 5, 6]], ("column 1", "column 2", "column 3")),
        ("0,1\n.5,2.5\n", [[0.5, 2.5]], ("0", "1")),
        ("1\n2\n", [[1], [2]], ("column 1",)),
        ("x\n1\n2\n", [[1], [2]], ("x",)),
        ("a,1,7\nb,3,4\n", [[1, 7], [3, 4]], ("column 2", "column 3")),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n', [[5, 6], [7, 8]], ("x", "y")),
        ("x\tkind\n1.5\tsize 1 2\n2\tsize 3 4\n", [[1.5], [2]], ("x",)),
        ("kind,x\nsize 1 2,15\nsize 3 4,25\n", [[15], [25]], ("x",)),
        ("x y\n1,5 2,5\n3,5 4,5\n", [[1.5, 2.5], [3.5, 4.5]], ("x", "y")),
        ("x y\n100 200\n300 400\n", [[100, 200], [300, 400]], ("x", "y")),
        ("x,x\n1,2\n", [[1, 2]], ("x", "x (2)")),
        ("id,x,Class\n1,5,0\n2,6,1\n", [[5], [6]], ("x",)),
        ("x;y\n1,234;2\n", [[1.234, 2]], ("x", "y")),
    ],
)
def test_header_and_columns_are_told_from_the_content(text, values, columns):
    table = parse_table(text)
    assert (table.values.tolist(), table.columns) == (values, columns)


@pytest.mark.parametrize("label", ["y", "Y", "3"])
def test_a_column_of_numbers_can_be_the_label(label):
    table = parse_table(CLEAN, label=label)
    assert (table.columns, list(table.labels)) == (("x",), ["y", "kind"])
    assert table.note == "3 rows of 1 number; labels in 'kind' and 'y'."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Title\n\nx,y\n1,2\n3,\n5,6\n", r"Row 5, column 2 \('y'\) is empty"),
        ("x,y\n1,NA\n3,4\n", "Row 2, column 2 .* missing"),
        ("x,y\nNA,NA\n3,4\n", "Row 2, column 1 .* missing"),
        ("x,y\n1,2\n3,inf\n", "Row 3, column 2"),
        ("x,y\n1,two\n3,4\n5,6\n", "Row 2, column 2 .* 'two', which is not a number"),
        ("1,two\n3,4\n5,6\n", "Row 1, column 2"),
        ("x,y\n1,2\n3\n5,6\n", "Row 3, column 2"),
        ("x,y\n1,2\n3,4,5\n5,6\n", "Row 3 has 3 cells"),
        ("x,y\n" + "1,2\n" * 9000 + "1,?\n", "Row 9002, column 2"),
        ("x\ty\n1\t2\n1,234\t5\n", "Row 3, column 1 .* comma may start"),
        ("x;y\n1,5;2.5\n", "Row 2, column 2 .* one mark"),
        ("x,y\n", "no numbers"),
        ("", "no numbers"),
        (b"PK\x03\x04", "Excel"),
        (npy(np.array([[1, 2], [np.nan, 4]])), "Row 2, column 1"),
        (npy(np.ones((9, 9)))[:-8], "truncated"),
        (npy(np.array([{}]), allow_pickle=True), "Python objects"),
        (npy(np.ones((2, 2, 2))), "shape"),
    ],
    ids=range(18),
)
def test_a_refusal_names_row_column_and_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(data)


def test_npy_keeps_single_precision_and_can_hold_the_label():
    table = parse_table(npy(np.asfortranarray([[1, 2, 7], [3, 4, 8]], np.float32)), label="3")
    assert (table.values.tolist(), table.values.dtype) == ([[1, 2], [3, 4]], np.float32)
    assert labels_of(table, "column 3") == ["7", "8"]
