"""Standard streams that may be closed, full or slow, and the signals that end a command."""

import os
import select
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any, BinaryIO, TextIO, cast

from gms_core.errors import InputError


class Stopped(KeyboardInterrupt):
    """A signal asked the command to end. As after Ctrl-C, unfinished files are removed."""

    def __init__(self, number: int) -> None:
        self.number = number


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("Standard input is closed. Name a file in place of -.")
    return sys.stdin.buffer


def standard_output() -> TextIO:
    if sys.stdout is None:
        raise InputError("Standard output is closed. Name a file with -o.")
    return sys.stdout


def write_standard_output(pieces: Iterable[bytes]) -> None:
    """Write every byte or raise. One call may take only a part, or nothing from a full pipe."""
    stream = standard_output()
    stream.flush()
    # Past the buffer, so that nothing is left over to fail again when Python exits.
    raw: Any = getattr(stream.buffer, "raw", stream.buffer)
    for piece in pieces:
        rest = memoryview(piece)
        while rest:
            if (written := raw.write(rest)) is None:
                select.select([], [raw], [])
            rest = rest[written or 0 :]


def _discard(stream: TextIO) -> None:
    """Send the rest of a broken stream nowhere. Python would complain again at exit."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


class _Notes:
    """Standard error, whose failure must not cost the results."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            _discard(self._stream)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def optional_notes() -> Iterator[None]:
    """Drop notes that cannot be written. With no standard error, `print` would use the output."""
    with (
        open(os.devnull, "w") as nowhere,  # noqa: PTH123 (no path of the user's)
        redirect_stderr(cast(TextIO, _Notes(sys.stderr or nowhere))),
    ):
        yield


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Raise `Stopped` at SIGTERM and SIGHUP, unless they are ignored, as under nohup."""

    def stop(number: int, _: object) -> None:
        raise Stopped(number)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    may_handle = threading.current_thread() is threading.main_thread()
    handled = [n for n in numbers if may_handle and signal.getsignal(n) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
