"""Long work that its caller advances piece by piece, and pauses by not asking."""

from collections.abc import Generator, Iterator
from time import perf_counter
from typing import Generic, TypeAlias, TypeVar

from gms_core.threads import one_blas_thread

State = TypeVar("State")
Result = TypeVar("Result")

# Yields its progress from 0 to 1, as a stage of `Stepping` that has no state yet.
Work: TypeAlias = Generator[tuple[float, None], None, Result]


def portion(work: Work[Result], start: float, end: float) -> Work[Result]:
    """Run `work` as the part of a larger task that lies between two marks of progress."""
    while True:
        try:
            progress, _ = next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        yield start + progress * (end - start), None


@one_blas_thread
def complete(work: Work[Result]) -> Result:
    """Run `work` to its end."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result


class Stepping(Generic[State]):
    """Drives `work`, which yields its progress from 0 to 1 and its state so far, if it has one."""

    def __init__(self, work: Iterator[tuple[float, State | None]]) -> None:
        self._work = work
        self.state: State | None = None
        self.progress = 0.0
        self.done = False

    @one_blas_thread
    def step(self, count: int = 1) -> None:
        """Take up to `count` steps."""
        for _ in range(count):
            report = next(self._work, None)
            if report is None:
                self.done, self.progress = True, 1.0
                return
            self.progress = max(self.progress, report[0])
            if report[1] is not None:
                self.state = report[1]

    @one_blas_thread
    def advance(self, seconds: float) -> None:
        """Step for about `seconds`, and at least once. The result does not depend on the pace."""
        deadline = perf_counter() + seconds
        self.step()
        while not self.done and perf_counter() < deadline:
            self.step()

    @one_blas_thread
    def finish(self) -> None:
        """Step until the work is done."""
        while not self.done:
            self.step()

    def outcome(self) -> State:
        """Finish the work and give its last state."""
        self.finish()
        if self.state is None:
            raise RuntimeError("The work ended without a result.")
        return self.state
