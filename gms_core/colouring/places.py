"""A few places in colours of their own, such as the two copies of a repeat."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gms_core.colouring.colouring import Colouring, by_kind
from gms_core.colouring.legend import Legend
from gms_core.sequence.categories import Categories


def by_place(
    lengths: Sequence[int], places: Sequence[tuple[int, int, int]], legend: Legend
) -> Colouring:
    """Each (record, start, end) in the colour of its swatch, later ones on top. The rest is grey.

    An end past its record's length runs on across the origin.
    """
    starts = np.cumsum([0, *lengths])
    kinds = np.full(starts[-1], -1, np.int32)
    for index, (record, start, end) in enumerate(places):
        kinds[starts[record] + np.arange(start, end) % lengths[record]] = index
    labels, colours = zip(*legend.swatches, strict=True)
    return replace(by_kind("places", "", Categories(kinds, labels), colours), legend=legend)
