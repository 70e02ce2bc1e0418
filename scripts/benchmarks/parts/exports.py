"""Every export at three sizes and through the command, beside pandas and Matplotlib."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import gms_core as gms
from benchmarks import files
from benchmarks.folds import uncached
from benchmarks.generated import random_sequence
from benchmarks.harness import GMS, Bench, Row, timed, timed_process
from gms_core.arrays import Floats
from gms_core.export.archive import dump
from gms_core.export.drawing import USUAL_SHEET
from gms_core.export.formats import FORMATS, formats_for, to_bytes
from gms_core.export.png import thumbnail
from gms_core.reading.table import parse_table
from gms_core.shapes.points import Points

_BUDGET = 0.5  # seconds of repeats for each timing


def rows(bench: Bench) -> Iterator[Row]:
    models = {
        "1 kb, 25,000 samples": gms.model(random_sequence("dna", 1_000), samples=25_000),
        "10 kb, 100,000 samples": _long(10_000),
        "100 kb, 1,000,000 samples": _long(100_000),
    }
    gene, small, large = models.values()
    for extension in FORMATS:
        yield from _exports(models, extension, bench.scratch)
    seconds, data = timed(partial(thumbnail, gene), budget=_BUDGET)
    yield Row("thumbnail, 1 kb", "library", seconds, _size(data))

    seconds, coords = timed(partial(_loaded, dump(large)), budget=_BUDGET)
    growth = seconds / timed(partial(_loaded, dump(small)), budget=_BUDGET)[0]
    exact = bool(np.array_equal(coords, large.coords))
    quality = "the same coordinates" if exact else "other coordinates"
    case = "gms loaded, 1,000,000 samples"
    yield Row(case, "library", seconds, quality, None, exact, growth)
    yield from _maps()

    table = pd.read_csv(io.BytesIO(to_bytes(large, "tsv")), sep="\t", comment="#")
    seconds, _ = timed(lambda: table.to_csv(sep="\t", index=False))
    yield Row("tsv, 1,000,000 samples, by pandas", "peer", seconds)
    for extension in ("png", "svg"):
        seconds, data = timed(partial(_by_matplotlib, gene, extension))
        quality = f"{_size(data)}; a 3D scatter plot of the samples"
        yield Row(f"{extension}, 1 kb, 25,000 samples, by Matplotlib", "peer", seconds, quality)


def _long(length: int) -> gms.Model:
    return gms.model(random_sequence("dna", length), scan_size=24, samples=10 * length)


def _loaded(data: bytes) -> Floats:
    return gms.load(data).coords


def _exports(models: dict[str, gms.Model], extension: str, scratch: Path) -> Iterator[Row]:
    """Each model through the library, and from its `.gms` file through the command."""
    source, output = scratch / "exported.gms", scratch / f"out.{extension}"
    times = [timed(partial(_fresh, model, extension), budget=_BUDGET) for model in models.values()]
    growths = [None, times[2][0] / times[1][0], None]
    for (name, model), (seconds, data), growth in zip(models.items(), times, growths, strict=True):
        case = f"{extension}, {name}"
        yield Row(case, "library", seconds, _size(data), growth=growth)
        if growth is None:
            model.save(source)
            whole = timed_process(*GMS, "model", source, "-o", output, budget=_BUDGET)
            same = output.read_bytes() == data
            quality = "the library's bytes" if same else "other bytes"
            yield Row(case, "command", whole, quality, meets_quality=same)


def _fresh(model: gms.Model, extension: str) -> bytes:
    return to_bytes(uncached(model), extension)


def _maps() -> Iterator[Row]:
    values = files.points(100_000)
    maps = [gms.model(parse_table(files.csv(values[:count]))) for count in (10_000, 100_000)]
    for extension in formats_for(Points):
        (short, _), (seconds, data) = (
            timed(partial(_fresh, model, extension), budget=_BUDGET) for model in maps
        )
        case = f"{extension} of a map, 100,000 rows"
        yield Row(case, "library", seconds, _size(data), growth=seconds / short)


def _size(data: bytes) -> str:
    return f"{len(data) / 1e6:.3g} MB"


def _by_matplotlib(model: gms.Model, extension: str) -> bytes:
    figure, file = Figure(figsize=(8, 7)), io.BytesIO()
    axes = figure.add_subplot(projection="3d")
    figure.colorbar(axes.scatter(*model.coords.T, c=model.positions))
    figure.savefig(file, format=extension, dpi=USUAL_SHEET.resolution)
    return file.getvalue()
