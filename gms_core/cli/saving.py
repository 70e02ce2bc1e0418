"""Where a model is written, shared by the commands that make one."""

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.errors import InputError
from gms_core.export.figure_options import FIGURE_OPTIONS, checked_options
from gms_core.export.formats import format_of, formats_for, to_bytes
from gms_core.models.model import Model
from gms_core.shapes.points import Points
from gms_core.shapes.shape import Shape

if TYPE_CHECKING:
    from gms_core.colouring.colouring import Colouring


def add_output_argument(parser: argparse.ArgumentParser, shape: type[Shape]) -> None:
    endings = ", ".join(f".{extension}" for extension in formats_for(shape))
    add_output_flag(parser, f"ends in {endings}", "TSV")
    # For a table, --label names a column.
    add_figure_flags(parser, label_flag="--point" if issubclass(shape, Points) else "--label")


def add_figure_flags(
    parser: argparse.ArgumentParser,
    names: Iterable[str] = FIGURE_OPTIONS,
    label_flag: str = "--label",
) -> None:
    group = parser.add_argument_group("figure")
    for name in names:
        option = FIGURE_OPTIONS[name]
        flag, action = (label_flag, "append") if name == "labels" else (f"--{name}", "store")
        group.add_argument(flag, dest=name, action=action, metavar=option.metavar, help=option.help)


def figure_options_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """The figure's flags, checked before the work starts, as keywords for `to_bytes`."""
    given = {name: getattr(arguments, name, None) for name in FIGURE_OPTIONS}
    if (source := given["camera"]) and source.lower().endswith(".gms"):
        from gms_core.export.archive import load

        given["camera"] = load(source).view.get("camera")
        if given["camera"] is None:
            raise InputError(f"{source!r} holds no camera. Turn the shape in the page and save it.")
    return checked_options(given)


def checked_outputs(
    arguments: argparse.Namespace, shape: type[Shape], *other_inputs: str | None
) -> dict[str, str]:
    """The format of each output."""
    outputs = outputs_of(arguments, *other_inputs)
    return {output: "tsv" if output == "-" else format_of(output, shape) for output in outputs}


def write_outputs(
    model: Model, outputs: dict[str, str], colouring: "Colouring | None", figure: dict[str, Any]
) -> None:
    for output, extension in outputs.items():
        write_output(output, to_bytes(model, extension, colouring=colouring, **figure))
