"""What a notebook does with a finished model: the widget's data, the figure and the table."""

import io
from base64 import b64decode
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import matplotlib.pyplot as plt

import gms_core as gms
from benchmarks.counts import sample_work
from benchmarks.file_counts import picture_work
from benchmarks.generated import random_sequence
from benchmarks.harness import Bench, Row, timed
from benchmarks.work import Work
from gms_core.export.colours import colouring_of
from gms_core.export.exhibit import exhibit
from gms_core.notebook.widget import display_data

# The quality, and how to count the work once the clock has stopped.
_Outcome: TypeAlias = tuple[str, Callable[[], Work]]


def rows(_: Bench) -> Iterator[Row]:
    plt.switch_backend("agg")
    small, large = (
        gms.model(random_sequence("dna", length), scan_size=24, samples=10 * length)
        for length in (10_000, 100_000)
    )
    uses: dict[str, Callable[[gms.Model], _Outcome]] = {
        "the widget's data": _widget_data,
        "a cell's display, with its picture": _display,
        "Model.plot, saved as PNG": _figure,
        "Model.to_dataframe": _frame,
    }
    for name, use in uses.items():
        use(small)  # pandas and Matplotlib load parts of themselves on first use
        seconds, (quality, count) = timed(partial(_fresh, use, small))
        growth = timed(partial(_fresh, use, large))[0] / seconds
        case = f"{name}, 10 kb at 100,000 samples"
        yield Row(case, "library", seconds, quality, growth=growth, work=count())


def _fresh(use: Callable[[gms.Model], _Outcome], model: gms.Model) -> _Outcome:
    return use(replace(model))  # a copy, so that sampling the curve is timed too


def _widget_data(model: gms.Model) -> _Outcome:
    size, dim = len(exhibit(model, colouring_of(model))["coords"]), model.settings.dim
    return f"{size / 1e6:.1f} MB of coordinates", lambda: sample_work(size // (4 * dim), dim)


def _display(model: gms.Model) -> _Outcome:
    shown = display_data(model)
    return f"{len(shown)} media types", lambda: picture_work(b64decode(shown["image/png"]))


def _figure(model: gms.Model) -> _Outcome:
    figure, file = model.plot(), io.BytesIO()
    figure.savefig(file, format="png")
    plt.close(figure)
    segments = len(figure.axes[0].collections[0].get_paths())
    return (
        f"{segments:,} segments",
        lambda: Work(objects=2 * segments) + picture_work(file.getvalue()),
    )


def _frame(model: gms.Model) -> _Outcome:
    count = len(model.to_dataframe())
    return (
        f"{count:,} rows",
        lambda: sample_work(count, model.settings.dim) + Work(gathers=2 * count),
    )
