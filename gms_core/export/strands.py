"""What is visible, as coloured polylines or loose points, no finer than a drawing needs."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from gms_core.arrays import Bools, Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.export.view import shown_records, slide_of
from gms_core.models.model import Model

_SAMPLES_PER_KNOT, _ENOUGH_FOR_SHAPE = 16, 500_000
_SAMPLES_PER_SYMBOL, _ENOUGH_FOR_COLOUR = 4, 100_000
_SHARP_COLOUR_STEP = 24  # summed over red, green and blue
_STRIDE = 64  # steps, over which a gentle bend outgrows rounding
_ROUNDING = 1e-6  # of the largest coordinate: how much float32 makes a straight line seem to bend


@dataclass(frozen=True, slots=True)
class Strands:
    """(N, 3) `points`, each with its record and palette index, and maybe `joined` to the next."""

    points: Floats
    records: Ints
    colours: Ints
    joined: Bools

    @property
    def runs(self) -> list[slice]:
        """The range of each unbroken polyline."""
        edges = [0, *(np.flatnonzero(~self.joined) + 1).tolist()]
        return list(map(slice, edges, edges[1:]))

    def take(self, kept: Ints | Bools | slice) -> Self:
        return type(self)(
            self.points[kept], self.records[kept], self.colours[kept], self.joined[kept]
        )

    def cut(self, kept: Bools) -> Self:
        """Only the `kept` points, with a break wherever one was left out."""
        if kept.all():
            return self
        return replace(self, joined=self.joined & np.append(kept[1:], False)).take(kept)


def trace(
    model: Model, colouring: Colouring | None = None, most: int = _ENOUGH_FOR_SHAPE
) -> Strands:
    """Sample what is shown as finely as its knots and colours need, whatever `samples` is."""
    knots = len(model.shape.points) * model.settings.rounds
    for_shape = min(_SAMPLES_PER_KNOT * knots, max(most, 2 * knots))
    for_colour = min(_SAMPLES_PER_SYMBOL * sum(model.shape.lengths), _ENOUGH_FOR_COLOUR) * bool(
        colouring
    )
    geometry = model.shape.resampled(max(for_shape, for_colour)).geometry
    coords, records = geometry.coords, geometry.record_index
    if period := geometry.sliding_period:
        coords = (coords + slide_of(model)) % period
    colours = colouring.indices.take(geometry.items) if colouring else np.zeros_like(records)
    strands = Strands(in_space(coords), records, colours, geometry.joined)
    return strands.cut(np.isin(records, shown_records(model), kind="table"))


def in_space(coords: Floats) -> Floats:
    """(N, 2) or (N, 3) coordinates as (N, 3), a flat map lying at z = 0."""
    return np.pad(coords, [(0, 0), (0, 3 - coords.shape[1])])


def norms(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return lengths


def directions(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A zero row stays zero."""
    return vectors / (norms(vectors)[:, None] + 1e-30)


def steps(strands: Strands) -> Floats:
    """The way from each point to the next, which is zero where they are not joined."""
    return np.diff(strands.points, axis=0, append=strands.points[-1:]) * strands.joined[:, None]


def _bends(ahead: Floats, points: Floats) -> Floats:
    """How much each step differs from the one before, beyond rounding."""
    bends = norms(np.diff(ahead, axis=0, prepend=ahead[:1]))
    faint = np.flatnonzero(bends < _ROUNDING * np.abs(points).max())
    after, before = (ahead.take(faint + way * _STRIDE // 2, axis=0, mode="clip") for way in (1, -1))
    bends[faint] = norms(after - before) / _STRIDE
    return bends


def thin(
    strands: Strands, palette: Ints | None, *, error: float, longest: float, budget: int
) -> Strands:
    """Drop points while chords stay within `error` of the curve and shorter than `longest`.

    Past `budget` points the error grows evenly. Sharp changes of colour stay where they are.
    """
    ahead = steps(strands)
    # A chord over n steps that each bend by b strays n²·b/8 from the curve.
    need = np.sqrt(_bends(ahead, strands.points) / (8 * error)) + norms(ahead) / longest
    need = need.clip(max=1)
    count = need.cumsum(dtype=np.float64)
    count *= min(1, budget / max(count[-1], 1))
    kept = np.diff(count.astype(np.int32), prepend=-1) > 0
    edges = ~strands.joined
    if palette is not None:
        changes = np.flatnonzero(strands.colours[1:] != strands.colours[:-1])
        before, after = (palette[strands.colours[changes + i]].astype(np.int16) for i in (0, 1))
        sharp = changes[np.abs(after - before).sum(axis=1) > _SHARP_COLOUR_STEP]
        if len(sharp) < budget // 2:
            edges[sharp] = True
    return strands.take(kept | edges | np.roll(edges, 1))
