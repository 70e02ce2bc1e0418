"""What a task needs, counted in NumPy's own primitives, and what those cost here.

As a script it prints the costs, which is how the page's Python is asked for its own.
"""

import json
import timeit
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, astuple, dataclass

import numpy as np

from gms_core.arrays import FASTEST_SORT

_ELEMENTS = 100_000


@dataclass(frozen=True, slots=True)
class Work:
    """How many elements a task must put through each primitive, however well it is written."""

    arithmetic: float = 0  # float32 or narrower, on contiguous arrays
    gathers: float = 0
    scatters: float = 0
    sorting: float = 0  # 64-bit keys
    products: float = 0  # the multiply-adds of a matrix product
    parsing: float = 0  # numbers read from text
    deflating: float = 0  # bytes
    objects: float = 0  # Python objects that the result holds

    def __add__(self, other: "Work") -> "Work":
        return Work(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def seconds(self, costs: Mapping[str, float]) -> float:
        return float(sum(count * costs[name] for name, count in asdict(self).items()))


def measure_costs() -> dict[str, float]:
    """The seconds that each primitive of `Work` takes for one element, at best."""
    rng = np.random.default_rng(0)
    weights = rng.random(_ELEMENTS)
    values, spare = weights.astype(np.float32), np.empty(_ELEMENTS, np.float32)
    places, keys = rng.permutation(_ELEMENTS), rng.integers(2**62, size=_ELEMENTS)
    rows = values.reshape(-1, 100)
    lines = [" ".join(f"{value:.6f}" for value in row) for row in rows]
    text = "".join(lines).encode()[:_ELEMENTS]
    primitives: dict[str, Callable[[], object]] = {
        "arithmetic": lambda: np.multiply(values, values, out=spare),
        "gathers": lambda: values.take(places),
        "scatters": lambda: np.bincount(places, weights),
        "sorting": lambda: np.sort(keys, kind=FASTEST_SORT),
        "products": lambda: rows @ rows[:100],
        "parsing": lambda: np.loadtxt(lines),
        "deflating": lambda: zlib.compress(text),
        "objects": lambda: [slice(number) for number in range(_ELEMENTS)],
    }
    costs = {
        name: min(timeit.repeat(call, number=1, repeat=20)) / _ELEMENTS
        for name, call in primitives.items()
    }
    return costs | {"products": costs["products"] / 100}


if __name__ == "__main__":
    print(json.dumps(measure_costs()))
