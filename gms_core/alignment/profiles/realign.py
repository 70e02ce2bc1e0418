"""Aligns a profile to a stretch of protein, as many times in a row as it fits.

The table is filled a column of the profile at a time, for all positions at once. That gives the
best unit that ends at each position, and those units are then chained. An array may begin and end
at any column, so a second layer of the table holds the units that begin anywhere.

Every residue and column passed adds the cost of one gap extension to the score. Lengthening a gap
is then free, so the best gap into a cell is a running maximum. The low bits of a score hold the
position at which its unit starts.
"""

from typing import NamedTuple

import numpy as np

from gms_core.alignment.profiles.unit_stack import UnitStack
from gms_core.alignment.ragged import ranges
from gms_core.arrays import Floats, Ints

_START_BITS = 24
_START = (1 << _START_BITS) - 1
_BIT = 64 << _START_BITS  # scores are in steps of 1/64 bit
_EXTEND = _BIT * 3 // 8  # for each residue or column of a gap
_LENGTH_BITS = 2  # for a gap's direction and its first residue
# In bits. Between two units gaps are common, and insertions are long.
_LINKER_OPEN, _LINKER_EXTEND = 4, 0.12
_PASSES = 3
_NEVER = -(1 << 60)
_WHOLE, _FIRST = 0, 1  # the layers


class _End(NamedTuple):
    """The cell of the table in which a unit ends."""

    layer: int
    column: int
    place: int


def realign(scores: Floats, gap_chances: Floats) -> UnitStack | None:
    """The best run of units, for `scores` in bits of shape (columns, positions), if any scores.

    The best unit that ends at a place may reach back over a faint neighbour to a better one. That
    leaves a long insertion, and the table is then filled again, knowing what each start inherits.
    """
    table, inherited = _Table(scores, gap_chances), np.zeros(scores.shape[1] + 1)
    for _ in range(_PASSES):
        table.fill(inherited)
        ends, inherited = table.best_chain()
        blocks = [
            (position, unit * len(scores) + column, length)
            for unit, end in enumerate(ends)
            for position, column, length in table.trace(end)[::-1]
        ]
        if not blocks:
            return None
        positions, cells, lengths = np.array(blocks).T
        if 2 * (np.diff(positions) - lengths[:-1]).max(initial=0) < len(scores):
            break
    return UnitStack(ranges(positions, lengths), ranges(cells, lengths), len(scores))


class _Table:
    """`_paired[j, layer, i]` scores the best unit that ends on column j and position i - 1."""

    def __init__(self, scores: Floats, gap_chances: Floats) -> None:
        width, length = scores.shape
        self._opens = _fixed(_LENGTH_BITS - np.log2(gap_chances))
        self._steps = _fixed(scores)
        self._steps += 2 * _EXTEND
        self._places = np.arange(length + 1, dtype=np.int64)
        self._paired = np.empty((width, 2, length + 1), np.int64)
        self._paired[..., 0] = _NEVER

    def fill(self, inherited: Floats) -> None:
        """Score every cell, where a unit starts with the bits that its place has `inherited`."""
        best = np.tile(self._places * (_EXTEND + 1), (2, 1))
        self._expected = _fixed(inherited)
        best[_WHOLE] += self._expected
        deleting, opened, head = best - _LINKER_OPEN * _BIT, np.empty_like(best), best[:, :-1]
        anywhere, first = best[_FIRST].copy(), best[_FIRST]
        for row, step, cost in zip(self._paired, self._steps, self._opens, strict=True):
            np.add(head, step, out=row[:, 1:])
            np.subtract(row, cost, out=opened)
            np.maximum.accumulate(opened, axis=1, out=best)
            np.maximum(best, deleting, out=best)
            np.maximum(deleting, opened, out=deleting)
            np.maximum(best, row, out=best)
            anywhere += _EXTEND
            np.maximum(first, anywhere, out=first)

    def best_chain(self) -> tuple[list[_End], Floats]:
        """The ends of the units in the best run of them, and what each place inherits."""
        width = len(self._paired)
        to_the_end = np.full(width, width * _EXTEND + _LINKER_OPEN * _BIT, np.int64)
        to_the_end[-1] = width * _EXTEND
        highest = self._paired.max(axis=0)
        whole = np.maximum(highest - to_the_end[0], self._paired[-1] - to_the_end[-1])
        starts = whole & _START
        whole[_WHOLE] -= self._expected.take(starts[_WHOLE], mode="clip")
        bits = (whole - starts - self._places * _EXTEND) / _BIT
        inherited, sources = _chain(starts[_WHOLE].tolist(), *bits.tolist())
        last = self._last_end(highest[_WHOLE], _fixed(np.array(inherited)) - self._expected)
        if last is None:
            return [], np.array(inherited)
        ends = [last]
        layer, place = sources[self._paired[last.column, _WHOLE, last.place] & _START]
        while place:
            column = int((self._paired[:, layer, place] - to_the_end).argmax())
            ends.append(_End(layer, column, place))
            layer, place = sources[starts[_WHOLE, place] if layer == _WHOLE else 0]
        return ends[::-1], np.array(inherited)

    def _last_end(self, highest: Ints, gains: Ints) -> _End | None:
        """The last unit may end at any column, so it is chosen with what its start `gains`.

        Only the places are tried whose `highest` score, with the most to gain, could be the best.
        """
        passed = np.arange(1, len(self._paired) + 1, dtype=np.int64)[:, None] * _EXTEND

        def totals(places: Ints) -> Ints:
            last: Ints = self._paired[:, _WHOLE, places]
            return last + gains.take(last & _START, mode="clip") - passed - places * _EXTEND

        bounds = highest + np.maximum.accumulate(gains) - self._places * _EXTEND
        reached = totals(self._places[bounds.argmax(keepdims=True)]).max()
        places = self._places[bounds >= reached]
        tried = totals(places)
        column, at = divmod(int(tried.argmax()), len(places))
        return _End(_WHOLE, column, int(places[at])) if tried[column, at] >= _BIT else None

    def trace(self, end: _End) -> list[tuple[int, int, int]]:
        """A unit's gapless blocks, last first, each as position, column and length."""
        layer, column, place = end
        paired, blocks, length = self._paired[:, layer], [], 0
        start = paired.item(column, place) & _START
        while True:
            before = paired.item(column, place) - self._steps.item(column, place - 1)
            place, length = place - 1, length + 1
            if column and before == paired.item(column - 1, place):
                column -= 1
                continue
            blocks.append((place, column, length))
            if place == start:
                return blocks
            column, length = column - 1, 0
            inserted = paired[column, start:place] == before + self._opens[column]
            if inserted.any():
                place = start + int(inserted.argmax())
            else:
                column = int((paired[:column, place] - self._opens[:column] == before).argmax())


def _chain(
    starts: list[int], whole: list[float], first: list[float]
) -> tuple[list[float], list[tuple[int, int]]]:
    """For each place, the score that a unit which starts there inherits, and from which unit.

    That unit is given by its layer and its end, which is 0 if there is none.
    """
    none = _WHOLE, 0
    inherited, sources = [0.0], [none]
    linker, linked = 0.0, none
    for end in range(1, len(starts)):
        total, layer = whole[end] + inherited[starts[end]], _WHOLE
        if first[end] > total:
            total, layer = first[end], _FIRST
        linker -= _LINKER_EXTEND
        if linker <= 0:
            linker, linked = 0.0, none
        if total > linker:
            inherited.append(total)
            sources.append((layer, end))
            if total - _LINKER_OPEN > linker:
                linker, linked = total - _LINKER_OPEN, (layer, end)
        else:
            inherited.append(linker)
            sources.append(linked)
    return inherited, sources


def _fixed(bits: Floats) -> Ints:
    steps = np.multiply(bits, _BIT >> _START_BITS, np.empty(bits.shape, np.int64), casting="unsafe")
    steps <<= _START_BITS
    return steps
