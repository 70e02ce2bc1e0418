"""Prices the work of a row, so that rows of every kind can be ranked by their room to improve."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from benchmarks import work
from benchmarks.harness import Row, timed_process
from tooling.paths import ROOT

_UNNOTICED = 0.05  # seconds: no user gains from a task getting quicker than this


@dataclass(frozen=True, slots=True)
class Needs:
    """The seconds of each primitive natively and in the page, and of starting NumPy."""

    native: dict[str, float]
    page: dict[str, float]
    start: float

    @classmethod
    def measure(cls) -> Self:
        script = Path(work.__file__).relative_to(ROOT)
        command = (sys.executable, ROOT / "scripts" / "pyodide", script)
        printed = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
        page = json.loads(printed.splitlines()[-1])  # a first run tells of its build before that
        return cls(work.measure_costs(), page, timed_process(sys.executable, "-c", "import numpy"))

    def seconds(self, row: Row) -> float | None:
        """The time of the row's work in bare primitives, where that work is counted."""
        if row.work is None:
            return None
        costs = self.page if row.interface == "page" else self.native
        return row.work.seconds(costs) + (self.start if row.interface == "command" else 0)

    def gap(self, row: Row) -> float:
        """How many times longer the row takes than it needs to, as far as a user could tell."""
        return row.seconds / max(self.seconds(row) or 0, _UNNOTICED)
