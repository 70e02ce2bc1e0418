"""Where a model is written, shared by the commands that make one."""

import argparse
from typing import TYPE_CHECKING

from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.export.formats import format_of, formats_for, to_bytes
from gms_core.models.model import Model
from gms_core.shapes.shape import Shape

if TYPE_CHECKING:
    from gms_core.colouring.colouring import Colouring


def add_output_argument(parser: argparse.ArgumentParser, shape: type[Shape]) -> None:
    endings = ", ".join(f".{extension}" for extension in formats_for(shape))
    add_output_flag(parser, f"ends in {endings}", "TSV")


def checked_outputs(
    arguments: argparse.Namespace, shape: type[Shape], *other_inputs: str | None
) -> dict[str, str]:
    """The format of each output."""
    outputs = outputs_of(arguments, *other_inputs)
    return {output: "tsv" if output == "-" else format_of(output, shape) for output in outputs}


def write_outputs(model: Model, outputs: dict[str, str], colouring: "Colouring | None") -> None:
    for output, extension in outputs.items():
        write_output(output, to_bytes(model, extension, colouring=colouring))
