"""Realigns the rewritten passages of a text in full.

An extension sees only a band, and commits to its path a tile at a time. Where much was inserted and
deleted it may thus pair the wrong copy of a phrase, or leave equal words one place off.
"""

import numpy as np

from gms_core.alignment.paths import Paths, stack
from gms_core.alignment.ragged import changes, ranges, runs
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tiles import BAND
from gms_core.alignment.trimming import block_scores
from gms_core.arrays import Bools, Ints
from gms_core.stepping import Work

_ANCHOR_BITS = 80  # a run of equal symbols that scores this much is right, except at its ends
_REACH = 16  # symbols at the end of an anchor that are realigned too
_LONGEST = 512  # symbols on either side; bounds the time that one passage takes
_NEVER = -(1 << 28)


def mend(paths: Paths, space: SearchSpace) -> Work[Paths]:
    """The paths, with the best alignment between two anchors wherever much is left unpaired."""
    whole, (paths, differs) = paths, split_runs(paths, space)
    anchors = np.flatnonzero(block_scores(paths, space) * space.scoring.bits >= _ANCHOR_BITS)
    left, right = anchors[:-1], anchors[1:]
    unpaired = np.cumsum(paths.skipped() + 2 * paths.length * differs)
    undone = np.minimum(paths.length // 2, _REACH)
    head, stop = np.zeros_like(undone), paths.length.copy()
    starts = np.stack([paths.query, paths.target])
    low, high = (starts + stop - undone)[:, left], (starts + undone)[:, right]
    wanted = (paths.owner[left] == paths.owner[right]) & (unpaired[right] - unpaired[left] > BAND)
    # Where the two sides overlap, the best alignment would be that of the text with itself.
    wanted &= ((high - low).max(axis=0) <= _LONGEST) & (high[0] <= low[1])
    left, right, parts = left[wanted], right[wanted], []
    for owner, first, last in zip(paths.owner[left], low.T[wanted], high.T[wanted], strict=True):
        query, target = _best_pairs(
            np.arange(first[0], last[0]), np.arange(first[1], last[1]), space
        )
        parts.append(Paths(np.full_like(query, owner), query, target, np.ones_like(query)))
        yield len(parts) / len(left), None
    if not parts:
        return whole
    stop[left] -= undone[left]
    head[right] = undone[right]
    stop[ranges(left + 1, right - left - 1)] = 0
    return stack([paths.cut(head, stop), *parts]).tidy()


def split_runs(paths: Paths, space: SearchSpace) -> tuple[Paths, Bools]:
    """The blocks cut into runs of equal symbols and of differing ones, and which differ."""
    query, target = ranges(paths.query, paths.length), ranges(paths.target, paths.length)
    differs = space.codes[query] != space.codes[target]
    opens = changes(differs)
    opens[np.cumsum(paths.length) - paths.length] = True
    first, length = runs(opens)
    owner = np.repeat(paths.owner, paths.length)[first]
    return Paths(owner, query[first], target[first], length), differs[first]


def _best_pairs(query: Ints, target: Ints, space: SearchSpace) -> tuple[Ints, Ints]:
    """The pairs of a global alignment with affine gaps, by Gotoh's algorithm.

    Each symbol read adds the cost of a gap extension, so the best gap is a running maximum.
    """
    scoring = space.scoring
    scores = space.score(query[:, None], target).astype(np.int32) + 2 * scoring.gap_extend
    paired = np.full((len(query) + 1, len(target) + 1), _NEVER, np.int32)
    paired[0, 0] = 0
    above = paired[0].copy()
    for row, ahead, steps in zip(paired, paired[1:], scores, strict=False):
        np.maximum(above, row, out=above)
        gapped = np.maximum(above, np.maximum.accumulate(row)) - scoring.gap_open
        ahead[1:] = np.maximum(row, gapped)[:-1] + steps
    pairs: list[tuple[int, int]] = []
    i, j = len(query), len(target)
    while True:
        down, across = paired[: i + 1, j], paired[i, : j + 1]
        if max(down.max(), across.max()) - scoring.gap_open > paired[i, j]:
            by_query = down.max() > across.max()
            i, j = (int(down.argmax()), j) if by_query else (i, int(across.argmax()))
        if not (i and j):
            rows, columns = np.array(pairs[::-1], np.int32).reshape(-1, 2).T
            return query[rows], target[columns]
        i, j = i - 1, j - 1
        pairs.append((i, j))
