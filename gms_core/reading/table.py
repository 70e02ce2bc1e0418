"""CSV, TSV, .xlsx, PHYLIP and .npy files as a matrix of numbers with labels for its rows."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import PurePath
from typing import Any

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.reading.decoding import Decoding
from gms_core.reading.source import (
    Source,
    chunks,
    in_memory,
    naming,
    source_name,
    text_blocks,
    without_invisible,
)
from gms_core.reading.tables.survey import Survey
from gms_core.reading.wording import quoted
from gms_core.reading.workbook import is_workbook, read_sheet
from gms_core.sequence.table import Role, Table

MAX_TABLE_BYTES = 1_000_000_000


def read_table(
    source: Source,
    *,
    label: str | None = None,
    roles: Mapping[str | int, Role] | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a table from a path or an open file, compressed or not.

    Parameters
    ----------
    label
        The column that colours the rows. It comes first among the labels.
    roles
        For any columns, one of "name", "label", "value" and "ignored". A key is a title, a number
        from 1, a range such as "3-8" or "3-", or a list of these with commas. `Table.roles` tells
        what every column was taken for.
    header_row
        The row with the titles, from 1, or 0 if there is none.
    sheet
        The name of a workbook's sheet. The default is the first.
    encoding
        Python's name for the file's encoding. By default it is guessed.
    """
    given: dict[str | int, Role] = {} if label is None else {str(label): "label"}
    survey = Survey({**given, **(roles or {})}, header_row, decoding=Decoding(encoding))
    return survey_table(source, survey, sheet)


def parse_table(data: bytes | str, **options: Any) -> Table:
    r"""Like `read_table`, for the content of a file.

    >>> table = parse_table("kind;x;y\na;1,5;2\nb;3;4,25")
    >>> table.values.tolist(), table.roles
    ([[1.5, 2.0], [3.0, 4.25]], {'kind': 'name', 'x': 'value', 'y': 'value'})
    """
    return read_table(in_memory(data), **options)


def survey_table(source: Source, survey: Survey, sheet: str | None = None) -> Table:
    """The table. `survey` holds the user's choices, and keeps the columns even after a refusal."""
    with naming(source_name(source)):
        pieces = chunks(source, MAX_TABLE_BYTES)
        first = next(pieces, b"")
        if first[:4] == b"PK\3\4":
            first = b"".join([first, *pieces])
        if isinstance(first, bytes) and is_workbook(first):
            lines = _sheet_lines(first, sheet, survey)
            read, *others = map(quoted, survey.sheets)
            with naming(f"Sheet {read}, of {len(survey.sheets)}" if others else ""):
                table = survey.of_lines(lines, "\t")
        elif sheet is not None:
            raise InputError("Only an Excel workbook (.xlsx) has sheets. Leave the sheet out.")
        elif first[:6] == b"\x93NUMPY":
            table = survey.of_array(_array(b"".join([first, *pieces])))
        else:
            lines = lines_of(text_blocks(chain([first], pieces), MAX_TABLE_BYTES, survey.decoding))
            if survey.decoding.encoding:
                survey.remarks.append(f"decoded as {survey.decoding.encoding}")
            table = survey.of_lines(lines)
    return replace(table, name=PurePath(source_name(source)).name or table.name)


def lines_of(blocks: Iterable[str]) -> list[str]:
    """The lines in blocks of whole lines, each with its end."""
    return [*chain.from_iterable(io.StringIO(without_invisible(block)) for block in blocks)]


def _sheet_lines(data: bytes, name: str | None, survey: Survey) -> list[str]:
    """A line of TSV for each row, so that rows keep their numbers."""
    sheet, text = read_sheet(data, name), io.StringIO()
    survey.sheets = (sheet.name, *sheet.others)
    if sheet.others:
        survey.remarks.append(f"sheet {quoted(sheet.name)}, of {len(survey.sheets)}")
    margin = min(next(at for at, c in enumerate(row) if c) for row in sheet.rows if any(row))
    rows = ([" ".join(cell.splitlines()) for cell in row[margin:]] for row in sheet.rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return lines_of([text.getvalue()])


def _array(data: bytes) -> Floats:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # a damaged header reaches Python's own parser, with all its errors
        raise InputError(
            "The .npy file is truncated, corrupt or holds Python objects. Save a numeric array "
            "again with numpy.save."
        ) from error
    if array.dtype.kind not in "fiub" or array.ndim not in (1, 2) or not array.size:
        raise InputError(
            f"The .npy file holds {array.dtype} of shape {array.shape}. Save real numbers, with "
            "one row for each point."
        )
    precision = np.float32 if array.dtype == np.float32 else np.float64
    return np.ascontiguousarray(array.reshape(len(array), -1), precision)
