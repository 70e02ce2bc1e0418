"""Workers of a Dask cluster."""

import logging
import pickle
from concurrent.futures import CancelledError, Future
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gms_core.batch.dispatch import WORKER_DIED
from gms_core.batch.task import Recipe, Result, make
from gms_core.errors import InputError
from gms_core.extras import require
from gms_core.sequence.record import Record
from gms_core.version import __version__

_CONNECT_SECONDS = 10
# The standard library looks this up, as no function of ours can run where GMS is missing.
_VERSION_OF_TASKS = "gms_core.batch.task:__version__"


class _Task(NamedTuple):
    """Runs as it is unpickled, which a worker does as its task.

    Sent as a plain call, it would kill a worker that lacks GMS before that could report anything.
    """

    record: Record
    recipe: Recipe

    def __reduce__(self) -> tuple[Any, ...]:
        return make, (self.record, self.recipe)


class ClusterPool:
    """The workers of a Dask scheduler, which itself hands a lost worker's records to the others."""

    def __init__(self, address: str) -> None:
        self._dask = require("distributed", "cluster")
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler answers at {address!r}. Give the address that "
                "`dask scheduler` prints, such as tcp://127.0.0.1:8786."
            ) from error
        self._checked: set[str] = set()
        self._has_warned = False
        try:
            self.check()
        except BaseException:
            self.close()
            raise
        self._executor = self._client.get_executor(pure=False)
        self.backlog = max(64, 4 * sum(self._client.nthreads().values()))

    def submit(self, record: Record, recipe: Recipe) -> Future[Any]:
        task = require("cloudpickle", "cluster").dumps(_Task(record, recipe))
        future: Future[Any] = self._executor.submit(pickle.loads, task)
        return future

    def result(self, future: Future[Any]) -> Result | str:
        try:
            outcome: Result | str = future.result()
        except ImportError:  # a worker has joined since the last check
            self.check()
            raise
        except self._dask.KilledWorker:
            return WORKER_DIED
        except CancelledError as error:
            raise ConnectionError("The scheduler is gone. Run again to finish the rest.") from error
        return outcome

    def check(self) -> None:
        """Refuse any new worker that cannot run the tasks, and say so if there is none."""
        workers = set(self._client.nthreads())
        if not workers and not self._has_warned:
            logging.getLogger("gms_core").warning("The scheduler has no worker. Waiting for one.")
            self._has_warned = True
        if new := sorted(workers - self._checked):
            found = self._client.run(
                resolve_name, _VERSION_OF_TASKS, workers=new, on_error="return"
            )
            for address, version in found.items():
                if not isinstance(version, OSError):  # a worker that has just left
                    _require_same(address, version)
                    self._checked.add(address)

    def close(self) -> None:
        self._client.close()


def _require_same(address: str, version: str | Exception) -> None:
    if version != __version__:
        fault = f"has GMS {version}" if isinstance(version, str) else f"cannot load GMS ({version})"
        raise InputError(
            f"The Dask worker at {address} {fault}. Install gms-core {__version__} on every worker."
        )
