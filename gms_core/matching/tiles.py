"""One step of many gapped extensions at once: a banded alignment with affine gaps.

Cell (row, lane) has read `row` query symbols and `row + lane - BAND` target symbols. The
extensions lie along the last axis, so each operation runs over contiguous memory. Scores are
tilted by one gap extension for every symbol read, which makes lengthening a gap free, so the
best gap into a cell is a running maximum.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gms_core.arrays import Bools, Ints
from gms_core.matching.layout import Layout
from gms_core.matching.paths import Paths
from gms_core.matching.ragged import changes
from gms_core.matching.windows import read_windows

ROWS = 64
BAND = 24
_TRUSTED_ROWS = 48  # the rest of a path may change once more of the sequence is seen
_LANES = 2 * BAND + 1
_UNREACHED = -12_000
_FORBIDDEN = -1_000


class Step(NamedTuple):
    """The blocks that each extension adds, whether it goes on, and how far it is below its best."""

    blocks: Paths
    alive: Bools
    deficit: Ints


def align_tiles(layout: Layout, query: Ints, target: Ints, home: Ints, deficit: Ints) -> Step:
    """Extend to the right from each pair of positions, which are the first not yet aligned.

    `home` is the diagonal on which each extension began.
    """
    scoring = layout.scoring
    paired, gapped = _fill(_tilted_scores(layout, query, target, home), scoring.gap_open)
    row_tilt = 2 * scoring.gap_extend * np.arange(ROWS + 1, dtype=np.int16)[:, None]
    lane_tilt = scoring.gap_extend * np.arange(-BAND, BAND + 1, dtype=np.int16)[:, None]
    level = paired - lane_tilt
    row_best = level.max(axis=1) - row_tilt
    alive = row_best[-1] >= np.maximum(row_best.max(axis=0), deficit) - scoring.drop
    each = np.arange(len(query))
    row = np.where(alive, ROWS, row_best.argmax(axis=0))
    owner, first, last, lane = _trace(paired, gapped, row, level[row, :, each].argmax(axis=1))

    last = np.where(alive[owner], np.minimum(last, _TRUSTED_ROWS), last)
    kept = np.flatnonzero(last > first)[::-1]
    kept = kept[np.argsort(owner[kept], kind="stable")]
    owner, first, last, lane = owner[kept], first[kept], last[kept], lane[kept]
    tip = np.roll(changes(owner), -1)
    reached = np.zeros_like(deficit)
    reached[owner[tip]] = level[last[tip], lane[tip], owner[tip]] - row_tilt[last[tip], 0]
    peak = np.maximum(row_best[: _TRUSTED_ROWS + 1].max(axis=0), deficit)
    blocks = Paths(owner, query[owner] + first, target[owner] + first + lane - BAND, last - first)
    return Step(blocks, alive, peak - reached)


def _tilted_scores(layout: Layout, query: Ints, target: Ints, home: Ints) -> Ints:
    """Scores of shape (ROWS, lanes, n), with every record's match to itself ruled out."""

    def read(values: Ints, starts: Ints, width: int) -> Ints:
        return np.ascontiguousarray(read_windows(values, starts, width).T)

    across = read(layout.codes, target - BAND, ROWS + 2 * BAND)
    scores = layout.scoring.pair(
        read(layout.codes, query, ROWS)[:, None],
        sliding_window_view(across, _LANES, axis=0).transpose(0, 2, 1),
        read(layout.rewards, query, ROWS)[:, None],
    )
    scores += 2 * layout.scoring.gap_extend
    record = layout.record(query)
    itself = (record == layout.record(target)) & ((query < layout.half) == (target < layout.half))
    offset = np.abs(home)
    # An alignment at a short offset must not slip to a multiple of it, least of all to zero.
    room = np.minimum(offset, layout.lengths[record] - offset) // 2
    drift = target - query - home + np.arange(-BAND, BAND + 1)[:, None]
    lane, owner = np.nonzero(itself & (np.abs(drift) > room))
    scores[:, lane, owner] = _FORBIDDEN
    return scores


def _fill(scores: Ints, gap_open: int) -> tuple[Ints, Bools]:
    """The best score that ends in a pair at each cell, and whether a gap into it does better."""
    count = scores.shape[2]
    paired = np.empty((ROWS + 1, _LANES, count), np.int16)
    best = np.empty((ROWS, _LANES, count), np.int16)
    paired[0] = _UNREACHED
    paired[0, BAND] = 0
    # A gap in the target moves one lane down with each row, so its scores stay put in this array.
    skips = np.full((ROWS + _LANES, count), _UNREACHED, np.int16)
    cost = np.int16(gap_open)
    for row in range(ROWS):
        here, gaps, skipped = paired[row], best[row], skips[row : row + _LANES]
        np.maximum(skipped, here, out=skipped)
        np.maximum(_running_maximum(here), skipped, out=gaps)
        gaps -= cost
        np.maximum(gaps, here, out=gaps)
        np.add(gaps, scores[row], out=paired[row + 1])
    return paired, best > paired[:-1]


def _running_maximum(values: Ints) -> Ints:
    """Along the first axis. `accumulate` is one call but no SIMD, so it suits only a few tiles."""
    if values.shape[1] < 48:
        return np.maximum.accumulate(values)
    values = values.copy()
    for shift in (1, 2, 4, 8, 16):
        values[shift:] = np.maximum(values[shift:], values[:-shift])
    return values


def _trace(paired: Ints, gapped: Bools, row: Ints, lane: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Follow each path back a whole block at a time: its owner, first row, last row and lane."""
    owner = np.arange(len(row))
    rows, lanes = np.arange(ROWS), np.arange(_LANES)
    found = []
    while len(owner):
        entries = gapped[:, lane, owner].T & (rows < row[:, None])
        more = entries.any(axis=1)
        first = np.where(more, ROWS - 1 - entries[:, ::-1].argmax(axis=1), 0)
        found.append(np.stack([owner, first, row, lane]))
        owner, first, lane = owner[more], first[more, None], lane[more, None]
        # A gap comes from a lower lane of this row, or from a higher lane as many rows back.
        origins = first - np.maximum(lanes - lane, 0)
        scores = np.where(origins >= 0, paired[origins, lanes, owner[:, None]], _UNREACHED)
        lane = scores.argmax(axis=1)
        row = origins[np.arange(len(owner)), lane]
    owner, first, last, lane = np.concatenate(found, axis=1).astype(np.int32)
    return owner, first, last, lane
