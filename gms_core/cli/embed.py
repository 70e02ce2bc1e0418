"""`gms embed`: map the rows of a table, or records."""

import argparse
import sys
from dataclasses import replace
from typing import IO

from gms_core.cli.columns import add_column_arguments, read_columns, table_flags
from gms_core.cli.inputs import add_input_arguments, read_inputs, source_of
from gms_core.cli.progress import run_with_progress
from gms_core.cli.saving import (
    add_output_argument,
    checked_outputs,
    figure_options_of,
    write_outputs,
)
from gms_core.cli.settings import add_settings_arguments, flag_of, options_of
from gms_core.cli.tracks import add_track_flags, track_of
from gms_core.colouring.schemes import colour
from gms_core.errors import InputError
from gms_core.models.folding import fold
from gms_core.reading.files import holds_sequences
from gms_core.reading.source import previewed
from gms_core.reading.table import MAX_TABLE_BYTES
from gms_core.reading.unpacking import unpacked_name
from gms_core.shapes.points import Points
from gms_core.writing.safe import printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "one table (CSV, TSV, .xlsx, PHYLIP, .npy), or files of sequences")
    add_output_argument(parser, Points)
    add_column_arguments(parser)
    add_track_flags(parser)
    add_settings_arguments(parser, "tables")


def run(arguments: argparse.Namespace) -> int:
    outputs = checked_outputs(arguments, Points, arguments.track)
    options, figure = options_of(arguments), figure_options_of(arguments)
    with previewed(source_of(arguments.files[0]), MAX_TABLE_BYTES) as file:
        if is_table := _is_table(arguments, file):
            if arguments.track or arguments.column:
                raise InputError("--track is for records. Colour a table's rows with --label.")
            table = read_columns(file, arguments)
            if arguments.list_columns:
                return 0
            table = replace(table, name="stdin") if arguments.files == ["-"] else table
            folding, note = fold(table, **options), printable(f"{table.name}: {table.note}")
        elif flags := table_flags(arguments):
            raise InputError(f"{flags[0]} is for a table, and these are sequences. Leave it out.")
        else:
            options.pop("circular", None)  # the records carry it
            records = read_inputs(arguments, file)
            folding = fold(records, match="map", **options)
            note = folding.problem.remark(())
    if idle := options.keys() - folding.settings.applies:
        raise InputError(
            f"{flag_of(min(idle))} has no meaning for --method {folding.settings.method} on this "
            "input. Leave it out, or change the method."
        )
    if note:
        print(note, file=sys.stderr)
    track = None if is_table else track_of(arguments, records)
    run_with_progress(folding, "Mapping")
    model = folding.result()
    label = next(iter(arguments.roles), None)
    write_outputs(model, outputs, None if is_table else colour(model, track or label), figure)
    return 0


def _is_table(arguments: argparse.Namespace, file: IO[bytes]) -> bool:
    """`file` is the first one. A column's title may begin with ">", as FASTA does."""
    first, *others = arguments.files
    sequences = holds_sequences(file, arguments.encoding)
    named = unpacked_name(first.lower()).endswith((".csv", ".tsv", ".xlsx", ".npy"))
    if named and (table_flags(arguments) or not (sequences or arguments.alphabet)):
        if others:
            raise InputError("A table is mapped on its own. Give one file.")
        return True
    return not (others or arguments.alphabet or sequences is not False)
