"""`gms info`: a row for each record, aligned on a terminal and as TSV elsewhere."""

import argparse

from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.listing import listing
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.sequence.record import Record

_TITLES = ("id", "length", "alphabet", "topology", "features", "description")


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_output_flag(parser, "TSV, or CSV if it ends in .csv", "the list")


def run(arguments: argparse.Namespace) -> int:
    outputs, records = outputs_of(arguments), read_inputs(arguments)
    rows = [_TITLES, *map(_row, records)]
    for output in outputs:
        write_output(output, listing(rows, output))
    return 0


def _row(record: Record) -> tuple[str, ...]:
    topology = "circular" if record.circular else "linear"
    length, features = str(len(record)), str(len(record.features))
    return record.id, length, record.alphabet, topology, features, record.description
