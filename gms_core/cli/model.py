"""`gms model`: fold sequences into a curve, and write it."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.progress import run_with_progress
from gms_core.cli.saving import (
    add_output_argument,
    checked_outputs,
    figure_options_of,
    write_outputs,
)
from gms_core.cli.settings import add_settings_arguments, options_of
from gms_core.cli.tracks import add_track_flags, track_of
from gms_core.models.folding import fold
from gms_core.models.model import Model
from gms_core.models.recipe import resolve
from gms_core.options.settings import OPTIONS
from gms_core.sequence.record import Record
from gms_core.shapes.curves import Curves

if TYPE_CHECKING:
    from gms_core.colouring.colouring import Colouring

_FOLLOW_LENGTH = ("scan_size", "samples")
_OF_LOOPS = ("circular", "rounds")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A .gms file as the only FILE is written out again, or refolded if flags ask."
    add_input_arguments(parser)
    add_output_argument(parser, Curves)
    parser.add_argument(
        "--region",
        action="append",
        metavar="[ID:]START-END",
        help="model only these positions, counted from 1; may be repeated",
    )
    parser.add_argument("--colouring", metavar="SCHEME", help="position, symbol, gc, features...")
    add_track_flags(parser, "BED, GFF3 or bedGraph file, or ")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    outputs = checked_outputs(arguments, Curves, arguments.track)
    figure = figure_options_of(arguments)
    model, inputs = _model(arguments)
    if reason := model.settings.reason:
        print(f"{reason} --match chooses another view.", file=sys.stderr)
    if model.note:
        print(model.note, file=sys.stderr)
    write_outputs(model, outputs, _colouring(model, inputs, arguments), figure)
    return 0


def _model(arguments: argparse.Namespace) -> tuple[Model, Sequence[Record]]:
    """The model, and the records of the files before any region was cut from them."""
    options, saved = options_of(arguments), None
    records: Sequence[Record]
    if len(arguments.files) == 1 and arguments.files[0].lower().endswith(".gms"):
        from gms_core.export.archive import load

        saved = load(arguments.files[0])
        if not (options or arguments.region):
            return saved, saved.records
        records = saved.records
        options = _carried_settings(saved, options, is_region=bool(arguments.region)) | options
    else:
        records = read_inputs(arguments)
    inputs = records
    if arguments.region:
        from gms_core.sequence.regions import region_named

        records, saved = [region_named(records, text) for text in arguments.region], None
    folding = fold(saved.subject if saved else records, start=saved, **options)
    run_with_progress(folding, "Folding")
    return replace(folding.result(), view=saved.view) if saved else folding.result(), inputs


def _carried_settings(saved: Model, given: dict[str, Any], *, is_region: bool) -> dict[str, Any]:
    """The saved settings, less those whose defaults follow from something that is changing."""
    settings = saved.settings.acting()
    if is_region:  # it is a line, and is drawn in more detail unless the user chose otherwise
        rest = {name: value for name, value in settings.items() if name not in _FOLLOW_LENGTH}
        usual = resolve(saved.subject, rest).to_dict()
        chosen = {name: value for name, value in settings.items() if value != usual[name]}
        settings = {n: value for n, value in (rest | chosen).items() if n not in _OF_LOOPS}
    for name, value in given.items():
        for dependent in OPTIONS[name].resets if value != settings.get(name) else ():
            settings.pop(dependent, None)
    return settings


def _colouring(
    model: Model, inputs: Sequence[Record], arguments: argparse.Namespace
) -> "Colouring | None":
    track = track_of(arguments, model.records, inputs)
    if not (arguments.colouring or track):
        return None
    from gms_core.colouring.schemes import colour

    return colour(model, arguments.colouring or "track", track=track)
