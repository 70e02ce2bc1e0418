"""The graph of some records: its nodes, the edges that the records walk, and what was left out."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gms_core.alignment.match import Match
from gms_core.alignment.ragged import changes, endings, pack, ranges, runs, unpack
from gms_core.arrays import Bools, Floats, Ints
from gms_core.graph.axis import Axis
from gms_core.graph.blocks import blocks_of
from gms_core.graph.gluing import Gluing
from gms_core.graph.loops import drawable, other_periods, outside
from gms_core.graph.orientation import turned_records
from gms_core.graph.slight import close_bubbles, is_overruled, lie_together, middle_places, middles
from gms_core.graph.strength import strengths
from gms_core.graph.unknown import UnknownRuns
from gms_core.graph.walks import find_visits
from gms_core.sequence.record import Record

MOST_STEPS = 1000  # along all roots together; the layout compares every two nodes
_FEW_STEPS = 150  # a smaller graph gets nodes twice as close, which round its corners
_LINK_SPACING = 4  # steps; of the links between the same two places, one is enough
_SHORTEST_EDGE = 0.3  # steps
# A ring of more laps is drawn longer in proportion, or a long array would shrink to a dot.
_PLAIN_LAPS = 3


class Edges(NamedTuple):
    """(2, E) `ends`, and (E,) `lengths` as they are to be drawn, in steps."""

    ends: Ints
    lengths: Floats


class SequenceGraph:
    """Nodes lie `step` symbols apart: the `resolution`, or more if that gave too many.

    A match is `drawn` if it has `share` of the strongest one's strength and is not too tight.
    """

    def __init__(
        self, records: Sequence[Record], matches: Sequence[Match], resolution: float, share: float
    ) -> None:
        self.axis, self.matches = Axis(records), matches
        self._strength, rivals = strengths(matches, self.axis.lengths, self.axis.circular)
        self.strong: Bools = self._strength >= share * rivals
        self._unknown = UnknownRuns(records, self.axis)
        self._glue(resolution)
        starts, ends = self.gluing.root_ranges()
        steps = float((ends - starts).sum()) / resolution
        if steps > MOST_STEPS:
            self._glue(resolution * steps / MOST_STEPS)
        slight = np.flatnonzero(~self.strong)
        harmless = close_bubbles(
            [matches[index] for index in slight.tolist()], self.gluing, self.step
        )
        if harmless.any():
            self.strong[slight[harmless]] = True
            self._glue(self.step)
        if overruled := self._overruled():
            self.strong[overruled] = False
            self._glue(self.step)
        if steps < _FEW_STEPS:
            self.step /= 2
        self.visits, self.roots = find_visits(self.gluing, self.step, self._landmarks)
        self.count = len(self.roots)

    def _glue(self, step: float) -> None:
        forms = [
            drawable(match, step) if is_strong else None
            for match, is_strong in zip(self.matches, self.strong, strict=True)
        ]
        self._is_other_period = np.zeros(len(forms), bool)
        for index, others in other_periods(self.matches, self.strong, step).items():
            form, self._is_other_period[index] = forms[index], True
            forms[index] = form and outside(form, others)
        self.step, self.drawn = step, np.array([form is not None for form in forms], bool)
        self.forms = [form for form in forms if form]
        blocks = blocks_of(self.forms, self._strength[self.drawn], self.axis)
        self.gluing = Gluing(blocks, self.axis)
        self.bridges_unknown = self._unknown.bridge(self.gluing)

    def _overruled(self) -> list[int]:
        """The repeats that were to be drawn, but have a copy wound into a coil elsewhere."""
        coiled = {form.query.record for form in self.forms if form.period}
        return [
            index
            for index in np.flatnonzero(self.drawn).tolist()
            if not (match := self.matches[index]).period
            and match.query.record == match.target.record in coiled
            and is_overruled(match, self.gluing, self.step)
        ]

    @property
    def drawn_forms(self) -> list[tuple[Match, Match]]:
        """Each match that is drawn, and the form in which it is."""
        drawn = (self.matches[index] for index in np.flatnonzero(self.drawn).tolist())
        return list(zip(drawn, self.forms, strict=True))

    @cached_property
    def exact_gluing(self) -> Gluing:
        """Without the coils, whose turns need not pair letter with letter."""
        drawn = zip(np.flatnonzero(self.drawn).tolist(), self.forms, strict=True)
        exact = [index for index, form in drawn if form is self.matches[index]]
        if len(exact) == len(self.forms):
            return self.gluing
        matches = [self.matches[index] for index in exact]
        return Gluing(blocks_of(matches, self._strength[exact], self.axis), self.axis)

    @cached_property
    def left_out(self) -> list[Match]:
        """The matches that the graph does not show, strongest first."""
        undrawn = np.flatnonzero(~self.drawn & ~self._is_other_period)
        matches = [
            self.matches[i] for i in undrawn[np.argsort(-self._strength[undrawn], kind="stable")]
        ]
        together = lie_together(matches, self.gluing, self.step)
        return [
            m for m, is_shown in zip(matches, together, strict=True) if m.period or not is_shown
        ]

    def links(self, most: int) -> Ints:
        """(L, 2, 2): a record and a position at both ends of each match that is left out."""
        apart = [match for match in self.left_out if not match.period]
        roots = self.gluing.roots(middle_places(apart, self.gluing).ravel())[0].reshape(2, -1)
        cells = np.sort(roots // (_LINK_SPACING * self.step), axis=0)
        kept = np.sort(np.unique(pack(*cells), return_index=True)[1])[:most]
        return np.transpose(middles(apart))[kept]

    @property
    def _landmarks(self) -> Ints:
        places = [place for match in self.forms for place in (match.query, match.target)]
        record, start, end = np.array(places, np.int32).reshape(-1, 3).T
        positions = np.stack([start - 1, start, end - 1, end]) % self.axis.lengths[record]
        return self.axis.place(record, positions).ravel()

    @cached_property
    def turned(self) -> Bools:
        """Whether each record is on the other strand from its first relative in the input."""
        lengths = self.axis.lengths
        return turned_records(self.forms, range(len(lengths)), np.zeros(len(lengths), bool))

    @cached_property
    def against_first(self) -> Bools:
        """The same on the axis, whose order and strands do not depend on the input's."""
        return turned_records(self.forms, self.axis.order.tolist(), self.axis.reversed)

    @cached_property
    def adjacent(self) -> Ints:
        """(2, V): the visit before and the one after each. The end of an open walk has itself."""
        record, own = self.visits.record, np.arange(len(self.visits.record))
        first, last = np.flatnonzero(changes(record)), np.flatnonzero(endings(record))
        before, after, closed = own - 1, own + 1, self.axis.circular[record[first]]
        before[first], after[last] = np.where(closed, (last, first), (first, last))
        return np.stack([before, after])

    @cached_property
    def walks(self) -> dict[int, Ints]:
        """Each record's visits, in the order in which it is read."""
        owners, walks = self.visits.record, {}
        for first, count in zip(*runs(changes(owners)), strict=True):
            walk = np.arange(first, first + count)
            walks[int(owners[first])] = walk[::-1] if self.axis.reversed[owners[first]] else walk
        return walks

    @property
    def termini(self) -> Ints:
        """(2, records): the node at which each record begins, and that at which it ends."""
        ends = [self.walks[record][[0, -1]] for record in range(len(self.walks))]
        return self.visits.node.take(np.transpose(ends))

    @cached_property
    def laps(self) -> tuple[Ints, Ints]:
        """For each visit: its record's earlier visits to that node, and all of them."""
        keys = pack(self.visits.record, self.visits.node)
        order = np.argsort(keys, kind="stable")
        _, counts = runs(changes(keys[order]))
        lap, laps = np.empty((2, len(keys)), np.int32)
        lap[order], laps[order] = ranges(0 * counts, counts), counts.repeat(counts)
        return lap, laps

    @cached_property
    def edges(self) -> Edges:
        record, place, node, _ = self.visits
        after = self.adjacent[1]
        walked = np.flatnonzero(node != node[after])
        symbols = (place[after] - place) % self.axis.lengths[record]
        laps = np.minimum(self.laps[1], self.laps[1][after])
        drawn = np.maximum(symbols / self.step, _SHORTEST_EDGE) * (laps / _PLAIN_LAPS).clip(1)
        ends = np.sort([node[walked], node[after[walked]]], axis=0)
        keys, edge = np.unique(pack(*ends), return_inverse=True)
        lengths = np.bincount(edge, drawn[walked]) / np.bincount(edge)
        return Edges(np.stack(unpack(keys)), lengths.astype(np.float32))

    @cached_property
    def turns(self) -> tuple[Ints, Floats]:
        """(3, T) nodes that are walked in a row, and their share of the middle one's visits."""
        node = self.visits.node
        before, after = np.sort(node[self.adjacent], axis=0)
        is_turn = (before != node) & (after != node) & (before != after)
        keys = ((node.astype(np.int64) * self.count + before) * self.count + after)[is_turn]
        keys, counts = np.unique(keys, return_counts=True)
        rows = np.stack([keys // self.count, keys // self.count**2, keys]) % self.count
        return rows.astype(np.intp), counts / np.bincount(node)[rows[1]]
