"""The view of composition on genomes with foreign islands, the choice of view included."""

from collections.abc import Iterator
from functools import partial

import gms_core as gms
from benchmarks.generated import SEED
from benchmarks.harness import GMS, Bench, Row, run_process, timed
from benchmarks.islands import tally, with_islands
from benchmarks.tab import open_tab

_ISLANDS = 10
_MOST_MEGABYTES = 1500


def rows(bench: Bench) -> Iterator[Row]:
    for megabases, goal in (0.05, None), (5, bench.unit / 5), (50, 2 * bench.unit):
        length = int(1e6 * megabases)
        bases, ranges = with_islands(
            length, [length // (20 if goal is None else 100)] * _ISLANDS, SEED
        )
        records, case = gms.parse(bases), f"{length:,} bases with {_ISLANDS} islands"
        found, false = tally(gms.stretches(records), ranges)
        quality = f"{found} found, {false} false"
        for words, match in ("", "composition"), (", view not named", None):
            seconds, _ = timed(partial(_coords, records, match))
            yield Row(case + words, "library", seconds, quality, goal, found >= 0.9 * _ISLANDS)
        (path := bench.scratch / "islands.txt").write_text(bases)
        command = partial(run_process, *GMS, "model", path, "-o", bench.scratch / "islands.svg")
        seconds, megabytes = timed(command)
        yield Row(
            f"{case}, to SVG", "command", seconds, "", goal, megabytes < _MOST_MEGABYTES,
            megabytes=megabytes,
        )  # fmt: skip
        if megabases <= 5:
            with open_tab(bench) as tab:
                seconds = tab.fold(bases, "Composition", {})
            yield Row(f"{case}: Run to done", "page", seconds, goal=goal and bench.unit)


def _coords(records: list[gms.Record], match: str | None) -> object:
    return gms.model(records, match=match).coords
