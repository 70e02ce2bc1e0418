"""`gms dotplot`: every position against every other, as matches or as identities."""

import argparse
import sys
from pathlib import Path

from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.cli.settings import add_flags, flag_of
from gms_core.errors import InputError
from gms_core.export.plots.files import IDENTITY_FORMATS, MATCH_FORMATS, identity_file, match_file
from gms_core.export.plots.frame import frame_of
from gms_core.identities.mapped import identity

_LIMITS = ("min_length", "min_identity")


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_output_flag(parser, "a figure (.svg, .png) or numbers (.tsv, .csv; --identity: .npy)", None)
    group = parser.add_argument_group("identity map")
    group.add_argument(
        "--identity", action="store_true", help="plot the identity of every pair of windows"
    )
    group.add_argument(
        "--window", type=int, metavar="N", help="symbols in a window; default: about 1,000 windows"
    )
    add_flags(parser.add_argument_group("dot plot"), _LIMITS)


def run(arguments: argparse.Namespace) -> int:
    limits = {name: value for name in _LIMITS if (value := getattr(arguments, name)) is not None}
    if arguments.identity and limits:
        flags = " and ".join(map(flag_of, limits))
        raise InputError(f"The identity map measures every pair of windows. Leave out {flags}.")
    if arguments.window is not None and not arguments.identity:
        raise InputError("Only the identity map has windows. Add --identity.")
    formats = IDENTITY_FORMATS if arguments.identity else MATCH_FORMATS
    outputs = {output: Path(output).suffix[1:].lower() for output in outputs_of(arguments)}
    for output, extension in outputs.items():
        if extension not in formats:
            known = ", ".join(f".{each}" for each in formats)
            raise InputError(f"This plot cannot be written as {output!r}. Use one of {known}.")
    records = read_inputs(arguments)
    frame = frame_of(records)
    if arguments.identity:
        found = identity(records, window=arguments.window)
        for output, extension in outputs.items():
            write_output(output, identity_file(found, frame, extension))
        summary = (
            f"{len(found.matrix):,} windows of {found.window:,} {frame.unit}. "
            f"Pairs under about {found.floor:.0%} read as unlike."
        )
    else:
        from gms_core.alignment.find import find_matches  # the map needs none of the search
        from gms_core.analysis.diagonals import are_dense

        matches = find_matches(records, **limits)
        for output, extension in outputs.items():
            write_output(output, match_file(matches, frame, extension, matches.note, limits))
        summary = f"{len(matches):,} significant match{'es' * (len(matches) != 1)}. {matches.note}"
        if matches.note or are_dense(matches, records):
            summary = f"{summary.strip()} --identity shows such an input better."
    print(summary.strip(), file=sys.stderr)
    return 0
