"""`gms surface`: fold a grid into a sheet, and write it."""

import argparse
import io
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from gms_core.cli.inputs import add_input_arguments, read_inputs, source_of
from gms_core.cli.progress import run_with_progress
from gms_core.cli.saving import (
    add_output_argument,
    checked_outputs,
    figure_options_of,
    write_outputs,
)
from gms_core.cli.settings import add_flags, options_of
from gms_core.cli.tracks import add_track_flags, track_of
from gms_core.colouring.schemes import colour
from gms_core.export.archive import is_archive, load
from gms_core.models.folding import Folding
from gms_core.models.model import Model
from gms_core.models.surfaces import file_rows, fold_surface
from gms_core.options.settings import OPTIONS
from gms_core.reading.grids import refuse_ragged
from gms_core.reading.limits import MAX_BYTES
from gms_core.reading.source import chunks, naming
from gms_core.shapes.surface import Surface

_KINDS = "an alignment, one sequence to stack or wrap, equally long lines of text, or a picture"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A .gms file as the only FILE is written out again, or refolded if flags ask."
    add_input_arguments(parser, _KINDS)
    add_output_argument(parser, Surface)
    parser.add_argument(
        "--colouring",
        metavar="SCHEME",
        help="conservation, agreement, repetition, symbol, row, column, stretch or fit",
    )
    add_track_flags(parser, "BED, GFF3 or bedGraph file, or ")
    group = parser.add_argument_group("surface")
    group.add_argument(
        "--scan-size",
        type=_window,
        metavar="ROWSxCOLUMNS",
        help="The window, such as 10x14, or one number for both. Default: it follows the grid.",
    )
    group.add_argument(
        "--decay",
        type=float,
        metavar="X",
        help="Affinity halves every 1 / decay windows. Less lets the sheet fold. Default: 0.5, "
        "or 1.5 for lines of text and pictures.",
    )
    own = [name for name, option in OPTIONS.items() if option.only_for == "surfaces"]
    add_flags(group, [*own, "amplifier", "samples", "rng"])


def run(arguments: argparse.Namespace) -> int:
    outputs = checked_outputs(arguments, Surface, arguments.track)
    figure, model = figure_options_of(arguments), _model(arguments)
    print(model.problem.remark(model.names), file=sys.stderr)
    track = track_of(arguments, model.subject)
    colouring = (
        colour(model, arguments.colouring, track=track) if arguments.colouring or track else None
    )
    write_outputs(model, outputs, colouring, figure)
    return 0


def _window(text: str) -> tuple[int, int]:
    sides = text.lower().replace(",", "x").split("x")
    if len(sides) > 2 or not all(side.isdecimal() for side in sides):
        raise argparse.ArgumentTypeError(f"{text!r} is no window. Write it as 10x14, or as 12.")
    return int(sides[0]), int(sides[-1])


def _model(arguments: argparse.Namespace) -> Model:
    options = options_of(arguments)
    if arguments.scan_size:
        options = {"scan_rows": arguments.scan_size[0]} | options
        options["scan_size"] = arguments.scan_size[1]
    if options.pop("circular", None):
        options.setdefault("close_columns", True)
    name, *others = arguments.files
    with naming(name):
        data = b"".join(chunks(source_of(name), MAX_BYTES, unzip=False))
    if is_archive(data) and not others:
        return _again(load(data), options)
    wraps = bool(others or options.get("width") or options.get("stack_units"))
    rows = None
    if not others and arguments.unit == "character":
        stem, keep_case = Path(name).stem.strip("-") or "Grid", arguments.keep_case
        rows = file_rows(data, stem, arguments.alphabet, wraps=wraps, keep_case=keep_case)
    records = rows or read_inputs(arguments, io.BytesIO(data) if name == "-" else None)
    if not (rows or wraps):
        refuse_ragged(data, records)
    return _finished(fold_surface(records, rows is not None, **options))


def _again(saved: Model, options: dict[str, Any]) -> Model:
    if not isinstance(saved.shape, Surface):
        return _finished(fold_surface(saved.as_curves("A surface").records, False, **options))
    if not options:
        return saved
    settings = saved.settings.acting()
    for name in ("stack_units", "width") if "width" in options else ():
        settings.pop(name, None)
    folding = fold_surface(saved.shape.grid.records, False, start=saved, **settings | options)
    return replace(_finished(folding), view=saved.view)


def _finished(folding: Folding) -> Model:
    run_with_progress(folding, "Folding")
    return folding.result()
