"""Many items that each bear one of a few names."""

from collections.abc import Iterable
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
    listed = list(items)
    numbers = {name: number for number, name in enumerate(dict.fromkeys(listed))}
    indices = np.fromiter(map(numbers.__getitem__, listed), np.int32, len(listed))
    return Categories(indices, tuple(numbers))
