"""Excel workbooks as rows of text."""

import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from gms_core import InputError
from gms_core.reading import workbook
from gms_core.reading.workbook import is_workbook, read_sheet


def saved(**sheets):
    book = Workbook()  # its first sheet stays empty
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for place, value in cells.items():
            sheet[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_cells_keep_their_places_and_their_digits():
    data = saved(a={"B1": "é", "A3": 0.123456789012345, "B3": 7, "C3": date(2024, 3, 1), "F9": ""})
    assert is_workbook(data)
    assert read_sheet(data).rows == [
        ["", "é", ""],
        ["", "", ""],
        ["0.123456789012345", "7", "2024-03-01"],
    ]


def test_the_first_visible_sheet_with_cells_is_read_unless_another_is_named():
    data = saved(hidden={"A1": 1}, a={"A1": 2}, b={"A1": 3})
    assert read_sheet(data) == ("a", [["2"]], ("Sheet", "b"))
    assert read_sheet(data, "b").rows == [["3"]]
    with pytest.raises(InputError, match=r"no sheet 'c'.* 'a' and 'b'"):
        read_sheet(data, "c")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(), "empty"),
        (saved(a={"A1": 1})[:-30], "truncated"),
        (saved(a={"XFD9000": 1}), "larger than the limit"),
    ],
    ids=["empty", "cut", "vast"],
)
def test_an_unusable_workbook_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(data)


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    data = saved(a={"A1": 1})
    monkeypatch.setattr(workbook, "MAX_BYTES", 1000)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(InputError, match="unpacked"):
        read_sheet(data)
