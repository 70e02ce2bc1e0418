"""Parses the command line, runs one subcommand, and turns bad input into one message."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module

from gms_core.cli.streams import Stopped, optional_notes, stopping_on_signals, write_standard_output
from gms_core.errors import InputError
from gms_core.extras import MissingExtraError
from gms_core.version import __version__

# Each is a module of this package with `configure(parser)` and `run(arguments) -> exit status`.
COMMANDS = {
    "app": "open the page in a browser",
    "info": "list the records of sequence files",
    "model": "fold sequences into a curve",
    "surface": "fold an alignment, a wrapped sequence or a picture into a sheet",
    "matches": "find repeats within and between sequences",
    "stretches": "find stretches of distinct composition, such as foreign islands",
    "compare": "list how records differ from a reference, and group them",
    "distances": "estimate the distances between records, or their tree",
    "dotplot": "draw the dot plot or the identity map",
    "embed": "map the rows of a table, or records",
    "evolve": "find a sequence whose model has a given shape",
    "batch": "model every record, gene or window on its own",
}


def main(argv: Sequence[str] | None = None) -> int:
    with optional_notes():
        try:
            with stopping_on_signals():
                return _run(sys.argv[1:] if argv is None else list(argv))
        except BrokenPipeError:  # the reader left, as `head` does
            return 141
        except (InputError, MissingExtraError, OSError) as error:
            print(f"gms: {error}", file=sys.stderr)
            return 2
        except MemoryError:
            print("gms: Out of memory. Use a shorter input or fewer samples.", file=sys.stderr)
            return 2
        except KeyboardInterrupt as stop:
            return 128 + (stop.number if isinstance(stop, Stopped) else signal.SIGINT)


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="gms", description="See a sequence as a 3D curve.")
    parser.add_argument("--version", action="version", version=f"gms {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:  # importing only the chosen command keeps the start short
            command = import_module(f"gms_core.cli.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    try:
        with redirect_stdout(io.StringIO()) as text:  # argparse would hide a failure to write help
            arguments = parser.parse_args(words)
    finally:
        if text.getvalue():
            write_standard_output([text.getvalue().encode()])
    return int(arguments.run(arguments))
