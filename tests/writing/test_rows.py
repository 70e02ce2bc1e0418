import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gms_core.reading.tables.numerals import is_number
from gms_core.writing.rows import Decimals, Labels, format_rows, format_table


def cells(column):
    return format_rows([column]).decode().split("\n")[:-1]


@given(st.lists(st.integers(-(2**63) + 1, 2**63 - 1) | st.integers(-99, 99)))
def test_integers_are_exact(numbers):
    assert cells(np.array(numbers, np.int64)) == list(map(str, numbers))


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.floats(-9, 9), min_size=1))
def test_floats_keep_seven_digits_of_the_largest(numbers):
    written = list(map(float, cells(np.array(numbers))))
    assert written == pytest.approx(numbers, rel=0, abs=max(map(abs, numbers)) * 6e-7)


def test_fixed_places_have_no_negative_zero_and_leave_gaps_empty():
    values = np.array([-0.001, 9.999, -120.5, np.nan, np.inf])
    assert cells(Decimals(values, 2)) == ["0.00", "10.00", "-120.50", "", ""]


def test_rows_stay_in_step_across_blocks():
    numbers = np.arange(200_000)
    text = format_rows([numbers, Labels(numbers % 3, ["", "é", "long"])], " ").decode()
    assert text == "".join(f"{n} {['', 'é', 'long'][n % 3]}\n" for n in range(200_000))


@given(st.text() | st.text("=+-@ \t\"',;#a"), st.sampled_from(",\t"))
def test_any_text_is_one_harmless_cell(text, separator):
    data = format_table({"id": text, "n": np.array([-1])}, separator).decode()
    _, (cell, number) = csv.reader(io.StringIO(data), delimiter=separator)
    assert number == "-1"
    if cell.lstrip().startswith(tuple("=+-@")):  # then it is a number, or has no operand
        assert is_number(cell) or not any(map(str.isalnum, cell))
    assert not text.isprintable() or cell in (text, f"'{text}")
