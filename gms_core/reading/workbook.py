"""A sheet of an Excel workbook (.xlsx) as rows of text."""

import io
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

from gms_core.errors import InputError
from gms_core.reading.limits import MAX_BYTES
from gms_core.reading.wording import listed, quoted

MAX_CELLS = 20_000_000  # with the empty ones between; each is a Python object
_MAX_ROWS = 1 << 20  # as in Excel


class Sheet(NamedTuple):
    """`rows` are equally long and start at cell A1. `others` names the other visible sheets."""

    name: str
    rows: list[list[str]]
    others: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    """Whether `data`, a whole file, is an .xlsx workbook. It may still be damaged."""
    return data.startswith(b"PK\3\4") and b"xl/workbook.xml" in data


def read_sheet(data: bytes, name: str | None = None) -> Sheet:
    """The sheet called `name`, or else the first visible one that holds anything.

    Numbers have a decimal point and all their digits, dates are ISO 8601, a formula gives its
    saved value, and an empty cell is "".
    """
    import zipfile

    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise _too_large(f"{MAX_BYTES // 10**6} MB, unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles and drawings
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _chosen(book.worksheets, name)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes Python raise
        raise InputError(
            "The Excel workbook is truncated or corrupt. Save it again, as .xlsx or CSV."
        ) from error


def _chosen(sheets: list[Any], name: str | None) -> Sheet:
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    wanted = visible if name is None else [sheet for sheet in sheets if sheet.title == name]
    if name is not None and not wanted:
        titles = listed(quoted(sheet.title) for sheet in sheets)
        raise InputError(f"The workbook has no sheet {quoted(name)}. Choose among {titles}.")
    for sheet in wanted:
        sheet.reset_dimensions()  # many programs state them wrongly
        if rows := _texts(sheet.iter_rows(values_only=True)):
            return Sheet(sheet.title, rows, tuple(s.title for s in visible if s is not sheet))
    raise InputError("The Excel sheet is empty. Open a workbook that holds data.")


def _texts(values: Iterable[Iterable[object]]) -> list[list[str]]:
    rows: list[list[str]] = []
    width = height = seen = 0
    for cells in values:
        row = ["" if cell is None else str(cell).removesuffix(" 00:00:00") for cell in cells]
        seen += len(row)
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        if row:
            width, height = max(width, len(row)), len(rows)
        if max(seen, width * height) > MAX_CELLS or len(rows) > _MAX_ROWS:
            raise _too_large(f"{MAX_CELLS:,} cells and {_MAX_ROWS:,} rows")
    return [row + [""] * (width - len(row)) for row in rows[:height]]


def _too_large(limit: str) -> InputError:
    return InputError(f"The workbook is larger than the limit of {limit}. Save the sheet as CSV.")
