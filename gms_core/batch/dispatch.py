"""Feeds records to a pool of workers a few at a time, and outlives lost workers."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from typing import Any, Protocol

from gms_core.batch.task import Recipe, Result
from gms_core.sequence.record import Record

Job = tuple[str, Record]  # the name that its files get, and the record

_CHECK_SECONDS = 5  # without a result, after which the pool is asked whether it can work at all
WORKER_DIED = (
    "Its worker died each time, most likely for lack of memory. Use fewer jobs or a window."
)


class Pool(Protocol):
    backlog: int  # how many records may be under way, which bounds the memory

    def submit(self, record: Record, recipe: Recipe) -> Future[Any]: ...
    def result(self, future: Future[Any]) -> Result | str: ...
    def check(self) -> None: ...
    def close(self) -> None: ...


def run_jobs(pool: Pool, jobs: Iterable[Job], recipe: Recipe) -> Iterator[tuple[str, Result | str]]:
    """Each job's name with its result or its fault, as they finish. `jobs` is read as needed."""
    jobs = iter(jobs)
    running: dict[Future[Any], Job] = {}
    while True:
        for job in islice(jobs, pool.backlog - len(running)):
            running[pool.submit(job[1], recipe)] = job
        if not running:
            return
        done = wait(running, _CHECK_SECONDS, FIRST_COMPLETED).done
        if not done:
            pool.check()
        for future in done:
            name, record = running.pop(future)
            try:
                outcome = pool.result(future)
            except BrokenExecutor:
                wait(running)
                outcome = _run_alone(pool, record, recipe)
            yield name, outcome


def _run_alone(pool: Pool, record: Record, recipe: Recipe) -> Result | str:
    """A worker's death fails all running records. Retry one alone, to see if it is the cause."""
    for _ in range(2):
        try:
            return pool.result(pool.submit(record, recipe))
        except BrokenExecutor:
            continue
    return WORKER_DIED
