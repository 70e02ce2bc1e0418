"""Names that tell apart what users called the same."""

from collections import Counter
from collections.abc import Sequence


def numbered_apart(names: Sequence[str], layout: str) -> list[str]:
    """Each repeated name with its place from 1 in `layout`, and again if that name is taken too.

    >>> numbered_apart(["g", "g", "g.2"], "{}.{}")
    ['g.1', 'g.2.2', 'g.2']
    """
    counts, taken, result = Counter(names), set(names), []
    for number, name in enumerate(names, 1):
        if counts[name] > 1:
            while name in taken:
                name = layout.format(name, number)
            taken.add(name)
        result.append(name)
    return result
