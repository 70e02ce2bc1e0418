"""Turns an alignment and its pieces into differences, gap by gap."""

from collections.abc import Iterator

import numpy as np

from gms_core.arrays import Ints
from gms_core.stepping import Work
from gms_core.variants.copies import Tandems
from gms_core.variants.indels import Call, merge_copies, named
from gms_core.variants.inversions import inversion_in, inverted_box
from gms_core.variants.pair import MIN_SIZE, Box, Pair, aligned, gaps, hull
from gms_core.variants.pieces import Piece

_LEAST_HOLE = 4  # symbols that are left unaligned of even a short, nearly palindromic inversion


class Caller:
    """Walks the gaps of the backbone, which is the first of `pieces`, and then of the others.

    Afterwards `reach` is the box that the two sequences share, and `aligned` its paired symbols.
    """

    def __init__(self, pair: Pair, pieces: list[Piece], box: Box) -> None:
        self._strands = [pair, pair.turned()] if pair.stranded else [pair]
        self._tandems = [Tandems(strand) for strand in self._strands]
        self._length, self._box = len(pair.record), box
        self._backbone, *self._pieces = pieces
        hulls = [piece.box(self._length)[:4] for piece in self._pieces]
        self._hulls = np.array(hulls, np.int32).reshape(-1, 4)
        self.reach = box
        self.aligned = 0

    def calls(self) -> Work[list[Call]]:
        found: list[Call] = []
        waiting = [(self._backbone, self._box), *((piece, None) for piece in self._pieces)]
        for piece, box in waiting:
            self.aligned += aligned(piece.path)
            calls: list[Call] = []
            boxes = [gap for gap in gaps(piece.path, box) if _matters(gap)][::-1]
            inside = Box(0, 0, 0, 0)
            while boxes:
                gap = boxes.pop()
                if max(gap.sides) < MIN_SIZE and inside.ref < gap.ref < inside.ref_end:
                    continue  # another hole in the short inversion that was just found
                if inner := self._in_place(gap, piece):
                    waiting += [(inner, None)] * (inner not in self._pieces)
                    inside = hull(inner.path)
                    if inner.turned != piece.turned:
                        strands = self._strands[piece.turned], self._strands[inner.turned]
                        inside = inverted_box(*strands, inner.path, gap)
                        calls.append(Call("inversion", inside, 0))
                    boxes += _beside(inside, gap)
                else:
                    calls += self._explain(gap, piece)
                yield gap.ref / self._box.ref_end, None
            found += [
                call._replace(box=call.box.turned(self._length)) if piece.turned else call
                for call in merge_copies(calls)
            ]
        return found

    def _within(self, gap: Box, turned: bool) -> tuple[list[int], list[int]]:
        """The pieces that lie in the gap's range of the reference, and in that of the record."""
        if not self._pieces:
            return [], []
        ref, ref_end, rec, rec_end, *_ = gap.turned(self._length) if turned else gap
        return _outermost(self._hulls[:, :2], ref, ref_end), _outermost(
            self._hulls[:, 2:], rec, rec_end
        )

    def _in_place(self, gap: Box, host: Piece) -> Piece | None:
        """A piece that lies in `gap` in both sequences: a known one, or else a short inversion."""
        turned = host.turned
        by_ref, by_rec = self._within(gap, turned)
        if known := [self._pieces[number] for number in sorted({*by_ref} & {*by_rec})]:
            return max(known, key=lambda piece: aligned(piece.path))
        if by_ref or by_rec or len(self._strands) == 1 or min(gap.sides) < _LEAST_HOLE:
            return None
        path = inversion_in(self._strands[turned], self._strands[not turned], gap)
        if path and host is not self._backbone:
            # One that is nearly as long as the inversion it lies in would undo it, without end.
            path = path if hull(path).sides[0] + MIN_SIZE <= hull(host.path).sides[0] else []
        return Piece(path, not turned) if path else None

    def _explain(self, gap: Box, host: Piece) -> Iterator[Call]:
        by_ref, by_rec = self._within(gap, host.turned)
        if by_ref or by_rec:
            yield from self._around_moved(gap, host.turned, by_ref, by_rec)
            return
        if gap.open_start or gap.open_end:
            gap = self._shared_end(gap)
        yield from named(self._tandems[host.turned], host.path, gap)

    def _shared_end(self, gap: Box) -> Box:
        """The part of an end gap that both sequences reach. The rest is no difference."""
        both = min(gap.sides)
        if gap.open_start:
            gap = gap._replace(ref=gap.ref_end - both, rec=gap.rec_end - both)
            self.reach = self.reach._replace(ref=gap.ref, rec=gap.rec)
        else:
            gap = gap._replace(ref_end=gap.ref + both, rec_end=gap.rec + both)
            self.reach = self.reach._replace(ref_end=gap.ref_end, rec_end=gap.rec_end)
        return gap

    def _around_moved(
        self, gap: Box, turned: bool, by_ref: list[int], by_rec: list[int]
    ) -> Iterator[Call]:
        """The pieces that left this gap or came to it, and the unaligned stretches between them."""
        ref_site = gap.ref_end if gap.open_start else gap.ref
        rec_site = gap.rec_end if gap.open_start else gap.rec
        boxes = {number: self._pieces[number].box(self._length) for number in by_ref + by_rec}
        if turned:
            boxes = {number: box.turned(self._length) for number, box in boxes.items()}
        left = [(boxes[number].ref, boxes[number].ref_end, number) for number in by_ref]
        for start, end, number in _tiles(gap.ref, gap.ref_end, left, gap):
            if number is not None and self._pieces[number].turned:
                yield Call("inversion", boxes[number], 0, "moved")
            else:
                box = Box(start, end, rec_site, rec_site)
                yield Call("deletion", box, start - end, "" if number is None else "moved")
        came = [(boxes[number].rec, boxes[number].rec_end, number) for number in by_rec]
        for start, end, number in _tiles(gap.rec, gap.rec_end, came, gap):
            if number is None or not self._pieces[number].turned:
                # A moved stretch comes as long as it left. Indels within it are called apart.
                size = end - start if number is None else boxes[number].sides[0]
                box = Box(ref_site, ref_site, start, end)
                yield Call("insertion", box, size, "" if number is None else "moved")


def _matters(gap: Box) -> bool:
    ends = gap.open_start or gap.open_end
    return ends or max(gap.sides) >= MIN_SIZE or min(gap.sides) >= _LEAST_HOLE


def _outermost(ranges: Ints, start: int, end: int) -> list[int]:
    """The rows of `ranges` within `start` to `end`, in order, but for those within another."""
    rows = np.flatnonzero((ranges[:, 0] >= start) & (ranges[:, 1] <= end))
    rows = rows[ranges[rows, 0].argsort(kind="stable")]
    reached = np.maximum.accumulate(np.append([start], ranges[rows, 1]))[:-1]
    return [int(row) for row in rows[ranges[rows, 0] >= reached]]


def _beside(inner: Box, gap: Box) -> list[Box]:
    """What is left of `gap` after and before `inner`, which may reach past it."""
    refs = np.clip(inner[:2], gap.ref, gap.ref_end).tolist()
    recs = np.clip(inner[2:4], gap.rec, gap.rec_end).tolist()
    within = Box(refs[0], refs[1], recs[0], recs[1])
    return [part for part in (gap.after(within), gap.before(within)) if part[:4] != gap[:4]]


def _tiles(
    start: int, end: int, pieces: list[tuple[int, int, int]], gap: Box
) -> Iterator[tuple[int, int, int | None]]:
    """The `pieces` of a range, and with no number the long stretches between them."""
    at, outer = start, gap.open_start
    for first, last, number in pieces:
        if first - at >= MIN_SIZE and not outer:
            yield at, first, None
        yield first, last, number
        at, outer = last, False
    if end - at >= MIN_SIZE and not outer and not gap.open_end:
        yield at, end, None
