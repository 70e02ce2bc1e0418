"""Reads what the user typed or opened."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Literal, NotRequired, TypedDict

from gms_core.bridge.messages import Choices, Upload
from gms_core.bridge.names import camel_keys
from gms_core.bridge.tables import Layout, read_table, saved_layout
from gms_core.bridge.workspace import Input, Workspace
from gms_core.colouring.schemes import colour
from gms_core.errors import InputError
from gms_core.reading import grids
from gms_core.reading.building import Builder
from gms_core.reading.decoding import Decoding
from gms_core.reading.entry import NumbersError
from gms_core.reading.files import holds_sequences
from gms_core.reading.note import write_note
from gms_core.reading.read import iterate, parse
from gms_core.reading.source import in_memory, previewed
from gms_core.reading.tables.matrices import starts_as_phylip
from gms_core.reading.unpacking import unpacked_name
from gms_core.reading.wording import counted
from gms_core.sequence.encoding import symbols_of
from gms_core.sequence.grid import is_picture
from gms_core.sequence.record import Alphabet, Record, Unit
from gms_core.sequence.table import Role, Table

_TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".npy", ".dist", ".mldist", ".eigenvec")
_HEAD = 200_000  # characters, enough for two rows of a large matrix
_PREVIEW_RECORDS = 20
_PREVIEW_CHARACTERS = 400


class Reading(TypedDict):
    """How to read the input. A `readAs` of null leaves that to the reader.

    `roles`, `headerRow` and `sheet` are what the user said of a table.
    `encoding` overrules the guess at how the files are encoded.
    """

    readAs: Alphabet | Literal["table"] | None
    unit: Unit
    keepCase: bool
    roles: dict[str, Role]
    headerRow: int | None
    sheet: str | None
    encoding: NotRequired[str | None]


class Saved(TypedDict):
    """The settings and the view inside a `.gms` file. Anyone may have written the view."""

    choices: Choices
    view: object


class _Summary(TypedDict):
    decoded: bool  # whether a file was not plain ASCII, so that its encoding matters
    note: str
    preview: str
    saved: Saved | None


class SequenceSummary(_Summary):
    kind: Literal["sequences"]
    records: int
    ids: list[str]
    lengths: list[int]
    alphabet: Alphabet
    isPicture: NotRequired[bool]


class TableSummary(_Summary):
    """With a `fault` there is no table yet, but another role, header or sheet may mend it."""

    kind: Literal["table"]
    layout: Layout
    fault: str | None


def read(
    workspace: Workspace, *, text: str, files: list[Upload], reading: Reading
) -> SequenceSummary | TableSummary:
    """Hold the input for the next run, and describe it."""
    workspace.input = Input()
    parts: list[tuple[str, bytes | str]] = [(file["name"], file["data"]) for file in files]
    (name, data), *others = parts = parts or [("", text)]
    stem = PurePosixPath(name).stem
    kind, encoding = reading["readAs"], reading.get("encoding")
    if not others and isinstance(data, bytes) and grids.is_picture_file(data):
        return _read_picture(workspace, stem, data)
    if kind == "table" or (kind is None and _is_table(name, data, encoding, not others)):
        if others:
            raise InputError("A table is mapped on its own. Open one file at a time.")
        return _read_table(workspace, stem, data, reading)
    if not others and isinstance(data, bytes) and _is_archive(name, data):
        return _read_archive(workspace, data)

    records: list[Record] = []
    notes, decoded = [], False
    for name, data in parts:
        try:
            found = parse(
                data,
                name=name,
                alphabet=kind,
                unit=reading["unit"],
                keep_case=reading["keepCase"],
                encoding=encoding,
            )
        except InputError as error:
            # Cells that were pasted from a spreadsheet have no file name to tell them by.
            if isinstance(error, NumbersError) and kind is None and not others:
                return _read_table(workspace, stem, data, reading)
            if not others:
                raise
            raise InputError(f"{name}: {error}") from error
        records += found
        decoded |= found.encoding is not None
        notes.append(f"{name}: {found.note}" if others else found.note)
    lines = (
        grids.equal_lines(data) if len(records) == 1 and records[0].unit == "character" else None
    )
    rows: list[Record] = []
    with suppress(InputError):  # the lines are then wrapped as one sequence
        rows = grids.line_rows(lines, records[0].id, kind, reading["keepCase"]) if lines else []
    workspace.input = Input(records=records, lines=rows)
    return _summary(records, "\n".join(notes), decoded)


def has_sequence(workspace: Workspace, *, file: Upload) -> bool:
    """Whether a GFF3 file brings its own sequences, and so is an input and not a track."""
    try:
        return next(iterate(in_memory(file["data"])), None) is not None
    except InputError:
        return False


def _is_table(name: str, data: bytes | str, encoding: str | None, alone: bool) -> bool:
    head = data[:_HEAD] if isinstance(data, str) else data[:_HEAD].decode(errors="replace")
    looks_so = alone and starts_as_phylip(head)
    if not (looks_so or unpacked_name(name.lower()).endswith(_TABLE_ENDINGS)):
        return False
    content = data.encode(errors="ignore") if isinstance(data, str) else data
    with previewed(in_memory(content), len(content)) as file:
        return not holds_sequences(file, encoding)


def _is_archive(name: str, data: bytes) -> bool:
    from gms_core.export.archive import is_archive

    return name.lower().endswith(".gms") or is_archive(data)


def _read_archive(workspace: Workspace, data: bytes) -> SequenceSummary | TableSummary:
    from gms_core.export.archive import load

    model = load(data)
    subject, view, colours = model.subject, dict(model.view), None
    records, table = ((), subject) if isinstance(subject, Table) else (subject, None)
    summary: SequenceSummary | TableSummary
    if table:
        rows, columns = table.values.shape
        summary = _table_summary(
            saved_layout(table), f"Saved map: {rows:,} rows of {columns:,} columns."
        )
    elif is_picture(records):
        summary = _picture_summary(records)
    else:
        builder = Builder(unit=records[0].unit, keep_case=True)
        summary = _summary(records, write_note("Saved model", records, builder))
    if view.pop("track", None):
        try:
            colours = colour(model, "track")
        except InputError as error:
            summary["note"] += f" {error}"
    workspace.input = Input(records, table, replace(model, view={}), colours)
    summary["saved"] = {"choices": camel_keys(model.settings.to_dict()), "view": view}
    return summary


def _read_picture(workspace: Workspace, name: str, data: bytes) -> SequenceSummary:
    rows = grids.picture_rows(data, name)
    workspace.input = Input(records=rows)
    return _picture_summary(rows)


def _picture_summary(rows: Sequence[Record]) -> SequenceSummary:
    """Its rows are not for the user to choose among, so it counts as one record."""
    colours = counted(len(symbols_of(rows).names), "colour")
    note = f"Picture: {len(rows[0]):,} by {len(rows):,} pixels, reduced to {colours}."
    return {**_summary(rows[:1], note), "preview": "", "isPicture": True}


def _read_table(
    workspace: Workspace, name: str, data: bytes | str, reading: Reading
) -> TableSummary:
    decoding = Decoding(reading.get("encoding"))
    table, layout = read_table(
        data, reading["roles"], reading["headerRow"], reading["sheet"], decoding
    )
    decoded = decoding.encoding is not None
    if isinstance(table, str):
        return _table_summary(layout, "", table, decoded)
    workspace.input = Input(table=replace(table, name=name or "Table"))
    return _table_summary(layout, table.note, None, decoded)


def _table_summary(
    layout: Layout, note: str, fault: str | None = None, decoded: bool = False
) -> TableSummary:
    preview = ", ".join(column["title"] for column in layout["columns"])
    return {
        "kind": "table",
        "layout": layout,
        "fault": fault,
        "decoded": decoded,
        "note": note,
        "preview": preview[:_PREVIEW_CHARACTERS],
        "saved": None,
    }


def _summary(records: Sequence[Record], note: str, decoded: bool = False) -> SequenceSummary:
    previews = [
        f">{record.id} {record.description}"[:_PREVIEW_CHARACTERS]
        + f"\n{record.sequence[:_PREVIEW_CHARACTERS]}"
        + "…" * (len(record.sequence) > _PREVIEW_CHARACTERS)
        for record in records[:_PREVIEW_RECORDS]
    ]
    return {
        "kind": "sequences",
        "records": len(records),
        "ids": [record.id for record in records],
        "lengths": [len(record) for record in records],
        "alphabet": records[0].alphabet,
        "decoded": decoded,
        "note": note,
        "preview": "\n".join(previews),
        "saved": None,
    }
