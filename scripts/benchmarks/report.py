"""Runs the parts of the benchmark, and prints their rows as Markdown tables."""

import os
import platform
import tempfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

import numpy as np

from benchmarks.harness import Bench, Row
from benchmarks.headline import time_peer, umap_learn
from benchmarks.needs import Needs

_HEADER = """\
| case | through | time | goal | need | growth | quality |
| --- | --- | ---: | ---: | ---: | ---: | --- |"""
_RANKING_HEADER = """\
| case | through | time | need | gap |
| --- | --- | ---: | ---: | ---: |"""
_RANKED_ROWS = 15


def run(parts: Sequence[str], data: Path | None, unit: float | None, report: Path | None) -> None:
    lines = []
    with tempfile.TemporaryDirectory() as scratch:
        for line in _lines(parts, data, unit, Path(scratch)):
            print(line, flush=True)
            lines.append(line)
    if report:
        report.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _lines(
    parts: Sequence[str], data: Path | None, unit: float | None, scratch: Path
) -> Iterator[str]:
    yield (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, NumPy {np.__version__}."
    )
    if unit is None:
        unit, quality = time_peer(umap_learn)
        yield f"U = {unit:.2f} s: umap-learn on the headline case, at {quality}."
    else:
        yield f"U = {unit:.2f} s, as given."
    needs = Needs.measure()
    yield "\n| primitive | native, ns | page, ns |\n| --- | ---: | ---: |"
    for name, cost in needs.native.items():
        yield _cells(name, f"{cost * 1e9:.3g}", f"{needs.page[name] * 1e9:.3g}")

    rows = []
    for part in parts:
        yield f"\n### {part.capitalize()}\n\n{_HEADER}"
        for row in import_module(f"benchmarks.parts.{part}").rows(Bench(unit, data, scratch)):
            rows.append(row)
            yield _format(row, needs)

    yield f"\n### Furthest from what the work needs\n\n{_RANKING_HEADER}"
    counted = [row for row in rows if row.work]
    for row in sorted(counted, key=needs.gap, reverse=True)[:_RANKED_ROWS]:
        times = map(_duration, (row.seconds, needs.seconds(row)))
        yield _cells(row.case, row.interface, *times, f"{needs.gap(row):.1f}")


def _format(row: Row, needs: Needs) -> str:
    goal = _duration(row.goal)
    if row.goal is not None and row.seconds > row.goal:
        goal += " **missed**"
    notes = [row.quality, "**too low**" if row.meets_quality is False else ""]
    notes.append("" if row.megabytes is None else f"{row.megabytes:,.0f} MB")
    return _cells(
        row.case,
        row.interface,
        _duration(row.seconds),
        goal,
        _duration(needs.seconds(row)),
        "" if row.growth is None else f"{row.growth:.1f}",
        ", ".join(filter(None, notes)),
    )


def _cells(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds >= 0.9995:
        return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:,.0f} s"
    return f"{seconds * 1000:.3g} ms"
