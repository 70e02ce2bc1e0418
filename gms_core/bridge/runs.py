"""Folds the sequences or maps the table, and reports each frame."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple, NotRequired

import numpy as np

from gms_core.alignment.weaker import evalue_to_list
from gms_core.bridge.colours import is_measured_on, is_outdated, recolour, schemes_of
from gms_core.bridge.descriptions import Subject, describe_subject
from gms_core.bridge.forms import Form, form_of
from gms_core.bridge.messages import Choices, ColouringJson, Float32s, Place, Upload
from gms_core.bridge.names import snake_keys
from gms_core.bridge.pacing import ShapeStep, last_stage, stages
from gms_core.bridge.refusals import Refused, find_refused
from gms_core.bridge.views import view_for, views_for
from gms_core.bridge.workspace import FinishedMap, Modelled, Workspace
from gms_core.colouring.colouring import Limits
from gms_core.errors import InputError
from gms_core.export.view import direction_of, torus_remark
from gms_core.models.folding import fold
from gms_core.models.model import Model
from gms_core.options.settings import OPTIONS
from gms_core.sequence.record import Record
from gms_core.sequence.regions import region
from gms_core.shapes.curves import Curves
from gms_core.shapes.records import RecordPoints
from gms_core.shapes.surface import GridCells, Surface

_NOT_FOR_SURFACES = ("method", "dim", "circular")

_PLAIN_REMARKS = {
    "curves": "The curve runs from the first symbol to the last, and like stretches lie close.",
    "points": "Points that are alike lie close together.",
}


class Frame(ShapeStep):
    """One reply of a run. Each optional part is sent when it changes.

    `remark` is what the user needs to know to read the shape, and `details` can wait.
    `weakerEvalue` would draw the best weaker matches, where none is significant.
    `knots` come with a finished shape that its settings alone would not bring back.
    `side` points to where a new shape shows most. One that grew from the last keeps its side.
    """

    subject: NotRequired[Subject]
    grid: NotRequired[GridCells]
    form: NotRequired[Form]
    colouring: NotRequired[ColouringJson]
    remark: str
    details: NotRequired[str]
    weakerEvalue: NotRequired[float | None]
    knots: NotRequired[Float32s]
    side: NotRequired[tuple[float, float, float]]


class _Request(NamedTuple):
    """The records and keywords of a fold, and why it has its view if the user chose none."""

    records: Sequence[Record]
    options: dict[str, Any]
    reason: str


def run(
    workspace: Workspace,
    *,
    choices: Choices,
    part: list[Place] | None,
    origin: Literal["scratch", "shown", "saved"],
    knots: Float32s | None,
    scheme: str | None,
    names: dict[str, str],
    track: Upload | None,
    limits: Limits | None = None,
    column: str | None = None,
    hidden: list[int] | None = None,
) -> Iterator[Frame]:
    """Frames up to the finished one. The arguments from `scheme` on are those of `recolour`."""
    workspace.tasks.clear()
    source = workspace.input
    records = _cut(source.records, part)
    views = views_for(records, () if part else source.lines) if records else []
    records, given, reason = _request(workspace, records, part, choices)
    view = given.get("match")
    modelled = Modelled(source, part, given.get("circular"), view == "map", view == "surface")
    is_new = modelled != workspace.modelled
    # A table is always mapped afresh, so a start would only add its points to every share link.
    start = workspace.latest if origin == "shown" and not is_new and source.records else None
    # A fold from scratch follows from the settings. Any other has to be kept by its knots.
    is_repeatable = start is None and knots is None and source.saved is None
    saved = source.saved if origin == "saved" and knots is None and not part else None
    if saved and given.items() <= saved.settings.to_dict().items():
        problem, steps = saved.problem, iter([last_stage(saved)])
    elif is_new and (left := workspace.last_map) and left.request == (modelled, given):
        problem, steps = left.model.problem, iter([last_stage(left.model)])
        is_repeatable = left.is_repeatable
    else:
        if not (is_new or modelled.is_map or modelled.is_surface):
            records = workspace.records
        folding = fold(source.table or records, start=start, **given)
        if knots is not None:
            with suppress(InputError):  # another release may space its knots differently
                folding.restore(knots)
        problem, steps = folding.problem, stages(folding)

    shape = problem.shape
    if is_new:
        workspace.switch_to(modelled, shape.records if isinstance(shape, Curves) else ())
    earlier = workspace.latest
    # The earlier remark stays until there is a new one, or the stage would jump under a slider.
    remark = _remark(earlier) if earlier else torus_remark(shape)
    for index, (step, model) in enumerate(steps):
        frame: Frame = {
            "progress": step["progress"],
            "done": step["done"],
            "shape": step["shape"],
            "remark": remark,
        }
        if index == 0:
            frame["form"] = form_of(problem, views)
        if index == 0 and is_new:
            frame["subject"] = describe_subject(shape, schemes_of(workspace, shape))
        if model:
            if isinstance(shape, Surface) and workspace.latest is earlier:
                _lay_out(workspace, shape, frame, scheme)
            workspace.latest = model
            # Colours go with the first shape, and with the last too if they depend on the fold.
            is_measured = is_measured_on(shape, scheme)
            is_due = step["done"] and (is_measured or is_outdated(workspace, earlier))
            if workspace.colouring is None or is_due:
                wanted = None if is_measured and not step["done"] else scheme
                frame["colouring"] = _colours(
                    workspace,
                    scheme=wanted,
                    names=names,
                    track=track,
                    limits=limits,
                    column=column,
                    hidden=hidden,
                )
        if model and step["done"]:
            frame["remark"] = _remark(model)
            frame["details"] = f"{_parted_remark(model)[1]} {reason}".strip()
            if model.problem.draws_matches:
                frame["weakerEvalue"] = evalue_to_list(model.problem.matches)
            if start is None:
                frame["side"] = direction_of(model)
            if modelled.is_map:
                workspace.last_map = FinishedMap((modelled, given), model, is_repeatable)
            if not is_repeatable and model is not saved:
                frame["knots"] = model.shape.points.astype(np.float32)
        yield frame


def refused(
    workspace: Workspace, *, choices: Choices, part: list[Place] | None, optional: list[str]
) -> Refused:
    """Which of the `optional` choices keep the input from being modelled."""
    source = workspace.input
    records = _cut(source.records, part)

    def attempt(some: Choices) -> None:
        request = _request(workspace, records, part, some)
        fold(source.table or request.records, **request.options)

    return find_refused(choices, optional, attempt)


def _request(
    workspace: Workspace, records: Sequence[Record], part: list[Place] | None, choices: Choices
) -> _Request:
    given = {name: value for name, value in snake_keys(choices).items() if name in OPTIONS}
    asked = given.pop("match", None)
    if not records:
        return _Request(records, given, "")
    match, reason = view_for(workspace, records, asked)
    if match == "surface":
        # The form of a surface has no box for these, which may have been chosen for a curve.
        given = {name: value for name, value in given.items() if name not in _NOT_FOR_SURFACES}
        if workspace.input.lines and not part:
            records, given = workspace.input.lines, {"sort_rows": False} | given
    return _Request(records, given | {"match": match}, reason)


def _lay_out(workspace: Workspace, shape: Surface, frame: Frame, scheme: str | None) -> None:
    """A setting may lay the same input out anew, and the colours follow the grid and the window."""
    before = workspace.latest.shape if workspace.latest else None
    is_same = isinstance(before, Surface) and np.array_equal(before.grid.cells, shape.grid.cells)
    if not is_same:
        frame["grid"] = shape.cells()
    if not (is_same and is_measured_on(shape, scheme)):
        workspace.colouring = None


def _colours(workspace: Workspace, **paint: Any) -> ColouringJson:
    """A track that does not suit these records costs its colours, and not the run."""
    try:
        return recolour(workspace, **paint)
    except InputError as error:
        if paint["scheme"] != "track":
            raise
        paint["scheme"] = None
        return {**recolour(workspace, **paint), "note": f"Your track is not shown. {error}"}


def _cut(records: Sequence[Record], part: list[Place] | None) -> Sequence[Record]:
    if not part:
        return records
    if any(place["record"] not in range(len(records)) for place in part):
        raise InputError("The chosen region is not in this input. Model the whole input instead.")
    return [_piece(records[place["record"]], place["start"], place["end"]) for place in part]


def _piece(record: Record, start: int, end: int) -> Record:
    """A place may lie past the origin, also of a record that only the user's setting closes."""
    if (start, end) == (0, len(record)):
        return record
    if len(record) <= start < 2 * len(record):  # within a region that crosses the origin
        start, end = start - len(record), end - len(record)
    return region(replace(record, circular=record.circular or end > len(record)), start, end)


def _parted_remark(model: Model) -> tuple[str, str]:
    """What the shape shows, and the small print of a shape that matches have bent."""
    remark = model.problem.remark(model.names) or _PLAIN_REMARKS.get(model.shape.kind, "")
    if not (model.problem.draws_matches and model.matches):
        return remark, ""
    first, stop, rest = remark.partition(". ")
    return first + stop.strip(), rest


def _remark(model: Model) -> str:
    is_bare = model.problem.draws_matches and not model.matches
    parts = (
        _parted_remark(model)[0],
        "Click a point to open its record." * isinstance(model.shape, RecordPoints),
        "Drag along the letters below to travel." * bool(model.problem.close_up),
        "Try another view." * is_bare,
        torus_remark(model.shape),
    )
    return " ".join(filter(None, parts))
