"""`gms matches`: list the repeats within and between sequences."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

from gms_core.alignment.find import find_matches
from gms_core.alignment.formats import to_bedpe, to_paf, to_table
from gms_core.alignment.match import Match
from gms_core.alignment.report import to_report
from gms_core.alignment.scope import choose_scope
from gms_core.alignment.tandem.features import to_bed, to_gff3
from gms_core.alignment.weaker import evalue_to_list
from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.cli.settings import add_flags
from gms_core.errors import InputError
from gms_core.options.settings import MATCH_LIMITS, MAX_EVALUE
from gms_core.sequence.record import Record

_Writer: TypeAlias = Callable[[Sequence[Match], Sequence[Record]], str]
_WRITERS: dict[str, _Writer] = {
    "paf": to_paf,
    "bedpe": to_bedpe,
    "bed": to_bed,
    "gff3": to_gff3,
    "tsv": to_table,
    "csv": partial(to_table, separator=","),
    "txt": to_report,
}
_ENDINGS = ", ".join(f".{name}" for name in _WRITERS)


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_output_flag(parser, f"ends in {_ENDINGS}", "PAF")
    parser.add_argument(
        "--format", choices=_WRITERS, help="default: the output's extension; txt is for reading"
    )
    parser.add_argument(
        "--letters", action="store_true", help="write txt, with each match's aligned letters"
    )
    parser.add_argument(
        "--region",
        action="append",
        metavar="[ID:]START-END",
        help="list only matches that overlap these positions, counted from 1; may be repeated",
    )
    parser.add_argument(
        "--reference",
        metavar="ID|FILE",
        help="list only matches with this record, or with the records of this file",
    )
    add_flags(parser, MATCH_LIMITS)


def run(arguments: argparse.Namespace) -> int:
    writers = _choose_writers(arguments)
    records = read_inputs(arguments)
    reference = _reference(arguments, records)
    records, _ = choose_scope(records, arguments.region, reference)
    matches = find_matches(
        records,
        region=arguments.region,
        reference=reference,
        **{name: getattr(arguments, name) for name in MATCH_LIMITS},
    )
    for output, write in writers.items():
        write_output(output, write(matches, records).encode())
    sure = all(match.evalue <= MAX_EVALUE for match in matches)
    count = f"{len(matches):,} {'significant ' * sure}match{'' if len(matches) == 1 else 'es'}."
    print(f"{count if matches else ''} {matches.note}".strip(), file=sys.stderr)
    if matches.weaker:
        print(to_report(matches.weaker, records), end="", file=sys.stderr)
        print(f"To write them, add --max-evalue {evalue_to_list(matches):g}.", file=sys.stderr)
    return 0


def _reference(
    arguments: argparse.Namespace, records: Sequence[Record]
) -> str | list[Record] | None:
    """The records of the file that --reference names, unless it is the id of a record."""
    name: str | None = arguments.reference
    if name is None or any(record.id == name for record in records):
        return name
    if name != "-" and not Path(name).exists():
        return name
    return read_inputs(argparse.Namespace(**{**vars(arguments), "files": [name]}))


def _choose_writers(arguments: argparse.Namespace) -> dict[str, _Writer]:
    usual = "txt" if arguments.letters else "paf"
    formats = {
        output: arguments.format or Path(output).suffix[1:].lower() or usual
        for output in outputs_of(arguments, arguments.reference)
    }
    for name in formats.values():
        if name not in _WRITERS:
            raise InputError(
                f"Matches cannot be written as .{name}. End the output's name in one of "
                f"{_ENDINGS}, or give --format."
            )
    if arguments.letters and "txt" not in formats.values():
        raise InputError(f"A .{name} file has no place for --letters. Write a .txt file instead.")
    writers = _WRITERS | {"txt": partial(to_report, letters=arguments.letters)}
    return {output: writers[name] for output, name in formats.items()}
