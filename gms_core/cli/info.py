"""`gms info`: a row for each record, aligned on a terminal and as TSV elsewhere."""

import argparse
import sys
from collections.abc import Callable

from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.sequence.record import Record
from gms_core.writing.safe import printable, safe_cell

_TITLES = ("id", "length", "alphabet", "topology", "features", "description")


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_output_flag(parser, "TSV, or CSV if it ends in .csv", "the list")


def run(arguments: argparse.Namespace) -> int:
    outputs, records = outputs_of(arguments), read_inputs(arguments)
    for output in outputs:
        if output == "-" and sys.stdout.isatty():
            rows = [_TITLES, *(_row(record, printable) for record in records)]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines = ["  ".join(map(str.ljust, row, [*widths[:-1], 0])) for row in rows]
        else:
            separator = "," if output.lower().endswith(".csv") else "\t"
            rows = [_TITLES, *(_row(record, safe_cell) for record in records)]
            lines = list(map(separator.join, rows))
        write_output(output, "\n".join([*lines, ""]).encode())
    return 0


def _row(record: Record, safe: Callable[[str], str]) -> tuple[str, ...]:
    topology = "circular" if record.circular else "linear"
    length, features = str(len(record)), str(len(record.features))
    return safe(record.id), length, record.alphabet, topology, features, safe(record.description)
