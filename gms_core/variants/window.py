"""Aligns a short stretch of one record with the place in another that it corresponds to."""

from dataclasses import replace
from typing import Literal

import numpy as np

from gms_core.arrays import Ints
from gms_core.sequence.encoding import encode
from gms_core.sequence.record import Record
from gms_core.stepping import complete
from gms_core.variants.backbone import find_backbone
from gms_core.variants.comparing import Reference
from gms_core.variants.segments import index_words


def align_window(
    record: Record, start: int, end: int, other: Record
) -> tuple[Ints, Literal["+", "-"]] | None:
    """The blocks and the strand, as a `Match` has them, or None if nothing aligns.

    On a circular `record` the window may reach past either end.
    """
    both = Reference([record, other], encode([record, other]), 0)
    if not record.circular or end - start > len(record):
        start, end = max(start, 0), min(end, len(record))
    window = both.codes(0).take(np.arange(start, end), mode="wrap")
    pair = replace(both.itself, reference=window, record=both.codes(1))
    found = complete(find_backbone(pair, index_words(pair), (False, other.circular)))
    if not found.path:
        return None
    blocks = np.array(found.path, np.int32)
    blocks[:, 0] += start % len(record)
    blocks[:, 1] += found.origins[1]
    if found.turned:
        blocks[:, 1] = len(other) - blocks[:, 1] - blocks[:, 2]
        blocks[:, 1] += len(other) * (blocks[:, 1].min() < 0)
    return blocks, "-" if found.turned else "+"
