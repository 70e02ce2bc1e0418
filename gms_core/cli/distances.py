"""`gms distances`: the distances between records, or their tree."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from gms_core.arrays import Floats
from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.cli.progress import run_with_progress
from gms_core.errors import InputError
from gms_core.kinship.distances import record_distances
from gms_core.kinship.formats import to_newick, to_phylip, to_tsv
from gms_core.kinship.joining import neighbour_joining
from gms_core.sequence.canonical import canonical_order
from gms_core.sequence.record import Record
from gms_core.stepping import Stepping, portion

_EXTENSIONS = {
    "tsv": ("tsv",),
    "phylip": ("phy", "phylip", "dist"),
    "newick": ("nwk", "newick", "tree", "tre"),
}
_MATRIX_WRITERS = {"tsv": to_tsv, "phylip": to_phylip}
_MATRIX_SHARE = 0.3  # of the progress, where a tree follows


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_output_flag(parser, "ends in .tsv, .phy or .nwk", "TSV")
    parser.add_argument(
        "--format",
        choices=_EXTENSIONS,
        help="default: the output's extension; newick is the neighbour-joining tree",
    )


def run(arguments: argparse.Namespace) -> int:
    outputs = {name: arguments.format or _format_of(name) for name in outputs_of(arguments)}
    records = read_inputs(arguments)
    if len(records) < 2:
        raise InputError("There is only one record, and a distance needs two. Give more.")
    run_with_progress(
        work := Stepping(_measure(records, "newick" in outputs.values())), "Comparing"
    )
    matrix, newick = work.outcome()
    names = [record.id for record in records]
    for output, kind in outputs.items():
        lines = [newick] if kind == "newick" else _MATRIX_WRITERS[kind](matrix, names)
        write_output(output, (line.encode() for line in lines))
    return 0


def _format_of(output: str) -> str:
    extension = Path(output).suffix[1:].lower() or "tsv"
    for name, extensions in _EXTENSIONS.items():
        if extension in extensions:
            return name
    raise InputError(
        f"Distances cannot be written as .{extension}. End the output's name in .tsv, .phy or "
        ".nwk, or give --format."
    )


def _measure(
    records: Sequence[Record], with_tree: bool
) -> Iterator[tuple[float, tuple[Floats, str] | None]]:
    """The matrix, and the tree in Newick if it is asked for."""
    matrix = yield from portion(record_distances(records), 0, _MATRIX_SHARE if with_tree else 1)
    newick = ""
    if with_tree:
        # The order settles ties between joins, so it must not be the file's.
        order = canonical_order(records)
        joining = neighbour_joining(matrix[np.ix_(order, order)])
        tree = yield from portion(joining, _MATRIX_SHARE, 1)
        newick = to_newick(tree, [records[index].id for index in order])
    yield 1, (matrix, newick)
