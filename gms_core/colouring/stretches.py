"""Colours that pick out the stretches of distinct composition."""

import numpy as np

from gms_core.analysis.composition import survey_of
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_kind
from gms_core.composition.stretches import Stretch
from gms_core.composition.survey import Survey
from gms_core.composition.wording import character_of
from gms_core.models.model import Model
from gms_core.sequence.categories import Categories
from gms_core.sequence.encoding import record_starts

_OTHERS = "#6b7280"  # a darker grey than that of the ordinary parts


def by_stretch(model: Model) -> Colouring:
    """A colour for each of the most distinct stretches, and one for all the others."""
    survey, starts = survey_of(model), record_starts(model.records)
    found = survey.stretches
    named = sorted(found[: len(palettes.DISTINCT)], key=lambda each: (each.record, each.start))
    indices = np.full(starts[-1], -1, np.int8)
    for number, each in enumerate([*named, *found[len(named) :]]):
        offset = starts[each.record]
        indices[offset + each.start : offset + each.end] = min(number, len(named))
    names = (
        *(_label(each, model, survey) for each in named),
        f"{len(found) - len(named):,} less distinct",
    )
    colours = *palettes.DISTINCT[: len(named)], _OTHERS
    rest = "the rest" if survey.gc is None else f"the rest (overall GC {survey.gc:.0%})"
    return by_kind("stretch", "Distinct stretches", Categories(indices, names), colours, rest=rest)


def _label(stretch: Stretch, model: Model, survey: Survey) -> str:
    name = f"{model.names[stretch.record][:12]} " * (len(model.records) > 1)
    place = f"{name}{stretch.start + 1:,}\u2013{stretch.end:,}"
    return ", ".join(filter(None, [place, character_of(stretch, survey)]))
