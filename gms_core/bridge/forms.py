"""The page's form, made from the declarations of the settings that act on a model."""

import math
from collections.abc import Collection
from typing import Literal, TypedDict

from gms_core.bridge.messages import Value
from gms_core.bridge.names import camel
from gms_core.options.option import Option
from gms_core.options.settings import MATCH_LIMITS, OPTIONS
from gms_core.problems.problem import Problem
from gms_core.reading.note import SYMBOL_NOUNS
from gms_core.reading.wording import counted
from gms_core.shapes.curves import Curves
from gms_core.shapes.shape import Shape
from gms_core.shapes.surface import Surface

# A change of these makes another kind of shape. So it folds from scratch, and gives the settings
# listed here their defaults back.
_RESETS = {
    "match": OPTIONS["match"].resets,
    "method": ("decay", "stretch"),
    "circular": ("rounds",),
    "dim": (),
    "stack_units": OPTIONS["stack_units"].resets,
    "close_rows": (),
    "close_columns": (),
}
_REFRAMES = ("match", "dim", "stack_units", "close_rows", "close_columns")
_SWEPT = ("scan_size", "decay", "stretch", "min_share")


class Choice(TypedDict):
    value: Value
    title: str
    hint: str


class Slider(TypedDict):
    min: float
    max: float
    step: float


class Field(TypedDict):
    """The control for one setting, with the value in force. A number is shown times `scale`.

    Its `place` is in sight ("main"), in one "row" of small controls, or under "more" settings.
    One placed with the "matches" acts only on their list, and is shown while that is.
    A change `resets` other settings, `restarts` the fold from scratch, and `reframes` the view.
    """

    name: str
    label: str
    hint: str
    value: Value
    control: Literal["choice", "switch", "integer", "number"]
    choices: list[Choice]
    slider: Slider | None
    scale: float
    place: Literal["main", "row", "more", "matches"]
    resets: list[str]
    restarts: bool
    reframes: bool


class Sweep(TypedDict):
    """A setting that can be swept. Its value is shown times `scale`."""

    name: str
    title: str
    scale: float


class Form(TypedDict):
    """The fields of a model, and what the other views must know of its settings.

    `matchLimits` holds the user's limits on matches as one text, which is empty without any.
    `closeUp` is how many symbols to show at first, of a shape too long to be seen whole.
    """

    fields: list[Field]
    scanSize: int
    closeUp: int | None
    drawsMatches: bool
    matchLimits: str
    sweeps: list[Sweep]


def form_of(problem: Problem[Shape], views: Collection[str]) -> Form:
    """Of the views it offers these, and the one on show."""
    settings = problem.settings
    acting, values = settings.acting(), settings.to_dict()
    fields = [_field(name, value, problem) for name, value in acting.items()]
    for field in (each for each in fields if each["name"] == "match"):
        offered = {*views, settings.match}
        field["choices"] = [choice for choice in field["choices"] if choice["value"] in offered]
    if isinstance(problem.shape, Curves):
        listing = (name for name in MATCH_LIMITS if name not in acting)
        fields += [{**_field(name, values[name], problem), "place": "matches"} for name in listing]
    # One explained choice heads the form. With more, the sliders would be pushed out of sight.
    for field in [each for each in fields if each["choices"] and each["place"] == "main"][1:]:
        field["place"] = "more"
    return {
        "fields": fields,
        "scanSize": settings.scan_size,
        "closeUp": problem.close_up,
        "drawsMatches": problem.draws_matches,
        "matchLimits": " ".join(
            f"{name}={value}"
            for name, value in settings.match_limits().items()
            if value != OPTIONS[name].default
        ),
        "sweeps": [
            {"name": field["name"], "title": field["label"], "scale": field["scale"]}
            for name in map(camel, _SWEPT)
            for field in fields
            if field["name"] == name
        ],
    }


def _field(name: str, value: Value, problem: Problem[Shape]) -> Field:
    option, span = OPTIONS[name], problem.slider(name)
    is_share = option.unit == "%"
    scale = 100 if is_share else 1
    slider: Slider | None = None
    if span:
        slider = {"min": scale * span.low, "max": scale * span.high, "step": scale * span.step}
    is_large = slider or any(choice.help for choice in option.choices.values())
    return {
        "name": camel(name),
        "label": f"{option.label}, %" if is_share else option.label,
        "hint": _hint(name, problem),
        "value": value,
        "control": _control(option),
        "choices": [
            {"value": key, "title": choice.title, "hint": choice.help}
            for key, choice in option.choices.items()
        ],
        "slider": slider,
        "scale": scale,
        "place": "more" if not option.prominent else "main" if is_large else "row",
        "resets": [camel(each) for each in _RESETS.get(name, ())],
        "restarts": name in _RESETS,
        "reframes": name in _REFRAMES,
    }


def _control(option: Option) -> Literal["choice", "switch", "integer", "number"]:
    if option.choices:
        return "choice"
    return "switch" if option.kind is bool else "integer" if option.kind is int else "number"


def _hint(name: str, problem: Problem[Shape]) -> str:
    if name == "scan_size" and isinstance(problem.shape, Surface):
        return "The width of the window."
    return _half_life(problem) if name == "decay" else OPTIONS[name].help


def _half_life(problem: Problem[Shape]) -> str:
    settings, shape = problem.settings, problem.shape
    if isinstance(shape, Surface) and settings.decay:
        return f"Affinity halves every {1 / settings.decay:.2g} windows."
    if math.isinf(settings.half_life) or not isinstance(shape, Curves):
        return "No half-life: distance weakens nothing."
    noun = SYMBOL_NOUNS.get(shape.records[0].alphabet, shape.records[0].unit)
    return f"Half-life: affinity halves every {counted(round(settings.half_life), noun)}."
