"""`gms info`: a row for each record, aligned on a terminal and as TSV elsewhere."""

import argparse
import sys

from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.sequence.record import Record
from gms_core.writing.safe import printable, safe_cell

_TITLES = ("id", "length", "alphabet", "topology", "features", "description")


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    rows = [_TITLES, *map(_row, read_inputs(arguments))]
    if sys.stdout.isatty():
        rows = [tuple(map(printable, row)) for row in rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, [*widths[:-1], 0])) for row in rows)
    else:
        lines = ("\t".join(map(safe_cell, row)) for row in rows)
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in lines)
    sys.stdout.flush()
    return 0


def _row(record: Record) -> tuple[str, ...]:
    topology = "circular" if record.circular else "linear"
    length, features = str(len(record)), str(len(record.features))
    return record.id, length, record.alphabet, topology, features, record.description
