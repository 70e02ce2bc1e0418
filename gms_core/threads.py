"""Long work on every core, with the same bits on any number of them.

BLAS splits a sum by its number of threads, and a descent magnifies the difference in rounding until
it shows. So BLAS is held to one thread, and callers cut their work into pieces that depend only on
the input. NumPy releases the interpreter lock, which lets threads run those pieces side by side.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ContextDecorator
from contextvars import ContextVar, copy_context
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Piece = TypeVar("Piece")
Result = TypeVar("Result")

_HAS_THREADS = sys.platform != "emscripten"
_MOST_THREADS = 8  # more would only wait for the lock, which is held between NumPy's calls
_PIECES_AHEAD = 8  # for each thread; enough to even out their loads, and few enough to pause soon
_is_sharing = ContextVar("is_sharing", default=False)


def thread_count() -> int:
    """The cores that this process may use, or fewer if `OMP_NUM_THREADS` says so.

    The workers of joblib and Dask set that variable, and so do not compete for each other's cores.
    """
    if not _HAS_THREADS or _is_sharing.get():
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores or 1, (limit.isdecimal() and int(limit)) or _MOST_THREADS)


def on_threads(function: Callable[[Piece], Result], pieces: Iterable[Piece]) -> list[Result]:
    """`function` of each piece, in order. No call may read what another writes.

    >>> on_threads(abs, [-1, 2, -3])
    [1, 2, 3]
    """
    pieces = list(pieces)
    count = min(thread_count(), len(pieces)) if len(pieces) > 1 else 1
    if count == 1:
        return [function(piece) for piece in pieces]
    return _share(function, pieces, count)


def lazily_on_threads(
    function: Callable[[Piece], Result], pieces: Iterable[Piece]
) -> Iterator[Result]:
    """The same, a few pieces at a time. Nothing runs while the caller is not asking."""
    pieces, count = iter(pieces), thread_count()
    while some := list(islice(pieces, 1 if count == 1 else _PIECES_AHEAD * count)):
        yield from on_threads(function, some)


def _share(function: Callable[[Piece], Result], pieces: list[Piece], count: int) -> list[Result]:
    results: list[Any] = [None] * len(pieces)
    waiting = list(range(len(pieces)))[::-1]

    def work() -> None:
        _is_sharing.set(True)
        try:
            while True:
                try:
                    index = waiting.pop()
                except IndexError:
                    return
                results[index] = function(pieces[index])
        finally:
            waiting.clear()  # after an error or Ctrl-C, the other threads stop too

    with one_blas_thread:
        helpers = []
        try:
            for _ in range(count - 1):
                # A copy of the context carries `np.errstate` along.
                helpers.append(_pool(os.getpid()).submit(copy_context().run, work))
        except RuntimeError:
            pass  # no thread can be started, as while Python exits, so this one does it all
        try:
            copy_context().run(work)
        finally:
            errors = [helper.exception() for helper in helpers if not helper.cancel()]
    for error in filter(None, errors):
        raise error
    return results


@cache
def _pool(process: int) -> "Executor":
    """One for each `process`, since a fork leaves its parent's threads behind."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(os.cpu_count(), "gms")


class _OneBlasThread(ContextDecorator):
    """The limit is the whole process's, so the first to enter sets it and the last lifts it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._limit: Any = None

    def __enter__(self) -> None:
        with self._lock:
            if _HAS_THREADS and not self._users:
                self._limit = _blas().limit(limits=1)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if _HAS_THREADS and not self._users:
                self._limit.restore_original_limits()


@cache
def _blas() -> Any:
    import numpy  # noqa: F401 (only a library that is loaded can be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


one_blas_thread = _OneBlasThread()
