"""Folding generated inputs, each at one size and at ten times that size, and what follows it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gms_core as gms
from benchmarks.folds import command_row, score, timed_fold
from benchmarks.generated import INPUTS
from benchmarks.harness import Bench, Row, timed

_CASES: list[tuple[int, str, dict[str, Any]]] = [
    (20, "bases", {}),
    (1000, "bases", {}),
    (1000, "residues", {}),
    (1000, "characters", {}),
    (20_000, "residues", {}),
    (20_000, "characters", {}),
    (2000, "bases", {"scan_size": 2}),
    (100_000, "bases", {"scan_size": 1000}),
    (20_000, "residues", {"scan_size": 1000}),
    (10_000, "bases", {"decay": 0}),
    (10_000, "bases", {"decay": 1}),
    (10_000, "bases", {"dim": 2}),
    (10_000, "bases", {"circular": True}),
    (2000, "bases", {"scan_size": 40, "clones": 3}),
    (500, "bases", {"method": "tsne"}),
    (5000, "bases", {"method": "tsne"}),
    (10_000, "bases of a satellite", {}),
    (500_000, "bases", {"scan_size": 100}),
    (10, "related genes", {"match": "phase"}),
    (10, "related genes", {"match": "any"}),
]


def rows(bench: Bench) -> Iterator[Row]:
    source, output = bench.scratch / "generated.txt", bench.scratch / "generated.tsv"
    for count, noun, given in _CASES:
        words = "".join(f", {name.replace('_', ' ')} {value}" for name, value in given.items())
        # Left to choose, the larger input could open in another view, which has other measures.
        options: dict[str, Any] = {"match": "phase"} | given
        small, large = (INPUTS[noun](size) for size in (count, 10 * count))
        seconds, model = timed_fold(small, **options)
        longer, _ = timed_fold(large, **options)
        case, growth = f"{count:,} {noun}{words}", longer / seconds
        yield Row(case, "library", seconds, score(model), growth=growth)
        if count == max(count for count, _, _ in _CASES):
            small, case = large, f"{10 * count:,} {noun}{words}"
        source.write_text(small, encoding="utf-8")
        yield command_row(case, source, output, **options)
    yield from _follow_ups()
    yield from _scans()


def _follow_ups() -> Iterator[Row]:
    """The profiles that are not timed as colourings, and a fold from a warm start."""
    small, large = (gms.model(INPUTS["bases"](length), match="phase") for length in (2000, 20_000))
    tasks: dict[str, Callable[[gms.Model], gms.Model | float]] = {
        "stability": lambda model: float(gms.stability(model).mean()),
        "a warm start at decay 0.05": lambda m: gms.model(m.records, decay=0.05, start=m),
    }
    for name, task in tasks.items():
        seconds, result = timed(partial(task, small))
        growth = timed(partial(task, large))[0] / seconds
        quality = score(result) if isinstance(result, gms.Model) else f"mean {result:.2f}"
        yield Row(f"2,000 bases, {name}", "library", seconds, quality, growth=growth)


def _scans() -> Iterator[Row]:
    small, large = (gms.scan(INPUTS["bases"](1000), samples=count) for count in (500, 5000))
    for method in ("vectors", "affinities", "distances"):
        seconds, longer = (timed(getattr(scanning, method))[0] for scanning in (small, large))
        case = f"{method} of 500 snapshots"
        yield Row(case, "library", seconds, growth=longer / seconds)
