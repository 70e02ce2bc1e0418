"""Evolves a sequence beside the page's model, which it leaves alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NotRequired, TypedDict, cast

import numpy as np

from gms_core.bridge.colours import describe_colouring
from gms_core.bridge.messages import Bytes, Choices, ColouringJson, Float32s, Step, Upload
from gms_core.bridge.names import camel_keys, snake_keys
from gms_core.bridge.workspace import Workspace
from gms_core.colouring.schemes import colour
from gms_core.errors import InputError
from gms_core.evolution.files import parse_target
from gms_core.evolution.genome import check_reading_frame, parse_locks
from gms_core.evolution.goals import Line, Original, goal_of, line_of
from gms_core.evolution.named import FUNCTIONS, SHAPES, along, evenly, radius
from gms_core.evolution.plan import check_length
from gms_core.evolution.result import Evolved
from gms_core.evolution.search import Evolution
from gms_core.reading.source import naming
from gms_core.sequence.record import Alphabet, Record
from gms_core.shapes.geometry import GeometryJson

_SLICE_SECONDS = 0.1
_SAMPLES = 3000


class Outline(TypedDict):
    """The user's own target: x, y and z of each of its points."""

    points: Float32s
    original: Original | None


class FirstLetters(TypedDict):
    """A sequence to start from, and why its codons cannot be exchanged, if they cannot."""

    name: str
    letters: str
    alphabet: Alphabet
    codonFault: str


class Plan(TypedDict):
    """The arguments of `evolve`. Null leaves the choice to it. `name` counts without `outline`."""

    name: str
    outline: Outline | None
    alphabet: Alphabet | None
    length: int | None
    scanSize: int | None
    decay: float | None
    start: FirstLetters | None
    locked: str
    synonymous: bool
    seed: int


class Bred(TypedDict):
    """What the page keeps of the best sequence, and an evolution can go on from."""

    letters: str
    alphabet: Alphabet
    choices: Choices
    scores: list[float]


class Likeness(TypedDict):
    """The best curve at the target's size, and the `knots` and `view` that show its model so."""

    shape: GeometryJson
    knots: Float32s
    view: object
    fasta: str
    caption: str


class Setup(TypedDict):
    """What stays through an evolution. `free` is 1 for each letter that may change."""

    measure: str
    ghost: Float32s | None
    colouring: ColouringJson
    free: Bytes


class Generation(Step):
    """Each optional part is sent when it changes."""

    bred: Bred
    likeness: NotRequired[Likeness]
    setup: NotRequired[Setup]


def drawn(workspace: Workspace, *, points: Float32s) -> Outline:
    """From the x and y of a stroke, whose pace does not count."""
    return _outline(line_of(evenly(points.reshape(-1, 2))))


def opened(workspace: Workspace, *, file: Upload) -> Outline:
    with naming(file["name"]):
        return _outline(goal_of(parse_target(file["data"])))


def modelled(workspace: Workspace) -> Outline:
    return _outline(goal_of(workspace.model))


def first_letters(workspace: Workspace) -> FirstLetters:
    """The modelled record."""
    if len(workspace.records) != 1 or workspace.records[0].unit != "character":
        raise InputError("Evolution starts from one sequence, read by character. Model only that.")
    (record,), fault = workspace.records, ""
    check_length(len(record))
    try:
        check_reading_frame(record)
    except InputError as error:
        fault = str(error)
    return {
        "name": record.id,
        "letters": record.sequence,
        "alphabet": record.alphabet,
        "codonFault": fault,
    }


def begin(workspace: Workspace, *, plan: Plan, bred: Bred | None) -> Generation:
    """The start, or with `bred` what an evolution by this plan has reached before."""
    workspace.generations = None
    evolution = _evolution(plan)
    if bred:
        evolution.restore(bred["letters"], snake_keys(bred["choices"]), bred["scores"])
    workspace.generations = _generations(evolution)
    return advance(workspace)


def advance(workspace: Workspace) -> Generation:
    """This is no task, as it has to outlast the page's runs, which end all tasks."""
    if (step := next(workspace.generations or iter(()), None)) is None:
        raise InputError("The evolution has ended. Start it again.")
    return cast(Generation, step)


def _evolution(plan: Plan) -> Evolution:
    target: str | Line = plan["name"]
    if outline := plan["outline"]:
        points = outline["points"]
        target = line_of(points[: len(points) // 3 * 3].reshape(-1, 3), outline["original"])
    elif target not in (*SHAPES, *FUNCTIONS):
        raise InputError("This version of GMS does not know the target. Choose another.")
    shared: dict[str, Any] = {
        "scan_size": plan["scanSize"],
        "decay": plan["decay"],
        "rng": plan["seed"],
        "jobs": 1,
    }
    if not (start := plan["start"]):
        return Evolution(target, alphabet=plan["alphabet"], length=plan["length"], **shared)
    if plan["synonymous"] and start["codonFault"]:
        raise InputError(start["codonFault"])
    return Evolution(
        target,
        start=Record(start["letters"], start["alphabet"]),
        locked=parse_locks(plan["locked"]),
        synonymous=plan["synonymous"],
        **shared,
    )


def _generations(evolution: Evolution) -> Iterator[Generation]:
    shown = None
    while not evolution.done:
        evolution.advance(_SLICE_SECONDS if shown else 0)
        best = evolution.state or evolution.outcome()
        choices = camel_keys(best.options)
        step: Generation = {
            "progress": evolution.progress,
            "done": evolution.done,
            "bred": {
                "letters": best.sequence,
                "alphabet": choices.pop("alphabet"),
                "choices": choices,
                "scores": [*best.scores],
            },
        }
        if shown is None:
            step["setup"] = {
                "measure": best.goal.measure,
                "ghost": None if best.target is None else best.target.astype(np.float32),
                "colouring": describe_colouring(colour(best.model, "position")),
                "free": evolution.genome.free.astype(np.uint8),
            }
        if best.model is not shown:
            step["likeness"], shown = _likeness(best), best.model
        yield step


def _likeness(best: Evolved) -> Likeness:
    model = best.turned()
    geometry = model.resampled(_SAMPLES).shape.geometry
    if best.target is not None:
        geometry = replace(geometry, coords=geometry.coords / radius(along(model)))
    return {
        "shape": geometry.to_json(),
        "knots": model.shape.points.astype(np.float32),
        "view": dict(model.view),
        "fasta": best.to_fasta(),
        "caption": model.settings.caption(),
    }


def _outline(line: object) -> Outline:
    assert isinstance(line, Line)
    return {"points": line.points.astype(np.float32), "original": line.original}
