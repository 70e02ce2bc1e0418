"""Workers on this machine's cores."""

import os
import pickle
import shutil
import signal
import tempfile
import threading
import time
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from typing import Any

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from gms_core.batch.task import Recipe, Result, make
from gms_core.sequence.record import Record

_BLAS = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "BLIS_NUM", "VECLIB_MAXIMUM")


class LocalPool:
    """joblib's worker processes, each with one BLAS thread, so that any number gives equal bits."""

    def __init__(self, jobs: int | None) -> None:
        self._jobs = min(jobs or cpu_count(), 4 * cpu_count())
        self._executor: Any = None
        self._spool = tempfile.TemporaryDirectory(prefix="gms-batch-", ignore_cleanup_errors=True)
        self.backlog = 2 * self._jobs + 1

    def submit(self, record: Record, recipe: Recipe) -> Future[Any]:
        self._executor = self._executor or ProcessPoolExecutor(
            self._jobs,
            initializer=_start_worker,
            initargs=(os.getpid(), self._spool.name),
            env={f"{name}_THREADS": "1" for name in _BLAS},
        )
        try:
            future: Future[Any] = self._executor.submit(_spool, record, recipe, self._spool.name)
        except BrokenExecutor:
            self._stop()
            return self.submit(record, recipe)
        return future

    def result(self, future: Future[Any]) -> Result | str:
        path = Path(future.result())
        outcome: Result | str = pickle.loads(path.read_bytes())
        path.unlink()
        return outcome

    def check(self) -> None:
        """These workers run this very installation, and the loss of one fails its futures."""

    def close(self) -> None:
        self._stop()
        self._spool.cleanup()

    def _stop(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
        self._executor = None


def _spool(record: Record, recipe: Recipe, folder: str) -> str:
    """Answer with a file's name: a worker killed within a long answer would hang the pool."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        pickle.dump(make(record, recipe), file)
    return file.name


def _start_worker(parent: int, spool: str) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        shutil.rmtree(spool, ignore_errors=True)
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's number
        threading.Thread(target=watch, daemon=True).start()
