"""A series of shapes along one setting, each grown from the one before."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gms_core.bridge.names import snake
from gms_core.bridge.pacing import ShapeStep, preview, slices
from gms_core.bridge.workspace import Workspace
from gms_core.models.default_view import LONGEST_PUBLISHED
from gms_core.models.folding import fold
from gms_core.models.model import Model

_LEAST_SAMPLES = 8_000  # small scan sizes need more than the model itself may
# The ranges of the method's own experiments.
_SCAN_SIZES = range(3, 25)
_VALUES = {
    "decay": [step / 100 for step in range(9)],
    "stretch": [0, 0.25, 0.5, 1, 1.5, 2.5, 4, 6.5, 10],
    "min_share": [0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0],  # ever more matches bend the curve
}


class SweepStep(ShapeStep):
    """A step that finishes a shape has the setting's value too."""

    value: float | None


def sweep(workspace: Workspace, *, setting: str) -> Iterator[SweepStep]:
    """Each finished shape with its value. All have the same samples, so the page can blend them."""
    model, name = workspace.model, snake(setting)
    values = scan_sizes(model) if name == "scan_size" else _VALUES[name]
    samples = max(preview(model).settings.samples, min(model.settings.samples, _LEAST_SAMPLES))
    workspace.swept = {}
    for index, value in enumerate(values):
        options: dict[str, Any] = model.settings.to_dict() | {name: value}
        folding = fold(model.records, start=model, **options)
        for _ in slices(folding):
            progress = (index + folding.progress) / len(values)
            step: SweepStep = {"progress": progress, "done": False, "shape": None, "value": None}
            if folding.done:
                model = workspace.swept[value] = folding.result()
                step["value"] = value
                step["shape"] = model.resampled(samples).shape.geometry.to_json()
            yield step
    yield {"progress": 1, "done": True, "shape": None, "value": None}


def scan_sizes(model: Model) -> list[int]:
    size, lengths = model.settings.scan_size, [len(record) for record in model.records]
    is_published = model.settings.match == "phase"
    if is_published and size <= _SCAN_SIZES[-1] and sum(lengths) <= LONGEST_PUBLISHED:
        sizes = [size, *_SCAN_SIZES]
    else:
        sizes = np.geomspace(size / 2, size * 2, 9).round().tolist()
    largest = min(lengths) if is_published else max(lengths)
    slider = model.problem.slider("scan_size")
    smallest = min(slider.low, size) if slider else 2
    return sorted({int(min(max(smallest, each), largest)) for each in sizes})
