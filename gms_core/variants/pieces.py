"""The stretches that align off the backbone: on the other strand, or out of order."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gms_core.alignment.ragged import ranges
from gms_core.arrays import Bools
from gms_core.sequence.encoding import AMBIGUOUS
from gms_core.stepping import Work, portion
from gms_core.variants.chaining import Tolls, chains
from gms_core.variants.copies import Tandems
from gms_core.variants.inversions import SKIP_BITS
from gms_core.variants.pair import MIN_SIZE, Box, Pair, Path, aligned, gaps, hull
from gms_core.variants.paths import LARGE_BOX, completed
from gms_core.variants.segments import dense_segments, index_words, sparse_segments

_TAKEN_BITS = 1.0  # a symbol of each sequence that a piece takes from an earlier alignment
_SURE = 1000  # symbols; a shorter piece may be a common repeat within two unrelated stretches
_FILLS = 0.75  # unless it makes up this share of both
_SHORT_INVERSION = 100  # symbols; shorter ones are left to `inversion_in`, which has exact edges
_MOST_ROUNDS = 20


class Piece(NamedTuple):
    """A path through the pair, or if `turned` through the pair with its record turned."""

    path: Path
    turned: bool

    def box(self, length: int) -> Box:
        """Where it lies in a record of this `length` that is not turned."""
        return hull(self.path).turned(length) if self.turned else hull(self.path)


def find_pieces(pair: Pair, backbone: Path) -> Work[list[Piece]]:
    """The backbone, and after it the pieces among the symbols that it leaves unaligned.

    A piece takes over any blocks that lie within it, such as a repeat inside an inversion.
    """
    pieces, length = [Piece(backbone, False)], len(pair.record)
    if not _leaves_room(pair, backbone):
        return pieces
    strands = [pair, pair.turned()] if pair.stranded else [pair]
    # A copy that is lost at one end of an array and gained at the other has not moved.
    arrays, tandems = [], Tandems(pair)
    for gap in gaps(backbone):
        if min(gap.sides) < MIN_SIZE <= max(gap.sides):
            arrays += [gap] if tandems.extra_copies(gap) else []
            yield 0, None
    for _ in range(_MOST_ROUNDS):
        ref_taken, rec_taken = _taken(pair, pieces)
        for gap in arrays:
            ref_taken[gap.ref : gap.ref_end] = rec_taken[gap.rec : gap.rec_end] = True
        found = False
        for piece in _candidates(pair, ref_taken, rec_taken):
            taken = ref_taken, rec_taken[::-1] if piece.turned else rec_taken
            grown = yield from portion(_grown(strands[piece.turned], piece, *taken), 0, 0)
            if grown is None:
                continue
            box = grown.box(length)
            pieces = [_outside(box, earlier, length) for earlier in pieces] + [grown]
            pieces[1:] = [piece for piece in pieces[1:] if piece.path]
            ref_taken[box.ref : box.ref_end] = rec_taken[box.rec : box.rec_end] = found = True
            yield 0, None
        if not found:
            break
    return pieces


def _leaves_room(pair: Pair, path: Path) -> bool:
    """Whether both sequences have an unaligned stretch that could hold a piece."""
    blocks = np.array([(0, 0, 0), *path, (*pair.whole.sides, 0)])
    skipped = blocks[1:, :2] - blocks[:-1, :2] - blocks[:-1, 2:]
    return bool(skipped.max(axis=0).min() >= MIN_SIZE)


def _taken(pair: Pair, pieces: list[Piece]) -> tuple[Bools, Bools]:
    ref_taken, rec_taken = np.zeros(len(pair.reference), bool), np.zeros(len(pair.record), bool)
    for path, turned in pieces:
        ref, rec, length = np.array(path, np.int32).reshape(-1, 3).T
        ref_taken[ranges(ref, length)] = True
        (rec_taken[::-1] if turned else rec_taken)[ranges(rec, length)] = True
    return ref_taken, rec_taken


def _candidates(pair: Pair, ref_taken: Bools, rec_taken: Bools) -> list[Piece]:
    """Chains of the symbols that are not taken, best first."""
    free = replace(
        pair,
        reference=np.where(ref_taken, AMBIGUOUS, pair.reference),
        record=np.where(rec_taken, AMBIGUOUS, pair.record),
    )
    if pair.stranded or min(pair.whole.sides) > LARGE_BOX:
        strands = list(sparse_segments(free, index_words(free)))
    else:
        strands = [dense_segments(free, free.whole)]
    found = []
    for turned, segments in enumerate(strands):
        if len(segments.bits):
            sides = ref_taken, rec_taken[::-1] if turned else rec_taken
            tolls = Tolls(*(np.append([0], taken.cumsum()) * _TAKEN_BITS for taken in sides))
            found += [
                (chain.bits, Piece(chain.path, bool(turned)))
                for chain in chains(segments, pair.whole, SKIP_BITS, tolls)
            ]
    return [piece for _, piece in sorted(found, reverse=True)]


def _grown(pair: Pair, piece: Piece, ref_taken: Bools, rec_taken: Bools) -> Work[Piece | None]:
    """`piece` aligned in full within the free stretches around it, if it is one to report."""
    # Its outer blocks may reach a little into taken symbols, so a third of each is cut off.
    path = list(piece.path)
    ref, rec, length = path[0]
    path[0] = path[0]._replace(
        ref=ref + length // 3, rec=rec + length // 3, length=length - length // 3
    )
    path[-1] = path[-1]._replace(length=path[-1].length - path[-1].length // 3)
    inner = hull(path)
    for ref, rec, length in path:
        if ref_taken[ref + length // 2] or rec_taken[rec + length // 2]:
            return None  # a better piece of this round lies there
    room = Box(
        inner.ref - _free(ref_taken[: inner.ref][::-1]),
        inner.ref_end + _free(ref_taken[inner.ref_end :]),
        inner.rec - _free(rec_taken[: inner.rec][::-1]),
        inner.rec_end + _free(rec_taken[inner.rec_end :]),
        open_start=True,
        open_end=True,
    )
    if aligned(piece.path) < _SURE and 4 * aligned(piece.path) < max(room.sides):
        return None  # too slight to be worth aligning in full
    path = yield from completed(pair, path, room)
    least = max(
        _SHORT_INVERSION if piece.turned else MIN_SIZE, min(_SURE, _FILLS * max(room.sides))
    )
    return Piece(path, piece.turned) if aligned(path) >= least else None


def _free(taken: Bools) -> int:
    """How many symbols come before the first that is taken."""
    return int(taken.argmax()) if taken.any() else len(taken)


def _outside(box: Box, piece: Piece, length: int) -> Piece:
    """`piece` without its blocks that share a symbol with `box`."""
    ref, ref_end, rec, rec_end, *_ = box.turned(length) if piece.turned else box
    path = [
        block
        for block in piece.path
        if (block.ref >= ref_end or block.ref + block.length <= ref)
        and (block.rec >= rec_end or block.rec + block.length <= rec)
    ]
    return Piece(path, piece.turned)
