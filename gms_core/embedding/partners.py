"""Which pairs stand in for all pairs, when points lie in a row and affinity fades along it.

Each block of consecutive points meets every point nearby, and further out one point from each of
a series of ever wider bins, weighted by the bin's width. So a step costs O(kN).
"""

from dataclasses import dataclass

import numpy as np

from gms_core.arrays import GOLDEN, Floats, Ints

_ROWS = 32


@dataclass(frozen=True, slots=True)
class Plan:
    """(blocks, rows) `members` meet (blocks, width) `partners`, weighted by (width,) `weights`."""

    members: Ints
    partners: Ints
    weights: Floats
    far_share: float = 0.0  # of all affinity, what lies beyond the points that are met one by one

    def groups(self, depth: int = 0) -> list[slice]:
        """The blocks in groups that fit the cache, where each partner brings `depth` values."""
        stride = max(1, (1 << 18) // (len(self.weights) * max(depth, 2 * self.members.shape[1])))
        return [slice(first, first + stride) for first in range(0, len(self.members), stride)]

    def temper(self, affinity: Floats) -> Floats:
        """Keep a sampled partner's own symbols from counting once for each point in its bin.

        Its difference from the block's mean counts once, and the mean stands for the others.
        Where nearly all affinity is sampled, those differences are the only signal, and stay.
        """
        if self.weights.max() > 1:
            trust = 1 / self.weights + (1 - 1 / self.weights) * self.far_share**4
            mean = affinity.mean(axis=1, keepdims=True)
            affinity *= trust
            affinity += mean * (1 - trust)
        return affinity


def plan_all(count: int) -> Plan:
    """Every point with every point."""
    blocks = -(-count * count // (1 << 16))
    rows = -(-count // blocks)
    members = _blocks(count, rows)
    partners = np.broadcast_to(np.arange(count), (len(members), count))
    return Plan(members, partners, np.ones(count, np.float32))


def plan_pairs(count: int, half_life: float, near: int) -> Plan:
    """Meet `near` points on each side one by one, where affinity halves every `half_life` points.

    The row is treated as a ring. All pairs converge in fewer steps, so a short row uses them.
    """
    reach = min(4 * half_life, count / 2)
    far_share = 2 ** (-(near + _ROWS / 2) / half_life)
    # The more that distant pairs matter, the more of the partners go to them.
    widest = max(2.0, reach / (near * (0.1 + 1.4 * far_share**4)))
    near = round(min(near * (1 - 0.9 * far_share**4), 24 + 6 * half_life))

    offsets, levels = list(range(_ROWS // 2)), [0] * (_ROWS // 2)
    edge = _ROWS // 2
    while edge < min(count // 2, 1000 + 30 * reach):
        away = edge - _ROWS // 2
        width = 1 if away < near else min(away / 4, widest) if away < reach else away / 2
        levels.append(max(0, int(np.log2(min(max(width, 1), count // 2 - edge)))))
        offsets.append(edge + 2 ** levels[-1] // 2)
        edge += 2 ** levels[-1]
    if count <= 5 * len(offsets):
        return plan_all(count)

    members = _blocks(count, _ROWS)
    offset = np.array([-1 - o for o in reversed(offsets)] + offsets, np.int32)
    level = np.array(levels[::-1] + levels, np.int32)
    partners = (members[:, :1] + _ROWS // 2 + offset) % count
    # A bin has the same delegate for every block, at a place that no period can resonate with.
    wide = level > 0
    bins = partners[:, wide] >> level[wide]
    place = (bins * GOLDEN % 1 * 2 ** level[wide]).astype(np.int32)
    partners[:, wide] = ((bins << level[wide]) + place) % count
    return Plan(members, partners, (2**level).astype(np.float32), far_share)


def _blocks(count: int, rows: int) -> Ints:
    """Consecutive points as (blocks, rows). The last point pads the last block."""
    return np.arange(-(-count // rows) * rows, dtype=np.int32).clip(0, count - 1).reshape(-1, rows)
