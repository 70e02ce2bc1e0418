"""The published model, in the library and as a whole process, beside its peers."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gms_core as gms
from benchmarks.harness import GMS, Bench, Row, run_process, timed, timed_process
from benchmarks.headline import CD8A, time_peer
from benchmarks.quality import measure
from gms_core.arrays import Floats
from gms_core.examples.catalogue import SHORT_DNA


def rows(bench: Bench) -> Iterator[Row]:
    unit = bench.unit
    yield _named("CD8A, scan size 12", CD8A, 12, 25_000, unit / 100, 0.52, 0.172)
    yield from _peers()
    yield _named("CD8A, scan size 3", CD8A, 3, 25_000, unit / 15, 0.68)
    if phage := bench.genome("lambda"):
        yield _named("Phage lambda, scan size 24", phage, 24, 100_000, unit / 5, 0.38)
    if genome := bench.genome("mycoplasma"):
        yield _named("Mycoplasma, scan size 24", genome, 24, 1_000_000, unit, 0.38)
        flags = ("--scan-size", "24", "--samples", "1000000", "-o", str(bench.scratch / "long.tsv"))
        command = (*GMS, "model", str(genome), *flags)
        seconds, peak = timed_process(*command), run_process(*command)
        yield Row(
            "Mycoplasma, to TSV", "command", seconds, meets_quality=peak < 1000, megabytes=peak
        )

    numpy = timed_process(sys.executable, "-c", "import numpy")
    seconds = timed_process(*GMS, "model", CD8A, "-o", bench.scratch / "cd8a.tsv")
    yield Row(
        "CD8A, to TSV",
        "command",
        seconds,
        f"{seconds / numpy:.2f} times importing NumPy",
        2.5 * numpy,
    )

    seconds, coords = timed(partial(_coords, SHORT_DNA, method="tsne", scan_size=2, samples=15_000))
    jump = measure(SHORT_DNA, coords, 2, 0).jump
    yield Row("21 bases, t-SNE", "library", seconds, f"jump {jump:.3f}", unit / 20, jump < 0.5)


def _coords(sequence: Any, **options: Any) -> Floats:
    return gms.model(sequence, **options).coords


def _named(
    case: str, path: Path, size: int, samples: int, goal: float, content: float, stress: float = 1
) -> Row:
    sequence = gms.read(path)[0].sequence
    seconds, coords = timed(partial(_coords, sequence, scan_size=size, samples=samples))
    quality = measure(sequence, coords, size, 0.04)
    good = quality.content >= content and quality.stress <= stress and quality.jump < 0.5
    return Row(f"{case}, {samples:,} samples", "library", seconds, str(quality), goal, good)


def _peers() -> Iterator[Row]:
    from openTSNE import TSNE
    from pacmap import PaCMAP
    from sklearn.decomposition import PCA

    peers: dict[str, Callable[[Floats], Any]] = {
        "PCA": lambda table: PCA(3).fit_transform(table),
        "PaCMAP": lambda table: PaCMAP(n_components=3).fit_transform(table),
        "openTSNE": lambda table: TSNE(3, negative_gradient_method="bh", n_jobs=-1).fit(table),
    }
    for name, mapper in peers.items():
        seconds, quality = time_peer(mapper)
        yield Row(f"The same by {name}", "peer", seconds, str(quality))
