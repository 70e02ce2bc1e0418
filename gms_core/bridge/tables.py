"""Reads a table for the page, which shows each column's role and asks what is left open."""

from collections.abc import Mapping
from typing import TypedDict

from gms_core.errors import InputError
from gms_core.reading.decoding import Decoding
from gms_core.reading.source import in_memory
from gms_core.reading.table import survey_table
from gms_core.reading.tables.question import Question
from gms_core.reading.tables.roles import Column
from gms_core.reading.tables.survey import Survey
from gms_core.sequence.table import Role, Table

_LISTED_COLUMNS = 100  # of each role; the values of a wide table are all alike
_EXAMPLE_LENGTH = 60
_HEADER_CHOICES = 3  # rows past the header's own, or the first, that the page offers


class TableColumn(TypedDict):
    """A column that is asked about has `answers`, the roles that would settle the question."""

    title: str
    example: str
    role: Role
    reason: str
    answers: list[Role] | None


class Layout(TypedDict):
    """How a table is laid out. `width` counts all columns, of which a wide table lists a part.

    `headerRow` is 0 without a header, and null if that is the question. It may be any of the first
    `topRows`. The first of the `sheets` is the one that was read.
    """

    columns: list[TableColumn]
    width: int
    hasFixedRoles: bool
    headerRow: int | None
    topRows: int
    sheets: list[str]


def read_table(
    data: bytes | str,
    roles: Mapping[str, Role],
    header_row: int | None,
    sheet: str | None,
    decoding: Decoding,
) -> tuple[Table | str, Layout]:
    """The table or the reason for its refusal, and all that the user needs to overrule either."""
    survey = Survey(dict(roles.items()), header_row, skips_absent=True, decoding=decoding)
    outcome: Table | str
    question = None
    try:
        outcome = survey_table(in_memory(data), survey, sheet)
    except Question as error:
        outcome, question = str(error.reworded()), error
    except InputError as error:
        outcome = str(error)
    return outcome, _layout(survey, question)


def saved_layout(table: Table) -> Layout:
    columns = [Column(title, "", role, "") for title, role in table.roles.items()]
    return _layout(Survey(columns=columns, has_fixed_roles=True))


def _layout(survey: Survey, question: Question | None = None) -> Layout:
    counts = dict.fromkeys((column.role for column in survey.columns), 0)
    listed: list[TableColumn] = []
    for column in survey.columns:
        counts[column.role] += 1
        answers = [*question.answers] if question and question.column == column.title else None
        if counts[column.role] <= _LISTED_COLUMNS or answers or column.title in survey.given:
            listed.append(
                {
                    "title": column.title,
                    "example": column.example[:_EXAMPLE_LENGTH],
                    "role": column.role,
                    "reason": column.reason,
                    "answers": answers,
                }
            )
    asks_header = question is not None and question.column is None
    return {
        "columns": listed,
        "width": len(survey.columns),
        "hasFixedRoles": survey.has_fixed_roles,
        "headerRow": None if asks_header else survey.header_row,
        "topRows": survey.first_row and survey.first_row + _HEADER_CHOICES,
        "sheets": [*survey.sheets],
    }
