"""`gms evolve`: a sequence for a shape."""

import argparse
import sys
from pathlib import Path
from typing import get_args

from gms_core.cli.inputs import source_of
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.cli.progress import run_with_progress
from gms_core.cli.saving import add_figure_flags, figure_options_of
from gms_core.cli.streams import standard_input
from gms_core.evolution.files import parse_target
from gms_core.evolution.genome import parse_locks
from gms_core.evolution.named import FUNCTIONS, SHAPES
from gms_core.evolution.search import GENERATIONS, Evolution
from gms_core.export.formats import format_of, to_bytes
from gms_core.reading.read import read
from gms_core.scanner.amplifiers import AMPLIFIERS
from gms_core.sequence.record import Alphabet
from gms_core.shapes.curves import Curves

_FASTA_ENDINGS = (".fasta", ".fa", ".fna", ".faa")
_KEYWORDS = "alphabet length scan_size decay amplifier synonymous generations rng jobs"


def configure(parser: argparse.ArgumentParser) -> None:
    names = ", ".join([*SHAPES, *FUNCTIONS])
    parser.add_argument(
        "target",
        metavar="TARGET",
        help=f"{names}; or a file of x, y and z, a sequence or a .gms model; - is stdin",
    )
    add_output_flag(parser, "the sequence (.fasta), or its model as `gms model` writes it", "FASTA")
    group = parser.add_argument_group("sequence", "What is left out is chosen to suit the target.")
    group.add_argument("--alphabet", choices=get_args(Alphabet))
    group.add_argument("--length", type=int, metavar="N")
    group.add_argument("--scan-size", type=int, metavar="N")
    group.add_argument("--decay", type=float, metavar="X")
    group.add_argument("--amplifier", choices=list(AMPLIFIERS))
    group = parser.add_argument_group("search")
    group.add_argument("--start", metavar="FILE", help="begin with this sequence")
    group.add_argument(
        "--locked", default="", metavar="RANGES", help="positions that stay, such as 1-30,45"
    )
    group.add_argument("--synonymous", action="store_true", help="keep the start's translation")
    group.add_argument(
        "--generations", type=int, default=GENERATIONS, metavar="N", help="default: %(default)s"
    )
    group.add_argument("--rng", type=int, default=0, metavar="N", help="the seed; default: 0")
    group.add_argument("-j", "--jobs", type=int, metavar="N", help="processes; default: all cores")
    add_figure_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    target, start = arguments.target, arguments.start
    arguments.files = [] if target in SHAPES or target in FUNCTIONS else [target]
    outputs = {
        output: None if _is_fasta(output) else format_of(output, Curves)
        for output in outputs_of(arguments, start)
    }
    figure = figure_options_of(arguments)
    evolution = Evolution(
        parse_target(standard_input().read()) if target == "-" else target,
        start=read(source_of(start), alphabet=arguments.alphabet) if start else None,
        locked=parse_locks(arguments.locked),
        **{name: getattr(arguments, name) for name in _KEYWORDS.split()},
    )
    run_with_progress(evolution, "Evolving")
    best = evolution.outcome()
    model = best.turned()
    for output, extension in outputs.items():
        data = to_bytes(model, extension, **figure) if extension else best.to_fasta().encode()
        write_output(output, data)
    print(
        f"{best.goal.measure} {best.distance:.3g}, from {best.scores[0]:.3g}. "
        f"{len(best.sequence):,} symbols; {model.settings.caption()}.",
        file=sys.stderr,
    )
    return 0


def _is_fasta(output: str) -> bool:
    return output in ("-", "/dev/stdout") or Path(output).suffix.lower() in _FASTA_ENDINGS
