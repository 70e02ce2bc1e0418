"""`gms compare`: list how records differ in structure from a reference, and group them."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from gms_core.alignment.formats import record_names
from gms_core.cli.inputs import add_input_arguments, read_inputs
from gms_core.cli.outputs import add_output_flag, outputs_of, write_output
from gms_core.cli.progress import run_with_progress
from gms_core.errors import InputError
from gms_core.sequence.record import Record
from gms_core.stepping import Stepping
from gms_core.variants.difference import Differences
from gms_core.variants.find import search_differences
from gms_core.variants.formats import FORMATS, Format
from gms_core.variants.wording import summary

_ENDINGS = ", ".join(f".{form.extension}" for form in FORMATS.values())


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument(
        "--reference",
        metavar="ID|INDEX|FILE",
        help="a record's id, its index from 0, or a file with one more record; default: the first",
    )
    add_output_flag(parser, f"ends in {_ENDINGS}", "TSV")
    parser.add_argument("--format", choices=FORMATS, help="default: the output's extension")


def run(arguments: argparse.Namespace) -> int:
    names = outputs_of(arguments, arguments.reference)
    outputs = {name: _format_of(name, arguments.format) for name in names}
    records, reference = _with_reference(arguments)

    def work() -> Iterator[tuple[float, Differences | None]]:
        yield 1, (yield from search_differences(records, reference))

    run_with_progress(comparison := Stepping(work()), "Comparing")
    found = comparison.outcome()
    for name, form in outputs.items():
        write_output(name, form.write(found, records).encode())
    print(*summary(found, record_names(records)), sep="\n", file=sys.stderr)
    return 0


def _with_reference(arguments: argparse.Namespace) -> tuple[list[Record], int | str]:
    """The records, and what names the reference among them."""
    records, name = read_inputs(arguments), arguments.reference
    if name is None or any(record.id == name for record in records):
        return records, name or 0
    if name.isdecimal():
        return records, int(name)
    if name != "-" and not Path(name).is_file():
        return records, name
    reference = read_inputs(argparse.Namespace(**{**vars(arguments), "files": [name]}))
    if len(reference) > 1:
        raise InputError(
            f"{name!r} has {len(reference):,} records, and the reference is one. Give the file as "
            "an input, and one of its ids as --reference."
        )
    if reference[0] in records:
        return records, records.index(reference[0])
    return reference + records, 0


def _format_of(output: str, chosen: str | None) -> Format:
    if chosen or not Path(output).suffix:
        return FORMATS[chosen or "tsv"]
    name = f".{Path(output).name.lower()}"
    fitting = [form for form in FORMATS.values() if name.endswith(f".{form.extension}")]
    if not fitting:
        raise InputError(
            f"Differences cannot be written as {Path(output).suffix}. End the output's name in "
            f"one of {_ENDINGS}, or give --format."
        )
    return max(fitting, key=lambda form: len(form.extension))
