"""`gms stretches`: list the stretches whose short words differ from the rest."""

import argparse
import sys
from pathlib import Path

from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.cli.settings import add_flags, options_of
from gms_core.composition.formats import WRITERS
from gms_core.composition.scales import Scales
from gms_core.composition.survey import stretches
from gms_core.errors import InputError
from gms_core.reading.wording import counted


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_output_flag(parser, "ends in .tsv or .bed", "TSV")
    parser.add_argument("--format", choices=WRITERS, help="default: the output's extension")
    add_flags(parser, Scales._fields)


def run(arguments: argparse.Namespace) -> int:
    formats = {
        name: arguments.format or Path(name).suffix[1:].lower() or "tsv"
        for name in outputs_of(arguments)
    }
    if unknown := set(formats.values()) - WRITERS.keys():
        raise InputError(
            f"Stretches cannot be written as .{min(unknown)}. End the output's name in .tsv or "
            ".bed, or give --format."
        )
    records = read_inputs(arguments)
    found = stretches(records, **options_of(arguments))
    for name, kind in formats.items():
        write_output(name, WRITERS[kind](found, records).encode())
    print(f"{counted(len(found), 'distinct stretch')}.", file=sys.stderr)
    return 0
