"""Grows segments into gapped alignments.

Every segment extends at the same time, and only until it lands on another segment. A long
alignment is thus made of many short extensions side by side, not one long one.
"""

from typing import NamedTuple

import numpy as np

from gms_core.arrays import Bools, Ints
from gms_core.matching.layout import Layout
from gms_core.matching.paths import Paths, stack
from gms_core.matching.ragged import changes, endings, pack
from gms_core.matching.segments import Segments, firm_cores
from gms_core.matching.tiles import align_tiles
from gms_core.matching.trimming import Alignments, gather, trim
from gms_core.stepping import Work, portion

_BATCH = 1024
_STRIDE, _STRIDE_PART = 96, 16
# Only within tandem arrays do extensions run far without meeting a segment. Past the free steps
# they share a budget of tiles, in which a step of a few extensions is charged for its overhead.
_FREE_STEPS = 24
_TILE_BUDGET = 300_000
_LEAST_CHARGE = 512


class _Walks(NamedTuple):
    """The blocks that extensions added, and the segment and query position where each landed."""

    blocks: Paths
    landing: Ints  # -1 for none
    entry: Ints
    cut_short: bool


def align(segments: Segments, layout: Layout) -> Work[tuple[Alignments, bool]]:
    """Align outwards from `segments`, and say whether any alignment was cut short."""
    if not len(segments.start):
        return gather([]), False
    paths, cut_short = yield from portion(_extend(segments, layout), 0, 0.8)
    return (yield from portion(trim(paths, layout), 0.8, 1)), cut_short


def _extend(segments: Segments, layout: Layout) -> Work[tuple[Paths, bool]]:
    """Paths that run a little past their best ends."""
    diagonal, start, end = cores = firm_cores(segments, layout)
    right = yield from portion(_walk(cores, np.arange(len(start)), layout), 0, 0.7)
    head, start = _link(cores, right)

    # Reversing the order keeps the mirrored segments sorted.
    mirrored = Segments(
        -diagonal[::-1], layout.mirror(end - 1)[::-1], layout.mirror(start - 1)[::-1]
    )
    heads = np.flatnonzero((head == np.arange(len(head)))[::-1])
    left = yield from portion(_walk(mirrored, heads, layout), 0.7, 1)
    owner, query, target, length = left.blocks
    query, target = layout.mirror(query + length - 1), layout.mirror(target + length - 1)
    paths = stack([
        Paths(len(head) - 1 - owner, query, target, length),
        Paths(head, start, start + diagonal, end - start),
        right.blocks._replace(owner=head[right.blocks.owner]),
    ])  # fmt: skip
    return _one_arm(paths.tidy(), layout), right.cut_short or left.cut_short


def _walk(segments: Segments, walkers: Ints, layout: Layout) -> Work[_Walks]:
    """Extend the segments at the indexes `walkers` to the right."""
    ends = pack(segments.diagonal, segments.end)
    query, target = segments.end.copy(), segments.end + segments.diagonal
    deficit, entry = np.zeros((2, len(query)), np.int32)
    landing = np.full(len(query), -1, np.int32)
    found = []

    def advance(blocks: Paths) -> None:
        """Take the blocks up to the first that meets a segment."""
        diagonal = blocks.target - blocks.query
        met = np.searchsorted(ends, pack(diagonal, blocks.query), "right")
        exists = met < len(ends)
        met[~exists] = 0
        room = np.maximum(segments.start[met] - blocks.query, 0)
        meets = np.flatnonzero(
            exists & (segments.diagonal[met] == diagonal) & (room < blocks.length)
        )
        meets = meets[changes(blocks.owner[meets])]
        landed = blocks.owner[meets]
        landing[landed], entry[landed] = met[meets], blocks.query[meets] + room[meets]
        stop = np.where(
            landing[blocks.owner] < 0, blocks.length, entry[blocks.owner] - blocks.query
        )
        found.append(blocks.cut(np.zeros_like(stop), stop))
        tips = blocks.rows(endings(blocks.owner))
        query[tips.owner], target[tips.owner] = tips.query + tips.length, tips.target + tips.length

    total, steps, budget = len(walkers), 0, _TILE_BUDGET
    while len(walkers) and budget > 0:
        alive = np.ones(len(walkers), bool)
        for start in range(0, len(walkers), _BATCH):
            batch = walkers[start : start + _BATCH]
            plain = _is_plain(layout, query[batch], target[batch])
            if len(some := batch[plain]):
                advance(
                    Paths(
                        some, query[some], target[some], np.full(len(some), _STRIDE - _STRIDE_PART)
                    )
                )
                deficit[some] = 0
            if len(some := batch[~plain]):
                home = segments.diagonal[some]
                step = align_tiles(layout, query[some], target[some], home, deficit[some])
                advance(step.blocks._replace(owner=some[step.blocks.owner]))
                deficit[some] = step.deficit
                alive[start : start + _BATCH][~plain] = step.alive
            yield 1 - (len(walkers) - start / 2) / total / (1 + steps), None
        steps += 1
        if steps > _FREE_STEPS:
            budget -= max(len(walkers), _LEAST_CHARGE)
        walkers = walkers[alive & (landing[walkers] < 0)]
        walkers = walkers[_may_go_on(layout, query[walkers], target[walkers])]
    return _Walks(stack(found), landing, entry, len(walkers) > 0)


def _is_plain(layout: Layout, query: Ints, target: Ints) -> Bools:
    """Whether the next stretch aligns so well throughout that it needs no search for gaps."""
    parts = layout.score_windows(query, target, _STRIDE).reshape(len(query), -1, _STRIDE_PART)
    plain: Bools = parts.sum(axis=2).min(axis=1) * layout.scoring.bits >= 0.6 * _STRIDE_PART
    return plain


def _may_go_on(layout: Layout, query: Ints, target: Ints) -> Bools:
    """Stop past a circle's origin and past a hairpin's turn: other segments cover what follows."""
    turned = (query < layout.half) & (target >= layout.half) & (query >= layout.mirror(target))
    return layout.within_margins(query) & layout.within_margins(target) & ~turned


def _link(segments: Segments, walks: _Walks) -> tuple[Ints, Ints]:
    """For each segment, the first segment of its chain and the position where the chain enters it.

    Of the extensions that land on one segment, that from the longest chain is kept.
    """
    head = list(range(len(segments.start)))
    origin, start = segments.start.tolist(), segments.start.copy()
    landed = np.flatnonzero(walks.landing >= 0)
    landed = landed[np.argsort(segments.end[landed], kind="stable")]
    for source, landing, entry in zip(
        landed.tolist(), walks.landing[landed].tolist(), walks.entry[landed].tolist(), strict=True
    ):
        if origin[source] < origin[landing]:
            head[landing], origin[landing], start[landing] = head[source], origin[source], entry
    return np.array(head, np.int32), start


def _one_arm(paths: Paths, layout: Layout) -> Paths:
    """Cut inverted paths where their two places meet, beyond which they repeat themselves."""
    inverted = paths.target >= layout.half
    apart = layout.mirror(paths.target) - paths.query
    record = layout.record(paths.query)
    circle = inverted & layout.circular[record] & (record == layout.record(paths.target))
    return paths.cut(
        np.where(circle, (apart - layout.lengths[record]) // 2 + 1, 0),
        np.where(inverted, (apart + 1) // 2, paths.length),
    )
