"""The flags that say what a table's columns are, and the list of what they were taken for."""

import argparse
from collections.abc import Sequence
from typing import IO, Any

from gms_core.cli.listing import listing
from gms_core.cli.streams import write_standard_output
from gms_core.reading.decoding import Decoding
from gms_core.reading.table import survey_table
from gms_core.reading.tables.question import Question
from gms_core.reading.tables.roles import Column
from gms_core.reading.tables.survey import Survey
from gms_core.sequence.table import Role, Table
from gms_core.writing.safe import printable

_FLAGS: dict[Role, tuple[str, str]] = {
    "name": ("--name", "the column that names each row"),
    "label": (
        "--label",
        "columns that group the rows, of which the first colours them. Records have the columns "
        "record, description and length",
    ),
    "value": ("--value", "columns to map"),
    "ignored": ("--ignore", "columns to leave out"),
}


class _GiveRole(argparse.Action):
    """Keeps the flags' order, so that a later one can make an exception to an earlier."""

    def __call__(self, _: Any, namespace: argparse.Namespace, columns: Any, __: Any = None) -> None:
        earlier = {key: role for key, role in namespace.roles.items() if key != columns}
        namespace.roles = {**earlier, columns: self.const}


def add_column_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "columns", "COLUMNS is a title, a number from 1, a range such as 3-8 or 3-, or a list a,b"
    )
    parser.set_defaults(roles={})
    for role, (flag, words) in _FLAGS.items():
        metavar = "COLUMN" if role == "name" else "COLUMNS"
        group.add_argument(
            flag, action=_GiveRole, dest="roles", const=role, metavar=metavar, help=words
        )
    group.add_argument("--header-row", type=int, metavar="N", help="the row of titles; 0 for none")
    group.add_argument("--sheet", metavar="NAME", help="of a workbook; default: the first")
    group.add_argument(
        "--list-columns", action="store_true", help="print each column's role, and make no map"
    )


def table_flags(arguments: argparse.Namespace) -> list[str]:
    """The flags that were given and that only a table has a use for."""
    flags = [_FLAGS[role][0] for role in arguments.roles.values() if role != "label"]
    flags += ["--header-row"] * (arguments.header_row is not None)
    return flags + ["--sheet"] * bool(arguments.sheet) + ["--list-columns"] * arguments.list_columns


def read_columns(file: IO[bytes], arguments: argparse.Namespace) -> Table:
    """The table. The list of columns is printed even if it is refused, as it helps to answer."""
    survey = Survey(arguments.roles, arguments.header_row, decoding=Decoding(arguments.encoding))
    try:
        return survey_table(file, survey, arguments.sheet)
    except Question as question:
        if question.column is None:
            raise question.reworded("Add --header-row N, or 0 for none.") from None
        title = question.column
        named = title if title.isidentifier() else repr(printable(title))
        flags = ", ".join(_FLAGS[role][0] for role in question.answers)
        raise question.reworded(f"Add one of {flags}, followed by {named}.") from None
    finally:
        if arguments.list_columns and survey.columns:
            write_standard_output([_listing(survey.columns)])


def _listing(columns: Sequence[Column]) -> bytes:
    rows = [(str(n), c.title, c.role, c.reason, c.example) for n, c in enumerate(columns, 1)]
    return listing([("column", "title", "role", "because", "first cell"), *rows])
