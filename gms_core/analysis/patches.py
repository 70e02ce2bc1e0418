"""Patches of a grid that recur, as far as the scanner can see them, and patches that are plain."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Bools, Floats, Ints
from gms_core.sequence.grid import Grid

REACH = 8  # windows; at the usual decay, affinity has fallen to a sixteenth there
_LEAST_SHARE = 0.8  # of a window's cells, for it to count as a copy or as plain
_LEAST_DEVIATIONS = 6  # above chance, as a million windows may be tried at each offset

Cell = tuple[int, int]


class Patches(NamedTuple):
    """`shares` is, for each cell, the most of the window around it that recurs.

    `copies` is a cell in each of the largest pair of copies, and `plain` one in a plain patch.
    """

    shares: Floats
    copies: tuple[Cell, Cell] | None
    plain: Cell | None


@lru_cache(maxsize=1)  # the colours ask once, and the labels whenever the view comes to rest
def patches_of(grid: Grid, tall: int, wide: int) -> Patches:
    """Copies must be a whole number of windows apart, and at most `REACH` in each direction."""
    codes = grid.encoding.codes.reshape(grid.size)
    (height, width), area = grid.size, tall * wide
    chance = grid.chance_identity
    beyond_chance = chance + _LEAST_DEVIATIONS * np.sqrt(chance * (1 - chance) / area)
    least = area * max(_LEAST_SHARE, beyond_chance)
    # These hold a value for each place of the window's first cell.
    evenness = _box_sums(_is_like_neighbours(codes), tall, wide)
    is_varied, best = evenness < area / 3, np.zeros_like(evenness)
    most, copies = 0, None
    for down, across in product(range(REACH + 1), range(-REACH, REACH + 1)):
        top, left, right = down * tall, max(-across, 0) * wide, max(across, 0) * wide
        rows, columns = height - top, width - left - right
        if (down, across) <= (0, 0) or rows < tall or columns < wide:
            continue
        here = codes[:rows, left : left + columns]
        counts = _box_sums((here == codes[top:, right : right + columns]) & (here >= 0), tall, wide)
        for row, column in (0, left), (top, right):
            place = best[row : row + counts.shape[0], column : column + counts.shape[1]]
            np.maximum(place, counts, out=place)
        is_copy = (counts >= least) & is_varied[: len(counts), left : left + counts.shape[1]]
        if (found := int(np.count_nonzero(is_copy))) > most:
            row, column = _middle(is_copy, tall, wide)
            most, copies = found, ((row, column + left), (row + top, column + right))
    margins = [(side // 2, (side - 1) // 2) for side in (tall, wide)]
    shares = np.pad(best, margins, "edge").ravel().astype(np.float32) / area
    is_plain = evenness >= _LEAST_SHARE * area
    return Patches(shares, copies, _middle(is_plain, tall, wide) if is_plain.any() else None)


def _is_like_neighbours(codes: Ints) -> Bools:
    """Whether each cell equals the next in its row and in its column."""
    same: Bools = codes >= 0
    same[:-1] &= codes[:-1] == codes[1:]
    same[:, :-1] &= codes[:, :-1] == codes[:, 1:]
    return same


def _middle(windows: Bools, tall: int, wide: int) -> Cell:
    """The middle cell of the marked window that is nearest to the median of them all."""
    places = np.argwhere(windows)
    row, column = places[np.abs(places - np.median(places, axis=0)).sum(axis=1).argmin()].tolist()
    return row + tall // 2, column + wide // 2


def _box_sums(marks: Bools, tall: int, wide: int) -> Ints:
    totals = np.zeros((marks.shape[0] + 1, marks.shape[1] + 1), np.int32)
    marks.cumsum(axis=1, dtype=np.int32).cumsum(axis=0, out=totals[1:, 1:])
    bands = totals[tall:] - totals[:-tall]
    sums: Ints = bands[:, wide:] - bands[:, :-wide]
    return sums
