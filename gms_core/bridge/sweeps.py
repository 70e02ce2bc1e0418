"""A series of shapes along one setting, each grown from the one before."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gms_core.bridge.names import snake
from gms_core.bridge.pacing import ShapeStep, preview, slices
from gms_core.bridge.workspace import Workspace
from gms_core.models.default_view import LONGEST_PUBLISHED
from gms_core.models.folding import fold
from gms_core.models.model import Model

_LEAST_SAMPLES = 8_000  # small scan sizes need more than the model itself may
# The ranges of the method's own experiments. A shape follows the ratio of two scan sizes.
_SCAN_SIZES = 3, 4, 5, 6, 8, 10, 12, 15, 19, 24
_VALUES = {
    "decay": [step / 100 for step in range(9)],
    "stretch": [0, 0.25, 0.5, 1, 1.5, 2.5, 4, 6.5, 10],
    "min_share": [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5],
}


class SweepStep(ShapeStep):
    """A step that finishes a shape has the setting's value too."""

    value: float | None


def sweep(workspace: Workspace, *, setting: str) -> Iterator[SweepStep]:
    """Each finished shape with its value: the model's own, then outwards from it on either side.

    All have the same samples, so the page can blend them.
    """
    own, name = workspace.model, snake(setting)
    middle = getattr(own.settings, name)
    values: Sequence[float] = scan_sizes(own) if name == "scan_size" else _VALUES[name]
    sides = [v for v in reversed(values) if v < middle], [v for v in values if v > middle]
    count = 1 + sum(map(len, sides))
    samples = max(preview(own).settings.samples, min(own.settings.samples, _LEAST_SAMPLES))
    swept: dict[float, Model] = {}
    workspace.swept = swept

    def keyframe(value: float, model: Model) -> SweepStep:
        swept[value] = model
        shape = model.resampled(samples).shape.geometry.to_json()
        return {"progress": len(swept) / count, "done": False, "shape": shape, "value": value}

    yield keyframe(middle, own)
    for side in sides:
        model = own
        for value in side:
            options: dict[str, Any] = own.settings.to_dict() | {name: value}
            folding = fold(own.records, start=model, **options)
            for _ in slices(folding):
                if not folding.done:
                    progress = (len(swept) + folding.progress) / count
                    yield {"progress": progress, "done": False, "shape": None, "value": None}
            model = folding.result()
            yield keyframe(value, model)
    yield {"progress": 1, "done": True, "shape": None, "value": None}


def scan_sizes(model: Model) -> list[int]:
    size, lengths = model.settings.scan_size, [len(record) for record in model.records]
    is_published = model.settings.match == "phase"
    if is_published and size <= _SCAN_SIZES[-1] and sum(lengths) <= LONGEST_PUBLISHED:
        sizes = list(_SCAN_SIZES)
    else:
        sizes = np.geomspace(size / 2, size * 2, 9).round().tolist()
    largest = min(lengths) if is_published else max(lengths)
    slider = model.problem.slider("scan_size")
    smallest = min(slider.low, size) if slider else 2
    return sorted({int(min(max(smallest, each), largest)) for each in sizes})
