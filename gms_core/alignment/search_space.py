"""All records in one array, so that every comparison is one between two slices of it."""

import math
from collections.abc import Sequence

import numpy as np

from gms_core.alignment.scoring import Scoring
from gms_core.alignment.windows import GRID, read_windows
from gms_core.arrays import Bools, Floats, Ints
from gms_core.sequence.encoding import AMBIGUOUS, Encoding

SPACER = 96  # ambiguous symbols between records: more than one step of an extension can cross
MARGIN = 192  # how far an extension follows a circle past its origin


class SearchSpace:
    """The records between spacers, followed by the mirror image of it all.

    The mirror image of nucleotides is complemented. An inverted match is then a direct match into
    the second half, and extending to the left is extending to the right in the other half.
    A circular record is written twice and with margins, so any arc of it is one slice.
    Record r has its primary copy in `starts[r]:starts[r] + lengths[r]`.
    """

    def __init__(self, encoding: Encoding, circular: Sequence[bool], scoring: Scoring) -> None:
        self.scoring = scoring
        self.stranded = encoding.alphabet == "dna"
        self.circular: Bools = np.array(circular, bool)
        self.lengths: Ints = np.diff(encoding.starts)
        self.total = int(encoding.starts[-1])
        slots = SPACER + self.lengths + self.circular * (self.lengths + 2 * MARGIN)
        self._slot_starts = (np.cumsum(slots) - slots + SPACER).astype(np.int32)
        self.starts: Ints = (self._slot_starts + SPACER + self.circular * MARGIN).astype(np.int32)
        self.half = int(slots.sum()) + 3 * SPACER

        narrow = np.int8 if len(encoding.vocabulary) < 128 else np.int32
        forward: Ints = np.full(self.half, AMBIGUOUS, narrow)
        self.primary: Bools = np.zeros(self.half, bool)
        for start, source, length, closed in zip(
            self.starts.tolist(), encoding.starts.tolist(), self.lengths.tolist(), circular,
            strict=False,
        ):  # fmt: skip
            codes = encoding.codes[source : source + length]
            self.primary[start : start + length] = True
            if closed and length:
                turns = np.resize(np.roll(codes, MARGIN), 2 * (length + MARGIN))
                forward[start - MARGIN :][: len(turns)] = turns
            else:
                forward[start : start + length] = codes
        gains = scoring.gains[forward]
        backward = forward[::-1]
        if self.stranded:
            backward = np.where(backward < 0, backward, 3 - backward)
        self.codes: Ints = np.concatenate([forward, backward, forward[:GRID]])
        self.gains: Ints = np.concatenate([gains, gains[::-1], gains[:GRID]])

    @property
    def pairs(self) -> float:
        """How many pairs of positions a search compares, over both strands."""
        return self.total**2 * (1.0 if self.stranded else 0.5)

    def tandem_pairs(self, period: Ints | Floats | int) -> Floats:
        """The pairs at offsets up to `period`, so an array needs less evidence than a far copy.

        The logarithm corrects for testing every period: it is about the sum of 1 / period.
        """
        pairs: Floats = np.minimum(period * (self.total * math.log(self.total + 1)), self.pairs)
        return pairs

    def mirror(self, positions: Ints) -> Ints:
        """The same symbols' positions in the other half."""
        return 2 * self.half - 1 - positions

    def forward(self, positions: Ints) -> Ints:
        """The same symbols' positions in the first half."""
        return np.where(positions < self.half, positions, self.mirror(positions))

    def record(self, positions: Ints) -> Ints:
        """The index of the record at each position of either half."""
        return np.searchsorted(
            self._slot_starts[1:] + SPACER // 2, self.forward(positions), "right"
        )

    def within_margins(self, positions: Ints) -> Bools:
        """Whether each position is in a primary copy or just past a circle's origin."""
        record = self.record(positions)
        offset = self.forward(positions) - self.starts[record]
        margin = self.circular[record] * (MARGIN // 2)
        return (offset >= -margin) & (offset < self.lengths[record] + margin)

    def score(self, query: Ints, target: Ints) -> Ints:
        """The score of each query position against its target position."""
        sides = (self.codes, query), (self.codes, target), (self.gains, query)
        one, other, gains = (values.take(places, mode="wrap") for values, places in sides)
        return self.pair(one, other, gains, self.crossing(query, target))

    def crossing(self, query: Ints, target: Ints) -> Ints | None:
        """Where G pairs with U: 1 from the first half into the second, -1 back, else 0."""
        if not self.scoring.wobble:
            return None
        way: Ints = (target >= self.half).astype(np.int8) - (query >= self.half)
        return way

    def pair(
        self, one: Ints, other: Ints, gains: Ints, crossing: Ints | None, bonus: int = 0
    ) -> Ints:
        """`Scoring.pair`, with the G-U pairs of RNA wherever `crossing` is not 0."""
        scores = self.scoring.pair(one, other, gains, bonus)
        if crossing is not None:
            # G faces the complement of U, which is A, and U that of G, which is C: two codes less.
            wobbles = ((one - other) * crossing == 2) & (np.minimum(one, other) >= 0)
            scores += wobbles.view(np.int8) * self.scoring.wobble
        return scores

    def score_windows(self, query: Ints, target: Ints, width: int) -> Ints:
        """Scores of shape (n, width) along the diagonal from each pair of positions."""
        return self.pair(
            read_windows(self.codes, query, width),
            read_windows(self.codes, target, width),
            read_windows(self.gains, query, width),
            self.crossing(query[:, None], target[:, None]),
        )
