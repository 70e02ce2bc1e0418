"""Colours that tell the units of tandem arrays apart."""

import numpy as np

from gms_core.alignment.ragged import ranges
from gms_core.analysis.relatives import repeats_of
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_kind
from gms_core.models.model import Model
from gms_core.sequence.categories import Categories
from gms_core.sequence.encoding import record_starts

_CYCLE = 6  # colours, which then come round again


def by_unit(model: Model) -> Colouring:
    """Of arrays that overlap, that which the view of repeats draws counts, or the longer unit."""
    graph = repeats_of(model).graph
    drawn = {match: form.length / match.length for match, form in graph.drawn_forms}
    arrays = [match for match in graph.matches if match.period]
    starts = record_starts(model.records)
    numbers, most = np.full(starts[-1], -1, np.int32), 0
    for match in sorted(arrays, key=lambda each: (drawn.get(each, 0), each.period)):
        assert match.units is not None
        record, lengths = match.query.record, match.units[:, 1] - match.units[:, 0]
        places = starts[record] + ranges(match.units[:, 0], lengths) % len(model.records[record])
        numbers[places] = (np.arange(len(lengths)) % _CYCLE).repeat(lengths)
        most = max(most, len(lengths))
    names = tuple(
        str(n) + f", {n + _CYCLE}" * (most >= n + _CYCLE) + ", …" * (most >= n + 2 * _CYCLE)
        for n in range(1, _CYCLE + 1)
    )
    kinds = Categories(numbers, names)
    return by_kind("unit", "Unit of a tandem repeat", kinds, palettes.DISTINCT, rest="in no array")
