"""How long Python works between two replies, and how much of a curve each reply carries."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, repeat
from typing import Any, NamedTuple

from gms_core.bridge.workspace import Reply
from gms_core.modeling.folding import Folding
from gms_core.modeling.model import Model
from gms_core.stepping import Stepping

# The first reply comes soon, for a slider in motion. Later ones are rarer, as each costs a drawing.
_SECONDS = (0.04, 0.06, 0.08, 0.1)
_PREVIEW_SAMPLES = 4_000, 30_000


class Stage(NamedTuple):
    progress: float
    model: Model | None
    done: bool


def slices(work: Stepping[Any]) -> Iterator[Reply]:
    """Advance `work` by one slice of time for each item, until it is done."""
    for seconds in chain(_SECONDS, repeat(_SECONDS[-1])):
        work.advance(seconds)
        yield {"progress": work.progress, "done": work.done}
        if work.done:
            return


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
