"""What a user may ask of a figure. Each is a keyword of `save`, a flag, and a key of the view."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np

from gms_core.errors import InputError
from gms_core.export.drawing import Sheet
from gms_core.export.labels.label import KINDS
from gms_core.export.view import camera_from, pose_at
from gms_core.models.model import Model
from gms_core.sequence.record import Feature

# Degrees round the upright axis to the right, and then upwards.
_SIDES = {
    "front": (0, 0), "right": (90, 0), "back": (180, 0),
    "left": (-90, 0), "top": (0, 90), "bottom": (0, -90),
}  # fmt: skip
_BACKGROUNDS = ("white", "transparent", "dark")
_PLOTS = ("dotplot", "identity", "nothing")
_MILLIMETRES, _DOTS_PER_INCH = (20, 2000), (30, 2400)


class FigureOptions(TypedDict, total=False):
    """The types of `FIGURE_OPTIONS`. None leaves what the model's view says."""

    title: str | None
    camera: str | Sequence[float] | Mapping[str, Any] | None
    size: float | Sequence[float] | str | None
    resolution: float | None
    background: Literal["white", "transparent", "dark"] | None
    labels: str | Sequence[str | int] | Mapping[str | int, str] | None
    unlabelled: str | Sequence[str] | None
    beside: Literal["dotplot", "identity", "nothing"] | None


class FigureOption(NamedTuple):
    """`check` takes a keyword's value or a flag's text, and gives the value for the view."""

    metavar: str
    help: str
    check: Callable[[Any], Any]


def _title(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"title must be text, not {value!r}.")
    return value


def _camera(value: object) -> dict[str, Any] | list[float] | str:
    """A pose, or else "best" or two angles, which `styled` settles when the shape is known."""
    if isinstance(value, str) and value == "best":
        return value
    if isinstance(value, Mapping):
        camera_from(value)
        return dict(value)
    angles = _numbers(_SIDES.get(value, value) if isinstance(value, str) else value)
    if len(angles) != 2 or abs(angles[1]) > 90:
        raise InputError(
            f"camera must be one of best, {', '.join(_SIDES)}, a saved camera, or two angles such "
            f"as 30,20, the second from -90 to 90, not {value!r}."
        )
    return angles


def _size(value: object) -> list[float]:
    sides, (least, most) = _numbers(value), _MILLIMETRES
    if not (1 <= len(sides) <= 2 and least <= min(sides) and max(sides) <= most):
        raise InputError(
            f"size must be a width such as 89, or a width and a height such as 180x120, in "
            f"millimetres from {least} to {most:,}, not {value!r}."
        )
    return sides


def _resolution(value: object) -> float:
    numbers, (least, most) = _numbers(value), _DOTS_PER_INCH
    if len(numbers) != 1 or not least <= numbers[0] <= most:
        raise InputError(f"resolution must be from {least} to {most:,} dpi, not {value!r}.")
    return numbers[0]


def _background(value: object) -> str:
    if not (isinstance(value, str) and value in _BACKGROUNDS):
        raise InputError(f"background must be one of {', '.join(_BACKGROUNDS)}, not {value!r}.")
    return value


def _beside(value: object) -> str:
    if not (isinstance(value, str) and value in _PLOTS):
        raise InputError(f"beside must be one of {', '.join(_PLOTS)}, not {value!r}.")
    return value


def _labels(value: Any) -> object:
    """They are looked up when the model is known."""
    if not isinstance(value, Iterable):
        raise InputError(f"labels must be a list of names, positions or ranges, not {value!r}.")
    return value


def _unlabelled(value: Any) -> list[str]:
    kinds = value.split(",") if isinstance(value, str) else value
    if kinds == ["all"]:
        return list(KINDS)
    if not (isinstance(kinds, list | tuple) and all(kind in tuple(KINDS) for kind in kinds)):
        raise InputError(f"unlabelled must be all, or some of {', '.join(KINDS)}, not {value!r}.")
    return list(kinds)


def _numbers(value: Any) -> list[float]:
    """The finite numbers in a list or in text such as "180x120". Anything else has none."""
    try:
        parts = re.split("[,x]", value.removesuffix("mm")) if isinstance(value, str) else value
        numbers = np.array(parts, float).ravel()
    except (OverflowError, TypeError, ValueError):
        return []
    return list(numbers.tolist()) if np.isfinite(numbers).all() else []


FIGURE_OPTIONS = {
    "title": FigureOption("TEXT", "default: the description; '' for none", _title),
    "camera": FigureOption(
        "VIEW",
        f"best, {', '.join(_SIDES)}; degrees to the right and up, such as 30,20; or a .gms file's",
        _camera,
    ),
    "size": FigureOption("MM[xMM]", "width, or width and height, in millimetres", _size),
    "resolution": FigureOption("DPI", "of a PNG; default: 300", _resolution),
    "background": FigureOption("KIND", f"{', '.join(_BACKGROUNDS)}; default: white", _background),
    "labels": FigureOption(
        "WHERE[=TEXT]", "a feature, a point's name, a position or a range; may be repeated", _labels
    ),
    "unlabelled": FigureOption(
        "KINDS", f"labels to leave out: all, or some of {','.join(KINDS)}", _unlabelled
    ),
    "beside": FigureOption("PLOT", f"next to the curve: {', '.join(_PLOTS)}", _beside),
}


def checked_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, as JSON values."""
    if unknown := options.keys() - FIGURE_OPTIONS.keys():
        raise TypeError(f"A figure has no {min(unknown)!r}. It has {', '.join(FIGURE_OPTIONS)}.")
    return {n: FIGURE_OPTIONS[n].check(value) for n, value in options.items() if value is not None}


def styled(
    model: Model, options: Mapping[str, Any], added: Sequence[Sequence[Feature]] = ()
) -> Model:
    """The model with the options in its view. Labels may name the `added` features of a track."""
    given = checked_options(options)
    if "labels" in given:
        from gms_core.export.labels.own import labels_for

        given["labels"] = labels_for(model, given["labels"], added)
    if isinstance(angles := given.get("camera"), list):
        given["camera"] = pose_at(model, *angles)
    elif angles == "best":
        given["camera"] = None
    return replace(model, view={**model.view, **given}) if given else model


def plot_of(view: Mapping[str, Any]) -> str | None:
    """The plot that a view asks for beside the curve."""
    plot = _beside(view.get("beside") or "nothing")
    return None if plot == "nothing" else plot


def sheet_of(view: Mapping[str, Any]) -> Sheet:
    """The sheet that a view, or some options, ask for."""
    given = checked_options({name: view.get(name) for name in Sheet._fields})
    return Sheet(tuple(given.pop("size", ())), **given)
