"""Records cut into windows. Positions count over all records end to end."""

from itertools import count
from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import ranges
from gms_core.arrays import Ints

# Windows of a size that nobody chose are one of these times a power of ten.
_ROUND_SIZES = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)


class Windows(NamedTuple):
    """Adjoining windows: window i reaches from `edges[i]` to `edges[i + 1]`, in `records[i]`."""

    records: Ints
    edges: Ints


def count_windows(starts: Ints, size: int, span: tuple[int, int]) -> int:
    return int(_within(starts, size, span)[1].sum())


def cut_windows(starts: Ints, size: int, span: tuple[int, int]) -> Windows:
    """The windows that touch `span`. Each record is cut from its start, so its last may be short.

    >>> cut_windows(np.array([0, 25, 40]), 10, (12, 30)).edges.tolist()
    [10, 20, 25, 35]
    """
    first, counts = _within(starts, size, span)
    records = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    lefts = starts[records] + ranges(first, counts) * size
    end = min(int(lefts[-1]) + size, int(starts[records[-1] + 1]))
    return Windows(records, np.append(lefts, [end]).astype(np.int32))


def round_size(least: float) -> int:
    """The smallest round size of a window from `least` up.

    >>> round_size(3), round_size(3900), round_size(4001)
    (10, 4000, 5000)
    """
    sizes = (size * 10**power for power in count() for size in _ROUND_SIZES)
    return int(next(size for size in sizes if size >= least))


def _within(starts: Ints, size: int, span: tuple[int, int]) -> tuple[Ints, Ints]:
    """Each record's first window that touches `span`, and how many do."""
    low, high = (np.clip(end, starts[:-1], starts[1:]) - starts[:-1] for end in span)
    return low // size, np.where(high > low, -(-high // size) - low // size, 0)
