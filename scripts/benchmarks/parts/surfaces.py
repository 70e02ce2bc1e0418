"""Alignments folded into sheets, with the sorting of their rows and their samples."""

from collections.abc import Iterator
from functools import partial

import gms_core as gms
from benchmarks.grids import alignment_with_blocks, fasta_of, heights
from benchmarks.harness import GMS, Bench, Row, run_process, timed
from benchmarks.tab import open_tab
from gms_core.export.formats import to_bytes


def rows(bench: Bench) -> Iterator[Row]:
    unit = bench.unit
    for size, goal, page_goal in ((100, 300), unit / 20, unit / 5), ((1000, 1000), 2 * unit, None):
        # Rows that were sorted once are remembered, so each run gets others.
        families = [alignment_with_blocks(seed, size) for seed in range(7)]
        texts, blocks = [fasta_of(family[0]) for family in families], families[0][1:]
        case = f"Alignment of {size[0]:,} by {size[1]:,}"
        seconds, model = timed(partial(_fold_next, iter([*map(gms.parse, texts)])))
        narrow, wide = heights(model, *blocks)
        quality = f"conserved block {narrow:.2f} times as tall as usual, variable {wide:.2f}"
        yield Row(case, "library", seconds, quality, goal, narrow < 0.85 < 1.15 < wide)
        (path := bench.scratch / "family.fasta").write_text(texts[0])
        command = partial(run_process, *GMS, "surface", path, "-o", bench.scratch / "family.png")
        seconds, megabytes = timed(command)
        yield Row(f"{case}, to PNG", "command", seconds, megabytes=megabytes)
        for extension in "svg", "pdf", "glb", "stl":
            seconds, data = timed(partial(to_bytes, model, extension))
            yield Row(
                f"{case}: {extension.upper()}", "library", seconds, f"{len(data) / 1e6:.1f} MB"
            )
        with open_tab(bench) as tab:
            seconds = tab.fold(texts[0], "Surface", {})
        yield Row(f"{case}: Run to done", "page", seconds, goal=page_goal)
    yield _growth()


def _fold_next(inputs: Iterator[list[gms.Record]]) -> gms.Model:
    model = gms.surface(next(inputs))
    assert model.coords.size
    return model


def _growth() -> Row:
    """By default a larger grid gets a larger window, which would hide the cost of its knots."""
    small, large = (
        timed(partial(gms.surface, alignment_with_blocks(0, size)[0], scan_size=12))[0]
        for size in ((316, 316), (1000, 1000))
    )
    return Row("316 by 316, window 12 by 12", "library", small, growth=large / small)
