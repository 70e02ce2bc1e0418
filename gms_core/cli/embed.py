"""`gms embed`: map the rows of a table by Affinity Embedding or t-SNE."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gms_core.cli.inputs import source_of
from gms_core.cli.outputs import check_output
from gms_core.cli.progress import run_with_progress
from gms_core.errors import InputError
from gms_core.export.maps import MAP_FORMATS, PICTURES, map_format_of, map_to_bytes
from gms_core.mapping.estimators import ESTIMATORS, METRICS, TSNE, AffinityEmbedding, Mapper
from gms_core.reading.table import Table, read_table
from gms_core.writing.atomic import write_atomically
from gms_core.writing.safe import printable

if TYPE_CHECKING:
    from gms_core.colouring.colouring import Colouring

_FLAGS: dict[str, dict[str, Any]] = {
    "n_components": {"type": int, "choices": (2, 3), "help": f"default {Mapper.n_components}"},
    "standardize": {
        "action": "store_const",
        "const": True,
        "help": "give every column the same variance, as mixed units call for",
    },
    "metric": {"choices": METRICS, "help": "precomputed: TABLE is a square matrix of distances"},
    "affinity": {
        "choices": ("density", "precomputed"),
        "help": "precomputed: TABLE is a square matrix of affinities (AE)",
    },
    "n_neighbors": {
        "type": int,
        "help": f"neighbours of a row (AE); default {AffinityEmbedding.n_neighbors}",
    },
    "perplexity": {
        "type": float,
        "help": f"effective neighbours of a row (t-SNE); default {TSNE.perplexity:g}",
    },
    "max_iter": {"type": int, "help": "steps on the full table; default: by its size"},
    "random_state": {"type": int, "help": f"the seed; default {Mapper.random_state}"},
}
_AS_IN_MODEL = {"n_components": ["--dim"], "random_state": ["--rng"]}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table", metavar="TABLE", help="CSV, TSV or .npy, gzipped or not; - is stdin"
    )
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        metavar="PATH",
        help=f"ends in {', '.join(f'.{extension}' for extension in MAP_FORMATS)}; may be "
        "repeated; default: TSV on standard output",
    )
    parser.add_argument(
        "--label",
        metavar="COLUMN",
        help="title or number of the column that colours the points; it is left out of the map",
    )
    group = parser.add_argument_group("map")
    group.add_argument(
        "--method", choices=ESTIMATORS, default="ae", help="Affinity Embedding (default) or t-SNE"
    )
    for name, flag in _FLAGS.items():
        group.add_argument(*_AS_IN_MODEL.get(name, []), _flag(name), dest=name, **flag)


def run(arguments: argparse.Namespace) -> int:
    outputs = arguments.output or ["-"]
    formats = ["tsv" if output == "-" else map_format_of(output) for output in outputs]
    for output in outputs:
        check_output(output, [arguments.table])
    estimator = _estimator(arguments)
    table = read_table(source_of(arguments.table), label=arguments.label)
    name = "stdin" if arguments.table == "-" else arguments.table
    print(printable(f"{name}: {table.note}"), file=sys.stderr)

    layout = estimator.start(table.values)
    run_with_progress(layout, "Mapping")
    coords = layout.coords
    colouring = _colouring(table, arguments.label) if set(formats) & set(PICTURES) else None
    for output, extension in zip(outputs, formats, strict=True):
        data = map_to_bytes(
            coords,
            table,
            extension,
            colouring=colouring,
            title=Path(name).name,
            note=repr(estimator),
        )
        if output == "-":
            sys.stdout.buffer.write(data)
        else:
            write_atomically(output, data)
    return 0


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _estimator(arguments: argparse.Namespace) -> Mapper:
    estimator = ESTIMATORS[arguments.method]()
    given = {name: value for name in _FLAGS if (value := getattr(arguments, name)) is not None}
    if foreign := given.keys() - estimator.get_params():
        raise InputError(
            f"{_flag(min(foreign))} has no meaning for --method {arguments.method}. "
            "Leave it out, or change the method."
        )
    return estimator.set_params(**given)


def _colouring(table: Table, asked: str | None) -> "Colouring | None":
    from gms_core.colouring.points import colour_labels, default_label

    title = default_label(table, asked is not None)
    return None if title is None else colour_labels(title, table.labels[title])
