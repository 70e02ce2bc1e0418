"""Aligns stretches of sequence to endless repeats of their consensus: wraparound alignment.

A stretch is cut into chunks, and all chunks of all stretches are aligned at once. In a chunk, a
lane is one phase of the consensus. The best path may change to any lane, for the cost of a gap.
The lanes lie around two anchors, which the words at the chunk's two ends vote for.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gms_core.alignment.ragged import changes, endings, pack, ranges, unpack
from gms_core.alignment.scoring import Scoring
from gms_core.arrays import Ints
from gms_core.sequence.encoding import AMBIGUOUS

BATCH = 1 << 17  # symbols to align between two reports of progress
FAR = 24  # symbols; a longer jump may be a brief straying, so it is charged as one of these
_CHUNK, _OVERLAP = 64, 16  # symbols; the overlap on each side lets a path settle
_BAND = 12  # lanes around each anchor. A consensus of up to two bands has a lane for every phase.
# In gap openings, of which a change to the next lane costs one: a change to any other lane, and
# the same where the two bands lie apart, so that it skips many columns.
_FAR_COST, _APART_COST = 1.7, 4
_CHUNKS_IN_CACHE = 512
_LEAST_VOTES = 3  # for an anchor; a chunk with fewer takes its neighbour's
_JITTER = 4  # votes for phases this close count together, as small indels part them
_SPARE_BITS = 3  # a word is so much rarer than it must be to be unique in its consensus
_HASH = np.uint32(0x9E3779B1)  # Knuth's multiplicative hash


class Phases(NamedTuple):
    """Stretches end to end. Stretch i begins at `starts[i]` and is followed by padding.

    Each symbol lies in a `cell` of the consensus sequences end to end. Its `jump` is the columns
    skipped before it, or if negative those gone back. Its `score` includes the jump's cost.
    """

    starts: Ints
    symbols: Ints
    cell: Ints
    jump: Ints
    score: Ints


def align_phases(stretches: Sequence[Ints], patterns: Sequence[Ints], scoring: Scoring) -> Phases:
    """Align each of the `stretches` to the consensus at its index in `patterns`."""
    periods = np.array([len(pattern) for pattern in patterns], np.int32)
    counts = np.array([(len(some) + _OVERLAP) // _CHUNK + 1 for some in stretches], np.int32)
    starts = (np.cumsum(counts, dtype=np.int32) - counts) * _CHUNK
    padded = np.full(counts.sum() * _CHUNK + 2 * _OVERLAP, AMBIGUOUS, stretches[0].dtype)
    symbols = padded[_OVERLAP:-_OVERLAP]
    for start, some in zip(starts.tolist(), stretches, strict=True):
        symbols[start : start + len(some)] = some
    pattern, owner = np.concatenate(patterns), np.arange(len(counts)).repeat(counts)
    period, first = periods[owner], (np.cumsum(periods, dtype=np.int32) - periods)[owner]

    anchor = _anchors(symbols, pattern, periods, owner, scoring)
    apart = nearest(np.append(anchor[1:], anchor[-1]) - anchor, period) * ~endings(owner)
    is_near = np.abs(apart) < _BAND
    lower = np.where(is_near, anchor + apart // 2 - _BAND, anchor - _BAND // 2)
    bands = np.stack([lower, np.where(is_near, lower + _BAND, lower + apart)])
    bands += np.arange(len(owner), dtype=np.int32) * _CHUNK

    far = (np.where(is_near, _FAR_COST, _APART_COST) * scoring.gap_open).astype(np.int16)
    chunks = sliding_window_view(padded, _CHUNK + 2 * _OVERLAP)[::_CHUNK]
    column = np.empty((len(owner), _CHUNK), np.int32)
    reach = np.arange(-_OVERLAP, _CHUNK + _OVERLAP + _BAND - 1, dtype=np.int32)[:, None, None]
    for low in range(0, len(owner), _CHUNKS_IN_CACHE):
        part = slice(low, low + _CHUNKS_IN_CACHE)
        tapes = pattern.take((bands[:, part] + reach) % period[part] + first[part])
        lane = _best_lanes(chunks[part].T.copy(), tapes, far[part], scoring)[_OVERLAP:-_OVERLAP].T
        band = np.where(lane < _BAND, bands[0, part, None], bands[1, part, None] - _BAND)
        column[part] = band + lane + np.arange(_CHUNK, dtype=np.int32)

    cell = (column % period[:, None] + first[:, None]).ravel()
    jump = np.diff(column.ravel(), prepend=np.int32(0)) - 1
    jump[starts] = 0
    moved = np.flatnonzero(jump)
    jump[moved] = nearest(jump[moved], period[moved // _CHUNK])
    score: Ints = scoring.pair(symbols, pattern.take(cell), scoring.gains.take(symbols)).astype(
        np.int32
    )
    back = moved[(jump[moved] < 0) & (jump[moved] >= -_BAND)]
    score[ranges(back, -jump[back]).clip(max=len(score) - 1)] = 0  # these are inserted
    score[moved] -= scoring.gap_costs(np.minimum(np.abs(jump[moved]), FAR))
    return Phases(starts, symbols, cell, jump, score)


def nearest(shift: Ints, period: Ints | int) -> Ints:
    """The shortest shifts that lead to the same phases."""
    return np.asarray((shift + period // 2) % period - period // 2)


def _best_lanes(symbols: Ints, tapes: Ints, far: Ints, scoring: Scoring) -> Ints:
    """The lane of each of the (steps, n) `symbols` on the best path, by Viterbi's algorithm."""
    steps, count = symbols.shape
    lanes = sliding_window_view(tapes, _BAND, axis=0).transpose(0, 1, 3, 2)
    here = symbols[:, None, None]
    totals = scoring.pair(here, lanes, scoring.gains.take(here)).astype(np.int16, order="C")
    totals = totals.reshape(steps, 2 * _BAND, count)
    near = np.int16(scoring.gap_open)
    entered = np.empty_like(totals)  # the best score with which a lane goes on to the next step
    for now, into, ahead in zip(totals, entered, totals[1:], strict=False):
        np.maximum(now, np.maximum.reduce(now) - far, out=into)
        changed = now - near
        np.maximum(into[1:], changed[:-1], out=into[1:])
        np.maximum(into[:-1], changed[1:], out=into[:-1])
        ahead += into

    numbers = np.arange(2 * _BAND, dtype=np.int8)[:, None]
    leader = ((totals == totals.max(axis=1)[:, None]).view(np.int8) * numbers).max(axis=1)
    # A tie keeps the lane, so a change comes early: before an inserted symbol, not after it.
    moves = leader[:, None] - numbers
    leaves = totals != entered
    totals -= near
    for way, here_, there in (-1, np.s_[:, 1:], np.s_[:, :-1]), (1, np.s_[:, :-1], np.s_[:, 1:]):
        moves[here_] += (way - moves[here_]) * (totals[there] == entered[here_]).view(np.int8)
    sources = (moves * leaves.view(np.int8) + numbers).reshape(steps, -1)
    path = np.empty((steps, count), np.int8)
    path[-1], cells, each = leader[-1], np.arange(2 * _BAND) * count, np.arange(count)
    for step in reversed(range(steps - 1)):
        path[step] = sources[step].take(cells.take(path[step + 1]) + each)
    return path


def _anchors(symbols: Ints, pattern: Ints, periods: Ints, owner: Ints, scoring: Scoring) -> Ints:
    """For the start of each chunk, the column less the position that most words near it imply."""
    width = 2 if len(scoring.frequencies) <= 4 else 4  # bits of a word for each symbol
    lengths = np.ceil((np.log2(periods) + _SPARE_BITS) / width).astype(np.uint32)
    masks = (np.uint32(1) << lengths * np.uint32(width)) - np.uint32(1)
    longest, number = int(lengths.max()), np.arange(len(periods), dtype=np.uint32)

    def hashed(words: Ints, of: Ints) -> Ints:
        keys: Ints = ((words & masks[of]) * _HASH + number[of]) * _HASH
        return keys >> (32 - table_bits)

    whose = np.arange(len(periods)).repeat(periods)
    column, first = ranges(0 * periods, periods), (np.cumsum(periods) - periods)[whose]
    words = np.zeros(len(pattern), np.uint32)
    for step in range(longest):
        letters = pattern[first + (column + step) % periods[whose]].astype(np.uint32)
        words |= (letters & (2**width - 1)) << (step * width)
    table_bits = min(len(pattern).bit_length() + 6, 24)
    keys, rows, counts = np.unique(hashed(words, whose), return_index=True, return_counts=True)
    table = np.zeros(1 << table_bits, np.int32)
    table[keys[counts == 1]] = column[rows[counts == 1]] + 1

    letters = np.append(symbols, np.zeros(longest, symbols.dtype)).astype(np.uint32) & (
        2**width - 1
    )
    words = np.zeros(len(symbols), np.uint32)
    for step in range(longest):
        words |= letters[step : step + len(symbols)] << (step * width)
    found = table.take(hashed(words.reshape(-1, _CHUNK), owner[:, None]))
    found *= (periods > 2 * _BAND)[owner, None] & (symbols.reshape(-1, _CHUNK) >= 0)
    at: Ints = np.flatnonzero(found.ravel()).astype(np.int32)
    anchor: Ints = np.zeros(len(owner), np.int32)
    if not len(at):
        return anchor
    phase: Ints = (found.ravel()[at] - 1 - at) % periods[owner][at // _CHUNK]
    closest = np.minimum(
        (at + _CHUNK // 2) // _CHUNK, np.flatnonzero(endings(owner))[owner][at // _CHUNK]
    )
    votes = np.sort(pack(closest, phase))
    distinct = np.flatnonzero(changes(votes))
    chunk, phase = unpack(votes[distinct])
    tally = votes.searchsorted(votes[distinct] + _JITTER, "right") - distinct
    opens = np.flatnonzero(changes(chunk))
    most, phase = unpack(np.maximum.reduceat(pack(tally, phase), opens))
    chunk, sure = chunk[opens], most >= _LEAST_VOTES
    anchor[chunk] = phase + _JITTER // 2
    if not sure.any():
        return anchor
    chunk, each = chunk[sure], np.arange(len(owner))
    before = chunk[(chunk.searchsorted(each, "right") - 1).clip(0)]
    after = chunk[chunk.searchsorted(each).clip(max=len(chunk) - 1)]
    source = np.where(owner[before] == owner, before, np.where(owner[after] == owner, after, each))
    return anchor.take(source)
