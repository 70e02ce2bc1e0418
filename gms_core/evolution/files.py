"""A target from a file: points in a table, a saved model, or a sequence."""

from contextlib import suppress
from pathlib import Path

from gms_core.arrays import Floats
from gms_core.errors import InputError
from gms_core.export.archive import is_archive, load
from gms_core.models.model import Model
from gms_core.reading.read import parse
from gms_core.reading.source import in_memory, naming
from gms_core.reading.table import parse_table, survey_table
from gms_core.reading.tables.question import Question
from gms_core.reading.tables.roles import ROW_NUMBERS
from gms_core.reading.tables.survey import Survey
from gms_core.sequence.record import Record
from gms_core.sequence.table import Role

_MOST_DIGITS = 0.1  # of a text's symbols; with more it is taken for a table


def read_target(path: Path) -> Floats | Model | Record:
    with naming(str(path)):
        return parse_target(path.read_bytes())


def parse_target(data: bytes) -> Floats | Model | Record:
    """The content tells which of the three it is."""
    if is_archive(data):
        return load(data)
    try:
        first, *others = parse(data)
    except InputError:
        if data.lstrip().startswith(b">"):  # then the fault is the FASTA file's
            raise
        return _points(data)
    if sum(map(str.isdigit, first.sequence)) > _MOST_DIGITS * len(first):
        return _points(data)
    if others:
        raise InputError(f"A target is one sequence, not {len(others) + 1:,}. Keep one of them.")
    return first


def _points(data: bytes) -> Floats:
    """The columns x, y and z, or else those that hold numbers."""
    survey = Survey()
    with suppress(Question):  # any doubt that matters comes up again below
        survey_table(in_memory(data), survey)
    columns = survey.columns
    axes = sorted((c.title for c in columns if c.title.lower() in ("x", "y", "z")), key=str.lower)
    if len(axes) < 2:
        # Among so few columns, one that counts upward is an axis and not the rows' numbers.
        may_count = len(columns) <= 3
        axes = [
            c.title for c in columns if c.role == "value" or (may_count and c.reason == ROW_NUMBERS)
        ]
    roles: dict[str | int, Role] = {
        c.title: "value" if c.title in axes else "ignored" for c in columns
    }
    table = parse_table(data, roles=roles)
    return table.values[:, [table.columns.index(title) for title in axes]]
