"""Numbers as spreadsheets in any country write them."""

import math
import re
from collections.abc import Iterable
from typing import Literal, TypeAlias
from unicodedata import normalize

Mark: TypeAlias = Literal[".", ","]

_MISSING = {
    *("", "-", "--", "\u2013", "\u2014", "?", ".", "na", "n/a", "n.a.", "<na>", "nan", "null"),
    *("none", "inf", "-inf", "+inf", "nd", "n/d", "n.d.", "bdl", "<lod", "<loq", "undetermined"),
    *("#n/a", "#div/0!", "#value!", "#num!", "#ref!"),
}
_ELEMENTS = ("Na", "Nd")  # titles in a table of concentrations
_PLAIN = str.maketrans("\u2212\u2019'", "-  ", "$€£¥")
_SIMPLE = re.compile(r"-?[0-9]{1,30}(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?(?: ?%)?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING and cell.strip() not in _ELEMENTS


def is_number(cell: str) -> bool:
    if _SIMPLE.fullmatch(cell):  # wide tables ask this of a million cells
        return True
    if cell[:1].isalpha():
        return False
    return to_number(cell, ".") is not None or to_number(cell, ",") is not None


def to_number(cell: str, mark: Mark) -> float | None:
    """The finite value of `cell`, where `mark` starts the decimals.

    >>> to_number("1.234,5", ","), to_number("1,234", "."), to_number("12 %", ".")
    (1234.5, 1234.0, 0.12)
    """
    if cell.rstrip().endswith(("'", "\u2019")):  # 5' is an end of a strand, and 5'000 a number
        return None
    cell = normalize("NFKC", cell).translate(_PLAIN).strip()
    if not _NUMBER[mark].fullmatch(cell):
        return None
    digits = cell.replace(" ", "").replace("," if mark == "." else ".", "").replace(mark, ".")
    value = float(digits[:-1]) / 100 if digits.endswith("%") else float(digits)
    return value if math.isfinite(value) else None


def decimal_mark(cells: Iterable[str], separator: str) -> Mark | None:
    """The mark that the first telling cell uses, or None if only cells like 1,234 have one."""
    commas = False
    for cell in cells:
        if "," in cell or "." in cell:
            with_point, with_comma = to_number(cell, "."), to_number(cell, ",")
            if (with_point is None) != (with_comma is None):
                return "," if with_point is None else "."
            commas |= "," in cell and with_comma is not None
    if not commas:
        return "."
    # Spreadsheets write semicolons exactly where the comma is taken.
    return "," if separator == ";" else None
