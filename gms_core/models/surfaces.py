"""`surface`: the way from rows of any kind to their sheet."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gms_core.errors import InputError
from gms_core.models.folding import Folding, fold
from gms_core.models.model import Model
from gms_core.reading import grids
from gms_core.reading.read import as_records
from gms_core.reading.source import chunks, naming, source_name
from gms_core.sequence.record import Alphabet, Record

_NAME = "Grid"


def surface(
    rows: Any,
    *,
    scan_size: int | tuple[int, int] | None = None,
    start: Model | None = None,
    alphabet: Alphabet | None = None,
    **options: Any,
) -> Model:
    """Fold a grid into a sheet, whose `coords` are (R, C, 3) at its `rows` and `columns`.

    Parameters
    ----------
    rows
        Equally long strings; the records of an alignment, which are sorted by similarity; a 2D
        array; a picture, as an array or from Pillow; a path; or one sequence, which is stacked by
        its repeat unit or wrapped at `width`.
    scan_size
        The window, as (rows, columns), or one number for both.
    options
        `decay`, `amplifier`, `width`, `stack_units`, `sort_rows`, `close_rows`, `close_columns`,
        `samples` and `rng`. docs/surfaces.md explains them.

    >>> sheet = surface(["ACGTACGT", "ACGTTCGT", "ACCTACGA"], scan_size=(2, 4), samples=600)
    >>> sheet.coords.shape == (len(sheet.rows), len(sheet.columns), 3)
    True
    """
    if isinstance(scan_size, Iterable):
        if len(sides := tuple(scan_size)) != 2:
            raise InputError(f"scan_size must be (rows, columns) or one number, not {scan_size!r}.")
        options |= {"scan_rows": sides[0], "scan_size": sides[1]}
    elif scan_size is not None:
        options = {"scan_rows": scan_size, "scan_size": scan_size} | options
    records, is_laid_out = _records(
        rows, alphabet, wraps=bool(options.get("width") or options.get("stack_units"))
    )
    return fold_surface(records, is_laid_out, start=start, **options).result()


def fold_surface(records: Sequence[Record], is_laid_out: bool, **options: Any) -> Folding:
    """Rows that the user has laid out keep their order, and a single one stays one row."""
    if len(records) > 1 and (options.get("width") or options.get("stack_units")):
        raise InputError(
            f"Only one sequence can be wrapped or stacked, and these are {len(records):,} rows. "
            "Give one, or leave out the width and the stacking."
        )
    usual: dict[str, Any] = {}
    if is_laid_out:
        usual = {"sort_rows": False} if len(records) > 1 else {"width": max(len(records[0]), 2)}
    given = {name: value for name, value in options.items() if value is not None}
    given["match"] = "surface"
    return fold(records, **usual | given)


def file_rows(
    data: bytes, name: str, alphabet: Alphabet | None, *, wraps: bool, keep_case: bool = False
) -> list[Record] | None:
    """The rows of a picture or, unless it is to be wrapped, of a text of equally long lines."""
    if grids.is_picture_file(data):
        return grids.picture_rows(data, name)
    lines = None if wraps else grids.equal_lines(data)
    return grids.line_rows(lines, name, alphabet, keep_case) if lines else None


def _records(rows: Any, alphabet: Alphabet | None, wraps: bool) -> tuple[list[Record], bool]:
    """The records, and whether the user has laid them out as rows."""
    if isinstance(rows, os.PathLike):
        with naming(source_name(rows)):
            data = b"".join(chunks(rows, None, unzip=False))
            found = file_rows(data, Path(rows).stem, alphabet, wraps=wraps)
        return (found, True) if found else (_joined(rows, data, alphabet, wraps), False)
    if isinstance(rows, str):
        if wraps or not (lines := grids.equal_lines(rows)):
            return _joined(rows, rows, alphabet, wraps), False
        rows = lines
    if hasattr(rows, "__array_interface__") or hasattr(rows, "to_numpy"):
        if getattr(rows, "ndim", None) != 1:
            return grids.array_rows(rows, _NAME), True
        rows = rows.tolist()
    if isinstance(rows, list | tuple) and rows:
        if all(isinstance(row, str) for row in rows):
            return grids.line_rows(rows, _NAME, alphabet), True
        if all(isinstance(row, list | tuple) or hasattr(row, "ndim") for row in rows):
            return grids.array_rows(rows, _NAME), True
    return as_records(rows, alphabet=alphabet), False


def _joined(source: Any, data: bytes | str, alphabet: Alphabet | None, wraps: bool) -> list[Record]:
    records = as_records(source, alphabet=alphabet)
    if not wraps:
        grids.refuse_ragged(data, records)
    return records
