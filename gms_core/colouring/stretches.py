"""Colours that pick out the stretches of distinct composition."""

import numpy as np

from gms_core.analysis.composition import survey_of
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_kind
from gms_core.composition.stretches import Stretch, gc_share
from gms_core.composition.wording import character_of
from gms_core.models.model import Model
from gms_core.sequence.categories import Categories
from gms_core.sequence.encoding import record_starts

_OTHERS = "#6b7280"  # a darker grey than that of the ordinary parts


def by_stretch(model: Model) -> Colouring:
    """A colour for each of the most distinct stretches, and one for all the others."""
    found, starts = survey_of(model).stretches, record_starts(model.records)
    named = sorted(found[: len(palettes.DISTINCT)], key=lambda each: (each.record, each.start))
    indices = np.full(starts[-1], -1, np.int8)
    for number, each in enumerate([*named, *found[len(named) :]]):
        offset = starts[each.record]
        indices[offset + each.start : offset + each.end] = min(number, len(named))
    names = *(_label(each, model) for each in named), f"{len(found) - len(named):,} less distinct"
    colours = *palettes.DISTINCT[: len(named)], _OTHERS
    gc = gc_share(model.records[0]) if len(model.records) == 1 else None
    rest = "the rest" if gc is None else f"the rest (overall GC {gc:.0%})"
    return by_kind("stretch", "Distinct stretches", Categories(indices, names), colours, rest=rest)


def _label(stretch: Stretch, model: Model) -> str:
    name = f"{model.names[stretch.record][:12]} " * (len(model.records) > 1)
    place = f"{name}{stretch.start + 1:,}\u2013{stretch.end:,}"
    return ", ".join(filter(None, [place, character_of(stretch, model.records[stretch.record])]))
