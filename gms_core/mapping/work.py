"""Long computations as generators, so that the page can show their progress and pause them."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

import numpy as np

from gms_core.arrays import Ints

Result = TypeVar("Result")
Work: TypeAlias = Generator[tuple[float, None], None, Result]
"""Yields its progress from 0 to 1, in the form that `Stepping` takes, and returns its result."""

_BLOCK = 1 << 19  # matrix entries held at a time


def portion(work: Work[Result], start: float, end: float) -> Work[Result]:
    """Run `work` as the part of a larger task that lies between two marks of progress."""
    while True:
        try:
            progress, _ = next(work)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        yield start + progress * (end - start), None


def row_blocks(rows: int, width: int) -> list[Ints]:
    """The row numbers of a matrix, in blocks small enough to hold and to pause between."""
    return list(np.array_split(np.arange(rows), min(rows, -(-rows * width // _BLOCK))))
