"""The check of an output's path, shared by the commands that write files."""

from collections.abc import Iterable
from pathlib import Path

from gms_core.errors import InputError


def check_output(output: str, inputs: Iterable[str]) -> None:
    """Refuse before the work starts, so that a slip costs neither time nor an input file."""
    if output == "-":
        return
    path = Path(output)
    if not path.parent.is_dir():
        raise InputError(f"The folder {str(path.parent)!r} does not exist. Create it first.")
    if path.is_file() and any(Path(file).exists() and path.samefile(file) for file in inputs):
        raise InputError(f"{output!r} is an input too, and would be lost. Choose another name.")
