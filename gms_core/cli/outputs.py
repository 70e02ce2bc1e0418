"""Where a command writes: the -o flag, the checks of its paths, and the writing."""

import argparse
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from gms_core.cli.streams import standard_output, write_standard_output
from gms_core.errors import InputError
from gms_core.writing.atomic import is_read_only, write_atomically


def add_output_flag(parser: argparse.ArgumentParser, endings: str, default: str | None) -> None:
    """`default` is what goes to standard output without the flag. With None, the flag is needed."""
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        required=default is None,
        metavar="FILE",
        help=f"{endings}; may be repeated" + f"; default: {default} on stdout" * bool(default),
    )


def outputs_of(arguments: argparse.Namespace, *other_inputs: str | None) -> list[str]:
    """Each output once, checked before the work starts, so that a slip costs no time or file."""
    outputs = list(dict.fromkeys(arguments.output or ["-"]))
    inputs = [*arguments.files, *filter(None, other_inputs)]
    for output in outputs:
        _check_writable(output)
        refuse_input(output, inputs)
    return outputs


def refuse_input(output: str, inputs: Iterable[str]) -> None:
    """Refuse an `output` that is one of the `inputs` under any name, or through < or >>."""
    target = _file_behind(output, sys.stdout)
    if target and any(target == _file_behind(name, sys.stdin) for name in inputs):
        name = "Standard output" if output == "-" else repr(output)
        raise InputError(f"{name} is an input too, and would be lost. Choose another name.")


def write_output(output: str, data: bytes | Iterable[bytes]) -> None:
    # Behind /dev/stdout may be a file that the shell appends to, which must not be replaced.
    if output in ("-", "/dev/stdout"):
        write_standard_output([data] if isinstance(data, bytes) else data)
    else:
        write_atomically(output, data)


def _check_writable(output: str) -> None:
    if output == "-":
        standard_output()
        return
    path = Path(output)
    if not path.parent.is_dir():
        raise InputError(f"The folder {str(path.parent)!r} does not exist. Create it first.")
    if path.is_dir():
        raise InputError(f"{output!r} is a folder. Name a file in it.")
    if is_read_only(path):
        raise InputError(f"{output!r} is read-only. Choose another name, or make it writable.")


def _file_behind(name: str, stream: TextIO | None) -> tuple[int, int] | None:
    """The device and inode of the regular file that `name` stands for. "-" is `stream`."""
    try:
        status = os.fstat(stream.fileno()) if name == "-" and stream else Path(name).stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
