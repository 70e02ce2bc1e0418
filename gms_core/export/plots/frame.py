"""The square that both plots fill: its axes, the records' names, and the page around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring.legend import Legend
from gms_core.export.drawing import (
    MARGIN,
    MUTED,
    WIDTH,
    Drawing,
    Part,
    Strokes,
    Text,
    no_marks,
    shorten,
    text_width,
)
from gms_core.export.layout import HEADER, compose
from gms_core.export.provenance import GENERATOR, source_lines
from gms_core.export.titles import joined_names
from gms_core.identities.mapped import Span
from gms_core.sequence.encoding import record_starts
from gms_core.sequence.record import Record
from gms_core.shapes.curves import source_of

_LEFT = 88
NAME_ROOM = 130
_SIZE, _SMALL = 11, 8
_FEW_RECORDS = 25  # whose numbers fit along the top in the usual size
_TICK, _TICK_SPACING = 4, 60
_NARROWEST_RECORD = 5  # that still gets a border
_BORDER = "#b9c0cc"
_BASES = ((10**6, "Mb"), (10**3, "kb"), (1, "bases"))


class Axis(NamedTuple):
    """The positions in `span`, along `side` units of paper from `origin` on."""

    span: Span
    origin: float
    side: float

    @property
    def scale(self) -> float:
        return self.side / (self.span[1] - self.span[0])

    def place(self, positions: Floats | Ints) -> Floats:
        placed: Floats = self.origin + (positions - self.span[0]) * self.scale
        return placed


class Square(NamedTuple):
    """Where a plot lies on the paper. The records' names keep `gap` further from it."""

    left: float
    top: float
    side: float
    gap: float = 0


@dataclass(frozen=True, slots=True)
class Frame:
    """Records end to end, running to the right and down. `view` is the spans of y and of x.

    Without a `square`, the plot has a sheet to itself.
    """

    records: Sequence[Record]
    names: Sequence[str]
    view: tuple[Span, Span]
    square: Square | None = None

    @property
    def axes(self) -> tuple[Axis, Axis]:
        """Of x and of y."""
        several = len(self.records) > 1
        widest = WIDTH - _LEFT - (NAME_ROOM + 12 if several else 2 * MARGIN)
        left, top, side, _ = self.square or Square(_LEFT, HEADER + 12 + 16 * several, widest)
        return Axis(self.view[1], left, side), Axis(self.view[0], top, side)

    @property
    def unit(self) -> str:
        """What the symbols are called."""
        first = self.records[0]
        return {"protein": "residues", "text": f"{first.unit}s"}.get(first.alphabet, "bases")

    def provenance(self, title: str, settings: dict[str, object]) -> list[str]:
        lines = [f"{GENERATOR}. {title}.", *(f"{key}={value}" for key, value in settings.items())]
        return lines + source_lines([source_of(record) for record in self.records])

    def around(
        self, parts: Sequence[Part], legend: Legend, caption: str, provenance: list[str]
    ) -> Drawing:
        _, y = self.axes
        return compose(
            no_marks(y.origin + y.side + 36),
            [*parts, *self.furniture()],
            legend,
            title=joined_names(self.names),
            caption=f"{caption} {GENERATOR}",
            description="\n".join(provenance),
        )

    def furniture(self) -> list[Part]:
        """The borders, the ticks and the names."""
        return [*self._borders(), *self._ticks(), *self._names()]

    def _shown(self, axis: Axis, least: float) -> Iterator[tuple[int, float, float]]:
        """Each record that takes at least `least` units of the axis, and from where to where."""
        edges = axis.place(record_starts(self.records).clip(*axis.span))
        for record in np.flatnonzero(np.diff(edges) >= least).tolist():
            yield record, float(edges[record]), float(edges[record + 1])

    def _borders(self) -> list[Strokes]:
        x, y = self.axes
        left, top, right, bottom = x.origin, y.origin, x.origin + x.side, y.origin + y.side
        across, down = (
            sorted({end for _, *ends in self._shown(axis, _NARROWEST_RECORD) for end in ends})
            for axis in (x, y)
        )

        def grid(xs: Sequence[float], ys: Sequence[float]) -> Floats:
            lines = [(at, top, at, bottom) for at in xs] + [(left, at, right, at) for at in ys]
            return np.array(lines).reshape(-1, 4)

        outline = Strokes(grid((left, right), (top, bottom)), 0.8, MUTED)
        return [Strokes(grid(across, down), 0.4, _BORDER), outline]

    def _ticks(self) -> Iterator[Part]:
        x, y = self.axes
        steps = (first * 10**power for power in count() for first in (1, 2, 5))
        step = next(step for step in steps if step * x.scale >= _TICK_SPACING)
        units = _BASES if self.unit == "bases" else ((1, self.unit),)
        size, unit = next(each for each in units if each[0] <= 10 * step)
        bottom, lines = y.origin + y.side, []
        for axis in x, y:
            for number, at in self._multiples(axis, step):
                label = f"{number / size:,.{int(step < size)}f}"
                if axis is x:
                    lines.append((at, bottom, at, bottom + _TICK))
                    yield Text(at, bottom + 17, label, _SIZE, MUTED, "middle")
                else:
                    lines.append((x.origin - _TICK, at, x.origin, at))
                    yield Text(x.origin - 7, at + 4, label, _SIZE, MUTED, "end")
        yield Strokes(np.array(lines).reshape(-1, 4), 0.8, MUTED)
        title = f"Position{' in each record' * (len(self.records) > 1)} ({unit})"
        if not lines:
            total = sum(map(len, self.records))
            title = f"{len(self.records):,} records end to end, {total:,} {self.unit} in all"
        yield Text(
            x.origin + x.side / 2, bottom + (35 if lines else 20), title, 12, anchor="middle"
        )

    def _multiples(self, axis: Axis, step: int) -> Iterator[tuple[int, float]]:
        """Round positions within each record, counted from 1, and their places."""
        starts = record_starts(self.records).tolist()
        for record, _, _ in self._shown(axis, 1):
            start, end = starts[record], min(starts[record + 1], axis.span[1])
            first = max(axis.span[0] - start, 0) // step + 1
            for number in range(first * step, end - start + 1, step):
                yield number, float(axis.place(np.array(start + number - 0.5)))

    def _names(self) -> Iterator[Text]:
        """Down the right and along the top. Where the top has no room, numbers stand for them."""
        if len(self.records) == 1:
            return
        x, y = self.axes
        gap = 7 + (self.square.gap if self.square else 0)
        columns = list(self._shown(x, _SIZE))
        numbered = any(end - start < 6 * _SIZE for _, start, end in columns)
        size = _SIZE if len(columns) <= _FEW_RECORDS else _SMALL
        for record, start, end in columns:
            label = str(record + 1) if numbered else shorten(self.names[record], _SIZE, end - start)
            if text_width(label, size) <= end - start:
                yield Text((start + end) / 2, y.origin - gap, label, size, anchor="middle")
        for record, start, end in self._shown(y, _SIZE):
            label = shorten(f"{record + 1}  " * numbered + self.names[record], _SIZE, NAME_ROOM)
            yield Text(x.origin + x.side + gap, (start + end) / 2 + 4, label, _SIZE)


def frame_of(
    records: Sequence[Record],
    names: Sequence[str] | None = None,
    view: tuple[Span, Span] | None = None,
) -> Frame:
    whole = 0, sum(map(len, records))
    return Frame(records, names or [record.id for record in records], view or (whole, whole))
