"""Inversions in place: finds one in a gap of an alignment, and sets its edges."""

import numpy as np

from gms_core.arrays import Ints
from gms_core.stepping import complete
from gms_core.variants.edits import edit_distance
from gms_core.variants.pair import MIN_SIZE, Block, Box, Pair, Path, aligned, hull
from gms_core.variants.paths import completed, search

SKIP_BITS = 0.1  # a symbol; it keeps a chain from reaching for a far repeat
_PLAY = 64  # symbols at an inversion's edge that the alignment beside it may have taken by chance
_LEAST_GAIN = 10  # bits by which a short inversion must beat the alignment without it
_LEAST_ALIGNED = 20  # symbols
_MOST_EDITS = 0.3  # a symbol; unrelated DNA needs 0.5 or more
_LEAST_SHARE = 0.25  # of its gap; less may be a common repeat within two unrelated stretches


def inversion_in(pair: Pair, turned: Pair, gap: Box) -> Path:
    """The path through `turned` of an inversion that makes up much of `gap`, a box of `pair`."""
    length, (ref_length, _) = len(pair.record), pair.whole.sides
    # Chance matches may have narrowed the gap of a short one.
    margin = max(MIN_SIZE - min(gap.sides) // 2, 0)
    box = Box(
        max(gap.ref - margin, 0), min(gap.ref_end + margin, ref_length),
        max(gap.rec - margin, 0), min(gap.rec_end + margin, length), True, True,
    ).turned(length)  # fmt: skip
    if not (path := search(turned, box, SKIP_BITS)):
        return _by_edits(turned, gap.turned(length))
    path = complete(completed(turned, path, box))
    # Its last symbols may have changed, and then only the gap shows its size.
    size = max(min(hull(path).sides), min(gap.sides))
    if size < MIN_SIZE or aligned(path) < max(_LEAST_SHARE * min(gap.sides), _LEAST_ALIGNED):
        return _by_edits(turned, gap.turned(length))
    if margin:
        ref, _, rec, *_ = inside = hull(path).turned(length)
        gain = sum(turned.along(*block)[-1] for block in path)
        gain -= max(pair.along(ref, rec, min(inside.sides))[-1], 0)
        if gain * pair.scoring.bits < _LEAST_GAIN:
            return []  # a palindrome reads the same on both strands
    return path


def _by_edits(turned: Pair, gap: Box) -> Path:
    """All of a short gap, if few edits turn it: it has too many changes for a word to seed it."""
    short, long = sorted(gap.sides)
    if short < MIN_SIZE or long > _PLAY:
        return []
    one, other = turned.reference[gap.ref : gap.ref_end], turned.record[gap.rec : gap.rec_end]
    if min(one.min(), other.min()) < 0:
        return []
    alike = edit_distance(one.tolist(), other.tolist()) <= _MOST_EDITS * long
    return [Block(gap.ref, gap.rec, short)] if alike else []


def inverted_box(pair: Pair, turned: Pair, path: Path, gap: Box) -> Box:
    """The box of `pair` that reads better by `path` than by the diagonals that enter `gap`.

    Where inverted repeats flank it, both read as well, and they are left out.
    """
    length, inner = len(pair.record), hull(path)
    play = min(_PLAY, max(min(inner.sides) - MIN_SIZE, 0) // 2, path[0].length, path[-1].length)

    def outwards(ref: int, rec: int, step: int) -> int:
        """How far to move the edge at this column of `turned`, which is its first outside."""
        offsets = np.arange(-play, _PLAY) * step
        refs, recs = ref + offsets, rec + offsets
        known = (refs >= 0) & (refs < len(pair.reference)) & (recs >= 0) & (recs < length)
        refs, recs = refs[known], recs[known]
        rivals = _rival(pair, gap, refs, True) + _rival(pair, gap, length - 1 - recs, False)
        return int((2 * turned.totals(refs, recs) - rivals).argmax()) - play

    before, after = (
        outwards(inner.ref - 1, inner.rec - 1, -1),
        outwards(inner.ref_end, inner.rec_end, 1),
    )
    if (missing := MIN_SIZE - inner.sides[0] - before - after) > 0:
        most_after = min(len(pair.reference) - inner.ref_end, length - inner.rec_end)
        before = min(
            max(before + missing // 2, MIN_SIZE - inner.sides[0] - most_after), inner.ref, inner.rec
        )
        after = min(MIN_SIZE - inner.sides[0] - before, most_after)
    return Box(
        inner.ref - before, inner.ref_end + after, inner.rec - before, inner.rec_end + after
    ).turned(length)


def _rival(pair: Pair, gap: Box, positions: Ints, on_reference: bool) -> Ints:
    """The running score that these positions have on the diagonals before and after `gap`."""
    start, end = (gap.ref, gap.ref_end) if on_reference else (gap.rec, gap.rec_end)
    diagonal = np.where(positions < start, gap.ref - gap.rec, gap.ref_end - gap.rec_end)
    refs = positions if on_reference else positions + diagonal
    refs, recs = (
        refs.clip(0, len(pair.reference) - 1),
        (refs - diagonal).clip(0, len(pair.record) - 1),
    )
    scores = np.diff(pair.totals(refs, recs)) * ((positions < start) | (positions >= end))
    return np.append([0], scores.cumsum())
