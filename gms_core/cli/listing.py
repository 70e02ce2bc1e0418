"""Rows of text for a reader or for a program."""

import sys
from collections.abc import Sequence

from gms_core.writing.safe import printable, safe_cell


def listing(rows: Sequence[Sequence[str]], output: str = "-") -> bytes:
    """Aligned on a terminal, as CSV in a .csv file, and as TSV elsewhere."""
    if output == "-" and sys.stdout and sys.stdout.isatty():
        shown = [list(map(printable, row)) for row in rows]
        widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
        lines = ["  ".join(map(str.ljust, row, [*widths[:-1], 0])) for row in shown]
    else:
        separator = "," if output.lower().endswith(".csv") else "\t"
        lines = [separator.join(map(safe_cell, row)) for row in rows]
    return "\n".join([*lines, ""]).encode()
