"""Many items that each bear one of a few names."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Ints


class Categories(NamedTuple):
    """Item i is called `names[indices[i]]`."""

    indices: Ints
    names: tuple[str, ...]


def categorise(items: Iterable[str]) -> Categories:
    """Number the distinct items in the order in which they first occur.

    >>> categorise(["b", "a", "b"])
    Categories(indices=array([0, 1, 0], dtype=int32), names=('b', 'a'))
    """
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(numbers.__getitem__, items), np.int32)
    return Categories(indices, tuple(numbers))
