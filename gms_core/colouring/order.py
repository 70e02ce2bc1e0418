"""Colours that say where a symbol is: how far along, and in which record."""

from collections.abc import Sequence

import numpy as np

from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_amount, by_kind
from gms_core.sequence.categories import Categories
from gms_core.sequence.record import Record


def by_position(
    records: Sequence[Record], scheme: str = "position", ramp: tuple[str, ...] = palettes.POSITION
) -> Colouring:
    """Each record runs through the whole ramp, so that related records share their colours."""
    lengths = [len(record) for record in records]
    shares = np.concatenate([np.linspace(0, 1, length, dtype=np.float32) for length in lengths])
    ends = ("1", f"{lengths[0]:,}") if len(set(lengths)) == 1 else ("start", "end")
    return by_amount(scheme, "Position", shares, (0, 1), ends=ends, ramp=ramp)


def by_record(records: Sequence[Record], names: Sequence[str]) -> Colouring:
    """A colour for each record, or a ramp in their order where they outnumber the colours."""
    numbers = np.repeat(np.arange(len(records), dtype=np.int32), [len(r) for r in records])
    if len(records) <= len(palettes.CATEGORIES):
        return by_kind("record", "Record", Categories(numbers, tuple(names)))
    limits, ends = (0, len(records) - 1), (names[0], names[-1])
    return by_amount(
        "record", "Record", numbers.astype(np.float32), limits, ends=ends, ramp=palettes.POSITION
    )
