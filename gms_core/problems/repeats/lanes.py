"""Where each strand runs within its bundle, as shares of the graph's longest path."""

import math
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.kinship.trees import leaf_order

# The width of a bundle of very many records, and the count at which it has half of that.
_BUNDLE, _HALF_BUNDLE = 0.075, 5
# The same for the laps of one record.
_LAPS, _HALF_LAPS = 0.05, 6
_RING_ROOM = 1.5  # so many times that width again, where a record is one ring run twice
_CLADE_GAP = 1.8  # neighbours that differ this many times as much as is usual get room between them
_MOST_ROOM = 0.7  # of a bundle's width, for those gaps
_ROWS_BY_ROOT = 1 / 3  # a large bundle is stacked in depth too, so that its strands keep apart


class Lanes(NamedTuple):
    """Each record's place across its bundle and in depth, and the width that it has to itself.

    `spectrum` sets all bundles side by side, from 0 to 1.
    """

    across: Floats
    depth: Floats
    room: Floats
    spectrum: Floats

    @property
    def gap(self) -> float:
        """The usual distance across from one lane to the next, or 0 if there is no bundle."""
        gaps = np.diff(np.unique(self.across))
        return float(np.median(gaps)) if len(gaps) else 0


def record_lanes(distances: Floats, parts: Ints, order: Ints) -> Lanes:
    """Lanes in which kin adjoin, among the records of each part. `order` is the canonical one."""
    lanes, filled = np.zeros((4, len(parts))), 0
    for part in np.unique(parts):
        members = order[parts[order] == part]
        if len(members) > 1:
            members = members[leaf_order(distances[np.ix_(members, members)])]
        lanes[:3, members] = _in_a_row(distances[members[:-1], members[1:]])
        across = lanes[0, members] - lanes[0, members[0]]
        lanes[3, members] = filled + (len(members) - 1) * across / (across[-1] or 1)
        filled += 2 * len(members)  # as much again stays empty, so no two bundles share a colour
    lanes[3] /= lanes[3].max() or 1
    return Lanes(*lanes)


def lap_lanes(lap: Floats | Ints, laps: Ints | int) -> Floats:
    """The place of one of a record's passes among its `laps` through the same place."""
    offsets: Floats = (lap - (laps - 1) / 2) * _LAPS / (laps - 1 + _HALF_LAPS)
    return offsets


def lap_room(record: Ints, laps: Ints) -> Floats:
    """For each visit, 1 or more. Where a record is one ring, only room shows its laps."""
    in_laps = np.bincount(record, laps > 1) / np.bincount(record).clip(1)
    room: Floats = 1 + _RING_ROOM * in_laps[record] ** 3 / np.maximum(laps - 1, 1)
    return room


def _in_a_row(steps: Floats) -> tuple[Floats, Floats, Floats]:
    """The lanes of records in a row, given the distance from each to the next."""
    count = len(steps) + 1
    width = _BUNDLE * (count - 1) / (count - 1 + _HALF_BUNDLE)
    excess = (steps - _CLADE_GAP * np.median(steps)).clip(0) if count > 1 else steps
    # The more that the largest step stands out, the more of the width goes to the gaps. Squaring
    # keeps them from the many steps that chance has made a little long.
    room = _MOST_ROOM * excess.max(initial=0) / (steps.max(initial=0) or 1)
    excess = excess**2
    gaps = (1 - room) / max(count - 1, 1) + room * excess / (excess.sum() or 1)
    across = width * (np.append([0], gaps.cumsum()) - gaps.sum() / 2)
    rows = max(1, round(_ROWS_BY_ROOT * math.sqrt(count)))
    pitch = rows * width * (1 - room) / max(count - 1, 1)
    depth = pitch * (np.arange(count) % rows - (rows - 1) / 2)
    return across, depth, np.full(count, (1 - room) / count)
