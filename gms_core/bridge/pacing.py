"""How long Python works between two replies, and how much of a curve each reply carries."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from gms_core.bridge.workspace import Reply
from gms_core.modeling.folding import Folding
from gms_core.modeling.model import Model
from gms_core.stepping import Stepping

# The first reply comes soon, for a slider in motion. Later ones are rarer, as each costs a drawing.
_FIRST_SECONDS, _GROWTH, _MOST_SECONDS = 0.04, 1.25, 0.2
_PREVIEW_SAMPLES = 4_000, 30_000


class Stage(NamedTuple):
    progress: float
    model: Model | None
    done: bool


def slices(work: Stepping[Any]) -> Iterator[Reply]:
    """Advance `work` by one slice of time for each item, until it is done."""
    seconds = _FIRST_SECONDS
    while not work.done:
        work.advance(seconds)
        yield {"progress": work.progress, "done": work.done}
        seconds = min(seconds * _GROWTH, _MOST_SECONDS)


def stages(folding: Folding) -> Iterator[Stage]:
    for _ in slices(folding):
        model = folding.result() if folding.done else folding.snapshot()
        yield Stage(folding.progress, model, folding.done)


def with_samples(model: Model, samples: int) -> Model:
    return replace(model, settings=replace(model.settings, samples=samples))


def preview(model: Model) -> Model:
    """The same curves with no more samples than a moving picture needs."""
    least, most = _PREVIEW_SAMPLES
    needed = min(max(least, 4 * len(model.knots.points)), most)
    return with_samples(model, min(needed, model.settings.samples))
