"""Every export at two sizes and through the command, beside pandas and Matplotlib."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import gms_core as gms
from benchmarks.harness import GMS, Bench, Row, random_sequence, timed, timed_process
from gms_core.export.archive import dump, load
from gms_core.export.formats import FORMATS, to_bytes
from gms_core.export.png import PIXELS_WIDE, thumbnail
from gms_core.modeling.model import Model


def rows(bench: Bench) -> Iterator[Row]:
    gene = gms.model(random_sequence("dna", 1_000), samples=25_000)
    small, large = (
        gms.model(random_sequence("dna", length), scan_size=24, samples=10 * length)
        for length in (10_000, 100_000)
    )
    for extension in FORMATS:
        seconds, size = _export(gene, extension)
        yield Row(f"{extension}, 1 kb, 25,000 samples", "library", seconds, size)
        seconds, size = _export(small, extension)
        longer, larger = _export(large, extension)
        case = f"{extension}, 10 kb, 100,000 samples"
        yield Row(case, "library", seconds, size, growth=longer / seconds)
        yield Row(f"{extension}, 100 kb, 1,000,000 samples", "library", longer, larger)
    yield Row("thumbnail, 1 kb", "library", timed(lambda: thumbnail(gene))[0])

    saved = dump(large)
    seconds, coords = timed(lambda: load(saved).coords)
    exact = bool(np.array_equal(coords, large.coords))
    quality = "the same coordinates" if exact else "other coordinates"
    yield Row("gms loaded, 1,000,000 samples", "library", seconds, quality, meets_quality=exact)

    source = bench.scratch / "exported.gms"
    gene.save(source)
    for extension in FORMATS:
        seconds = timed_process(*GMS, "model", source, "-o", bench.scratch / f"out.{extension}")
        yield Row(f"{extension} from a .gms file, 1 kb", "command", seconds)

    table = pd.read_csv(io.BytesIO(to_bytes(large, "tsv")), sep="\t", comment="#")
    seconds, _ = timed(lambda: table.to_csv(sep="\t", index=False))
    yield Row("tsv, 1,000,000 samples, by pandas", "peer", seconds)
    for extension in ("png", "svg"):
        seconds, data = timed(partial(_by_matplotlib, gene, extension))
        quality = f"{_size(data)}; a 3D scatter plot of the samples"
        yield Row(f"{extension}, 1 kb, 25,000 samples, by Matplotlib", "peer", seconds, quality)


def _export(model: Model, extension: str) -> tuple[float, str]:
    # Each round gets a fresh copy, so that sampling the curve is part of the time.
    seconds, data = timed(lambda: to_bytes(replace(model), extension))
    return seconds, _size(data)


def _size(data: bytes) -> str:
    return f"{len(data) / 1e6:.3g} MB"


def _by_matplotlib(model: Model, extension: str) -> bytes:
    figure, file = Figure(figsize=(8, 7)), io.BytesIO()
    axes = figure.add_subplot(projection="3d")
    figure.colorbar(axes.scatter(*model.coords.T, c=model.positions))
    figure.savefig(file, format=extension, dpi=PIXELS_WIDE / 8)
    return file.getvalue()
