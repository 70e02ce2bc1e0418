"""What the parts of the benchmark share: rows and clocks."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import numpy as np

Result = TypeVar("Result")

GMS = (str(Path(sys.executable).with_name("gms")),)
# An installed package is compiled once, so a timed process may keep its bytecode.
_INSTALLED = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


@dataclass(frozen=True, slots=True)
class Row:
    """One timing. `goal` is in seconds, and `meets_quality` is None where no level is set.

    `growth` is the time at ten times the size over this time.
    """

    case: str
    interface: Literal["library", "command", "page", "peer"]
    seconds: float
    quality: str = ""
    goal: float | None = None
    meets_quality: bool | None = None
    growth: float | None = None
    megabytes: float | None = None


@dataclass(frozen=True, slots=True)
class Bench:
    """`unit` is U: the seconds that umap-learn takes for the headline case on this machine."""

    unit: float
    data: Path | None
    scratch: Path

    def genome(self, word: str) -> Path | None:
        """The file in the data folder with `word` in its name. Says so if there is none."""
        found = sorted(self.data.glob(f"*{word}*")) if self.data else []
        if not found:
            print(f"Skipped: the rows that need a file named *{word}* in --data.")
        return found[0] if found else None


def timed(work: Callable[[], Result], *, budget: float = 1.0) -> tuple[float, Result]:
    """The median seconds of `work`, and its result. It runs up to 7 times within `budget`."""
    times: list[float] = []
    while True:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
        if len(times) == 7 or sum(times) > budget:
            return float(np.median(times)), result


def run_process(*command: str | Path) -> float:
    """Run `command` to its end, and give its peak memory in megabytes."""
    # A child inherits its parent's peak, so a small Python stands between this one and it.
    relay = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    done = subprocess.run(
        [sys.executable, "-c", relay, *command], capture_output=True, text=True, env=_INSTALLED
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return int(done.stdout) / (1e6 if sys.platform == "darwin" else 1e3)


def timed_process(*command: str | Path, budget: float = 2.0) -> float:
    """The median seconds of a whole process."""
    return timed(
        lambda: subprocess.run(command, check=True, capture_output=True, env=_INSTALLED),
        budget=budget,
    )[0]
