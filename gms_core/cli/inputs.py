"""The arguments that say what to read, shared by every command that takes sequences."""

import argparse
import sys
from dataclasses import replace
from typing import IO, BinaryIO, get_args

from gms_core.cli.streams import standard_input
from gms_core.reading.read import read
from gms_core.sequence.record import Alphabet, Record, Unit
from gms_core.writing.safe import printable

_KINDS = "FASTA, FASTQ, GenBank, an alignment, another sequence file or plain text"


def add_input_arguments(parser: argparse.ArgumentParser, kinds: str = _KINDS) -> None:
    """Add FILE..., --alphabet, --unit, --keep-case, --encoding and --circular."""
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help=f"{kinds}, compressed or not; - is stdin",
    )
    group = parser.add_argument_group("reading")
    group.add_argument("--alphabet", choices=get_args(Alphabet), help="default: guessed")
    group.add_argument(
        "--unit", choices=get_args(Unit), default="character", help="what one symbol of a text is"
    )
    group.add_argument("--keep-case", action="store_true", help="tell a from A in a text")
    group.add_argument("--encoding", metavar="NAME", help="such as gbk or cp1251. Default: guessed")
    # Not from the settings' declarations, which would load NumPy just to read a file.
    group.add_argument(
        "--circular",
        action=argparse.BooleanOptionalAction,
        help="Joins the ends. Default: as the file says.",
    )


def source_of(file: str) -> str | BinaryIO:
    """What `read` takes for one FILE argument."""
    return standard_input() if file == "-" else file


def read_inputs(arguments: argparse.Namespace, first: IO[bytes] | None = None) -> list[Record]:
    """The records of all the files, of which the `first` may be open already.

    What was guessed or dropped goes to standard error.
    """
    records: list[Record] = []
    for file in arguments.files:
        found = read(
            first if first and not records else source_of(file),
            alphabet=arguments.alphabet,
            unit=arguments.unit,
            keep_case=arguments.keep_case,
            encoding=arguments.encoding,
        )
        print(printable(f"{'stdin' if file == '-' else file}: {found.note}"), file=sys.stderr)
        records += found
    if arguments.circular is None:
        return records
    return [replace(record, circular=arguments.circular) for record in records]
