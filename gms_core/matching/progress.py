"""Nests generators that yield how far they are, from 0 to 1, and return a result."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")


def share(
    work: Generator[float, None, Result], start: float, end: float
) -> Generator[float, None, Result]:
    """Run `work` as the part from `start` to `end` of a larger job. Progress never falls."""
    reached = 0.0
    while True:
        try:
            reached = max(reached, next(work))
        except StopIteration as stop:
            result: Result = stop.value
            return result
        yield start + (end - start) * reached


def finish(work: Generator[float, None, Result]) -> Result:
    """Run `work` to its end."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
