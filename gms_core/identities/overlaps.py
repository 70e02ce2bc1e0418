"""Short windows, aligned. They have too few words for an estimate to be good.

Myers's bit-parallel edit distance holds a column of the alignment table in a few 64-bit numbers,
so many pairs of windows advance by a symbol at once.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import batches
from gms_core.arrays import Bools, Floats, Ints
from gms_core.identities.chance import Chance
from gms_core.identities.sharing import choose_probes, count_shared, words_held
from gms_core.identities.windows import Windows
from gms_core.sequence.encoding import Encoding
from gms_core.stepping import Work, complete, portion

LONGEST = 128  # the cost grows with the square of the length, and from here words do well
_BITS = 64
_PAIRS_AT_ONCE = 8192
_ROWS_AT_ONCE = 64  # each needs a bit mask for every symbol, and a text may have many
_ONE, _TOP = np.uint64(1), np.uint64(_BITS - 1)


class Grid(NamedTuple):
    """Window i is the first `lengths[i]` of `symbols[:, i]`, which ambiguous symbols spoil."""

    symbols: Ints
    lengths: Ints
    unspoilt: Bools

    def other_strand(self) -> "Grid":
        places = (self.lengths - 1 - np.arange(len(self.symbols))[:, None]).clip(min=0)
        return self._replace(symbols=3 - np.take_along_axis(self.symbols, places, axis=0))


def grid_of(codes: Ints, windows: Windows) -> Grid:
    starts, lengths = windows.edges[:-1], np.diff(windows.edges)
    symbols = codes[starts + np.minimum(np.arange(lengths.max())[:, None], lengths - 1)]
    return Grid(symbols.clip(min=0), lengths, (symbols >= 0).all(axis=0))


def realign(
    matrix: Floats, encoding: Encoding, sides: Sequence[Windows], chance: Chance, size: int
) -> Work[float]:
    """Put aligned identities into `matrix`, and give the lowest that can be told from chance.

    `sides` are its rows and its columns, or its rows alone if those are the same. Windows that
    share no word are unlike, and one with an ambiguous symbol keeps its cells.
    """
    evidence = chance.evidence(size)
    length, edits = np.indices(evidence.shape)
    identities = np.where(evidence > 0, 1 - edits / length.clip(min=1), 0).ravel()
    ranking = np.argsort(evidence, axis=None, kind="stable")
    merits = np.argsort(ranking).astype(np.int16).reshape(evidence.shape)
    grids = [grid_of(encoding.codes, windows) for windows in sides]
    usable = [grid.unspoilt & (evidence[grid.lengths, 0] > 0) for grid in grids]
    aligned, best = usable[0][:, None] & usable[-1], np.zeros(matrix.shape, np.int16)
    word = max(chance.length - 1, 1)  # chance may pass this filter, as the alignment then decides
    strands = (False, True) if encoding.alphabet == "dna" else (False,)
    passes = (2 * len(strands) - 1) * len(grids)
    shares = pairwise(np.linspace(0, 1, passes + 1).tolist())
    for turned in strands:
        column = grids[-1].other_strand() if turned else grids[-1]
        wanted = aligned & (yield from _share_a_word(grids[0], column, word))
        for way, (one, other) in enumerate(zip(grids, grids[::-1], strict=True)):
            pairs = [(one, other)]
            if turned:  # such an overlap joins two starts or two ends
                pairs = [(one.other_strand(), other), (one, other.other_strand())]
            into = best.T if way else best
            for pattern, text in pairs:
                work = best_overlaps(pattern, text, wanted.T if way else wanted, merits)
                np.maximum(into, (yield from portion(work, *next(shares))), out=into)
    if len(grids) == 1:
        best = np.maximum(best, best.T)
    matrix[aligned] = identities[ranking][best[aligned]]
    return float(np.floor(100 * identities[identities > 0].min(initial=0.99)) / 100)


def _share_a_word(one: Grid, other: Grid, length: int) -> Work[Bools]:
    held = []
    for grid in one, other:
        codes = grid.symbols.T[np.arange(len(grid.symbols)) < grid.lengths[:, None]]
        windows = Windows(np.zeros_like(grid.lengths), np.append([0], grid.lengths.cumsum()))
        held.append(complete(words_held(codes, windows, length, stranded=False)))
    shared = yield from portion(count_shared(choose_probes(held[0], length, 1), held[1]), 0, 0)
    any_shared: Bools = shared.max(axis=0) > 0
    return any_shared


def best_overlaps(one: Grid, other: Grid, wanted: Bools, merits: Ints) -> Work[Ints]:
    """For each `wanted` pair, the highest `merits[length, edits]` of any overlap.

    An overlap is an end of a window of `one` against the start of one of `other`, or all of it
    against a part. It covers at least half of the shorter window.
    """
    letters = int(max(one.symbols.max(), other.symbols.max())) + 1
    best = np.zeros(wanted.shape, merits.dtype)
    costs = np.maximum(wanted.sum(axis=1), _PAIRS_AT_ONCE // _ROWS_AT_ONCE)
    for some in batches(costs, _PAIRS_AT_ONCE):
        rows, columns = np.nonzero(wanted[some])
        if len(rows):
            lengths = one.lengths[some]
            masks = _masks(one.symbols[:, some], lengths, letters)
            found = _align(masks, rows * letters, lengths[rows], other, columns, merits)
            best[some][rows, columns] = found
        yield some.stop / len(wanted), None
    return best


def _masks(symbols: Ints, lengths: Ints, letters: int) -> Ints:
    """(numbers, windows × letters): a bit where a letter stands. The last is the very top bit.

    The unused low bits match everything, so they change no score.
    """
    numbers = -(-len(symbols) // _BITS)
    unused = numbers * _BITS - lengths
    low = (unused - _BITS * np.arange(numbers)[:, None]).clip(0, _BITS).astype(np.uint64)
    masks = np.repeat(np.where(low < _BITS, _ONE << low % _BITS, 0) - _ONE, letters, axis=1)
    places, windows = np.nonzero(np.arange(len(symbols))[:, None] < lengths)
    number, bit = np.divmod(unused[windows] + places, _BITS)
    where = number, windows * letters + symbols[places, windows]
    np.bitwise_or.at(masks, where, _ONE << bit.astype(np.uint64))
    return masks


def _align(
    masks: Ints, firsts: Ints, lengths: Ints, text: Grid, columns: Ints, merits: Ints
) -> Ints:
    # Both starts are free, so the first column neither rises nor falls.
    rises, falls = map(list, np.zeros((2, len(masks), len(columns)), np.uint64))
    edits, nothing = np.zeros((2, len(columns)), np.uint64)
    ends = text.lengths[columns]
    least = (np.minimum(lengths, ends) + 1) // 2
    begin, best = int(least.min()), np.zeros(len(columns), merits.dtype)
    for done, symbols in enumerate(text.symbols, 1):
        letters, gained, lost = firsts + symbols.take(columns), nothing, nothing
        for number, (mask, up, down) in enumerate(zip(masks, rises, falls, strict=True)):
            equal = mask.take(letters) | lost
            same = (((equal & up) + up) ^ up) | equal | down
            gains, losses = down | ~(same | up), up & same
            gains, gained = gains << _ONE | gained, gains >> _TOP
            losses, lost = losses << _ONE | lost, losses >> _TOP
            rises[number], falls[number] = losses | ~(same | gains), gains & same
        edits += gained - lost
        if done >= begin:
            merit = merits.take(np.minimum(lengths, done) * merits.shape[1] + edits.astype(np.intp))
            np.maximum(best, merit * ((least <= done) & (done <= ends)), out=best)
    return best
