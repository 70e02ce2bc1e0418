"""The gallery's surfaces, which are ours: what a block and a patch look like."""

from collections.abc import Iterator

import numpy as np

import gms_core as gms
from benchmarks.experiments import Experiment, Panel, verdict
from benchmarks.grids import heights, patch_distance, rows_of
from gms_core.examples.grids import COPIES, patched_rows
from gms_core.export.png import thumbnail
from gms_core.sequence.encoding import AMINO_ACIDS

_SIZE = 560
_BLOCK = slice(33, 57)
_REDRAWN = {"a conserved block": 0.05, "no block": 0.45, "a variable block": 0.95}


def sheet_experiments() -> Iterator[Experiment]:
    yield _blocks()
    yield _patch()


def _blocks() -> Experiment:
    panels, figures = [], []
    for heading, rate in _REDRAWN.items():
        rng, rates = np.random.default_rng(0), np.full(90, 0.45)
        rates[_BLOCK] = rate
        codes = rng.integers(0, 20, (49, 90))
        codes = np.where(rng.random((48, 90)) < rates, codes[1:], codes[0])
        model = gms.surface(rows_of(codes, AMINO_ACIDS))
        figures += heights(model, _BLOCK)
        panels.append(Panel(heading, thumbnail(model, _SIZE), f"{figures[-1]:.2f}"))
    return Experiment(
        "Blocks on a surface",
        "Our [surfaces](surfaces.md) should be narrow where an alignment is conserved, and wide "
        "where it varies. These 48 proteins have 45% of their letters redrawn, but 5%, 45% or 95% "
        "in the middle 24 columns. Yellow is conserved.",
        "the distance from the first row to the last in those columns, over its median",
        panels,
        verdict(figures[0] < 0.85 < figures[1] < 1.15 < figures[2]),
    )


def _patch() -> Experiment:
    panels, figures = [], []
    for heading, is_copied, window in (
        ("a copy 4 windows away", True, 8),
        ("a copy 3.56 windows away", True, 9),
        ("no copy", False, 8),
    ):
        own, plain = (
            gms.surface(gms.parse(patched_rows(each)), scan_size=window, sort_rows=False)
            for each in (is_copied, False)
        )
        figures.append(patch_distance(own, COPIES) / patch_distance(plain, COPIES))
        panels.append(Panel(heading, thumbnail(own, _SIZE), f"{figures[-1]:.2f}"))
    return Experiment(
        "A patch on a surface",
        "Two copies of a patch should pull together, but only if they lie a whole number of "
        "windows apart. Among random residues, a square of 24 recurs 32 columns on. Yellow recurs.",
        "the distance between the two squares, over that in the same grid without the copy",
        panels,
        verdict(figures[0] < 0.7 and figures[1] > 0.9),
    )
