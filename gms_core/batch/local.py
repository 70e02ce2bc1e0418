"""Workers on this machine's cores."""

import pickle
import tempfile
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from typing import Any

from gms_core.batch.task import Recipe, Result, make
from gms_core.sequence.record import Record
from gms_core.workers import cpu_count, start_workers


class LocalPool:
    """Worker processes that hand their results back through files."""

    def __init__(self, jobs: int | None) -> None:
        self._jobs = min(jobs or cpu_count(), 4 * cpu_count())
        self._executor: Any = None
        self._spool = tempfile.TemporaryDirectory(prefix="gms-batch-", ignore_cleanup_errors=True)
        self.backlog = 2 * self._jobs + 1

    def submit(self, record: Record, recipe: Recipe) -> Future[Any]:
        self._executor = self._executor or start_workers(self._jobs, self._spool.name)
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
