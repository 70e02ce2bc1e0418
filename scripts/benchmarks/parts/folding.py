"""The published model, in the library and as a whole process, beside its peers."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import gms_core as gms
from benchmarks.folds import command_row, score, timed_fold
from benchmarks.harness import Bench, Row, timed_process
from benchmarks.headline import CD8A, SCAN_SIZE, time_peer, umap_learn
from benchmarks.quality import measure
from gms_core.arrays import Floats
from gms_core.examples.catalogue import SHORT_DNA
from gms_core.options.choices import METHODS


def rows(bench: Bench) -> Iterator[Row]:
    unit, output = bench.unit, bench.scratch / "curve.tsv"
    yield replace(_named("CD8A", CD8A, 12, 25_000, content=0.52, stress=0.172), goal=unit / 100)
    yield from _peers()
    yield from _other_methods()
    numpy = timed_process(sys.executable, "-c", "import numpy")
    row = command_row("CD8A, to TSV", CD8A, output)
    yield replace(row, quality=f"{row.seconds / numpy:.2f} times importing NumPy", goal=2.5 * numpy)
    yield replace(_named("CD8A", CD8A, 3, 25_000, content=0.68), goal=unit / 15)
    if phage := bench.genome("lambda"):
        yield replace(_named("Phage lambda", phage, 24, 100_000, content=0.38), goal=unit / 5)
    if genome := bench.genome("mycoplasma"):
        yield replace(_named("Mycoplasma", genome, 24, 1_000_000, content=0.38), goal=unit / 4)
        yield command_row("Mycoplasma, to TSV", genome, output, scan_size=24, samples=10**6)

    seconds, model = timed_fold(SHORT_DNA, method="tsne", scan_size=2, samples=15_000)
    jump = measure(SHORT_DNA, model.coords, 2, 0).jump
    row = Row("21 bases, t-SNE", "library", seconds, f"jump {jump:.3f}")
    yield replace(row, goal=unit / 20, meets_quality=jump < 0.5)


def _named(
    name: str, path: Path, size: int, samples: int, *, content: float, stress: float = 1
) -> Row:
    """The row of a file whose curve must reach that `content` and `stress`."""
    sequence = gms.read(path)[0].sequence
    seconds, model = timed_fold(sequence, scan_size=size, samples=samples)
    found = measure(sequence, model.coords, size, 0.04)
    good = found.content >= content and found.stress <= stress and found.jump < 0.5
    case = f"{name}, scan size {size}, {samples:,} samples"
    return Row(case, "library", seconds, str(found), meets_quality=good)


def _other_methods() -> Iterator[Row]:
    """Each method aims at something else than AE's stress, so its own fit is the score."""
    records = gms.read(CD8A)
    for method in (key for key in METHODS if key != "ae"):
        seconds, model = timed_fold(records, method=method)
        yield Row(f"CD8A by {METHODS[method].title}", "library", seconds, score(model))


def _peers() -> Iterator[Row]:
    from openTSNE import TSNE
    from pacmap import PaCMAP
    from sklearn.decomposition import PCA

    peers: dict[str, Callable[[Floats], Any]] = {
        "PCA": lambda table: PCA(3).fit_transform(table),
        "PaCMAP": lambda table: PaCMAP(n_components=3).fit_transform(table),
        "openTSNE": lambda table: TSNE(3, negative_gradient_method="bh", n_jobs=-1).fit(table),
    }
    knots = len(gms.model(gms.read(CD8A), scan_size=SCAN_SIZE, match="phase").shape.points)
    seconds, quality = time_peer(umap_learn, knots)
    yield Row(f"The same by umap-learn on our {knots} knots", "peer", seconds, str(quality))
    for name, mapper in peers.items():
        seconds, quality = time_peer(mapper)
        yield Row(f"The same by {name}", "peer", seconds, str(quality))
