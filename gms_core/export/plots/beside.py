"""A model's dot plot or identity map, to stand beside its curve in the same colours."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gms_core.alignment.match import Limits
from gms_core.arrays import Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.colouring.legend import Ramp
from gms_core.errors import InputError
from gms_core.export.drawing import MARGIN, MUTED, Box, Part, Strokes, Text
from gms_core.export.hidden import matches_among, shown_mask
from gms_core.export.plots.frame import NAME_ROOM, Axis, Frame, Square, frame_of
from gms_core.export.plots.identity_plot import identity_cells
from gms_core.export.plots.match_plot import match_parts
from gms_core.export.view import record_names, shown_records
from gms_core.identities.mapped import map_identity
from gms_core.models.model import Model
from gms_core.stepping import complete

_LEFT, _ABOVE, _BELOW = 64, 44, 72  # for the ticks, the names, and the axis title and the key
_BAR, _BAR_GAP = 7, 3
_PIECE = 2  # units of a line that take one colour
_RAMP_WIDTH, _RAMP_HEIGHT, _KEY_SIZE = 90, 9, 11
_FILL_STOPS = 24
_MOST_WINDOWS = 2000


def square_in(model: Model, left: float, top: float, width: float, height: float | None) -> Square:
    """The plot's place in a panel of this size. Without a `height` the width alone decides."""
    right = MARGIN + _BAR + _BAR_GAP + (NAME_ROOM - 20) * (len(shown_records(model)) > 1)
    side = min(width - _LEFT - right, (height or np.inf) - _ABOVE - _BELOW)
    return Square(left + _LEFT, top + _ABOVE, side, _BAR + _BAR_GAP)


def height_of(square: Square) -> float:
    """Of the panel that holds it."""
    return _ABOVE + square.side + _BELOW


def plot_beside(
    model: Model, colouring: Colouring, kind: str, square: Square
) -> tuple[list[Part], str]:
    """The plot of the records that are shown, and its caption."""
    if not model.records:
        raise InputError("Only the curve of a sequence has such a plot. Leave out beside.")
    shown, names = shown_records(model), record_names(model)
    frame = frame_of([model.records[each] for each in shown], [names[each] for each in shown])
    frame = replace(frame, square=square)
    indices = colouring.indices[shown_mask(model).repeat(model.shape.lengths)]
    paint = _Paint(frame.axes[0], indices, colouring.palette)
    parts, caption = _identities(frame) if kind == "identity" else _matches(model, frame, paint)
    caption = f"Right: {caption[0].lower()}{caption[1:]} The bars have the curve's colours."
    return [*parts, *_bars(square, paint), *frame.furniture()], caption


class _Paint:
    """The curve's colour at each x of the paper."""

    def __init__(self, axis: Axis, indices: Ints, palette: Ints) -> None:
        self._axis, self._indices = axis, indices
        self.colours = [f"#{bytes(rgb).hex()}" for rgb in palette.tolist()]

    def at(self, x: Floats) -> Ints:
        positions = ((x - self._axis.origin) / self._axis.scale).astype(np.intp)
        return self._indices.take(positions, mode="clip")


def _matches(model: Model, frame: Frame, paint: _Paint) -> tuple[list[Part], str]:
    if model.problem.draws_matches:
        matches, note = matches_among(model.matches, shown_records(model)), model.note
    else:
        from gms_core.alignment.find import search_matches

        found = complete(search_matches(frame.records, Limits.of(model.settings.match_limits())))
        matches, note = list(found), found.note
    parts = [each for part in match_parts(matches, frame) for each in _painted(part, paint)]
    caption = "A line joins two places that match, and rises where one is inverted."
    if not matches:
        return parts, "No two places match significantly."
    return parts, caption + f" {note} Blank need not mean unlike." * bool(note)


def _painted(part: Box | Strokes, paint: _Paint) -> Iterator[Part]:
    """Each bit of the part in the colour of its column."""
    if isinstance(part, Box):
        stops = paint.at(part.x + part.width * (np.arange(_FILL_STOPS) + 0.5) / _FILL_STOPS)
        yield replace(part, colours=tuple(paint.colours[stop] for stop in stops.tolist()))
        return
    start, way = part.lines[:, :2], part.lines[:, 2:] - part.lines[:, :2]
    counts = (np.abs(way[:, 0]) // _PIECE + 1).astype(np.intp)
    owners = np.arange(len(counts)).repeat(counts)
    steps = (way / counts[:, None])[owners]
    ranks = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    starts = start[owners] + steps * ranks[:, None]
    pieces, indices = np.hstack([starts, starts + steps]), paint.at(starts[:, 0] + steps[:, 0] / 2)
    for index in np.unique(indices).tolist():
        yield Strokes(pieces[indices == index], part.width, paint.colours[index])


def _identities(frame: Frame) -> tuple[list[Part], str]:
    x, y = frame.axes
    found = complete(map_identity(frame.records, across=round(x.side), most=_MOST_WINDOWS))
    cells, legend, caption = identity_cells(found, frame)
    assert legend.ramp
    key = _key(legend.ramp, x.origin + x.side / 2, y.origin + y.side + _BELOW - 14)
    caption += f" White is under about {found.floor:.0%}."
    return [cells, *key], caption + " Grey is not measured." * (len(legend.swatches) > 1)


def _key(ramp: Ramp, middle: float, baseline: float) -> list[Part]:
    left = middle - _RAMP_WIDTH / 4
    return [
        Text(left - 6, baseline, f"Identity {ramp.low}", _KEY_SIZE, MUTED, "end"),
        Box(left, baseline - _RAMP_HEIGHT + 1, _RAMP_WIDTH, _RAMP_HEIGHT, 2, ramp.colours),
        Text(left + _RAMP_WIDTH + 6, baseline, ramp.high, _KEY_SIZE, MUTED),
    ]


def _bars(square: Square, paint: _Paint) -> Iterator[Box]:
    """Along the top and down the right."""
    left, top, side, _ = square
    edges = np.linspace(0, side, round(2 * side) + 1)
    indices = paint.at(left + (edges[:-1] + edges[1:]) / 2)
    firsts = np.flatnonzero(np.diff(indices.astype(np.intp), prepend=-1)).tolist()
    for first, last in zip(firsts, [*firsts[1:], len(indices)], strict=True):
        # Each reaches under the next, or the paper would show in the seam.
        start, end = float(edges[first]), min(float(edges[last]) + 1, side)
        colour = (paint.colours[indices[first]],)
        yield Box(left + start, top - _BAR_GAP - _BAR, end - start, _BAR, 0, colour)
        yield Box(left + side + _BAR_GAP, top + start, _BAR, end - start, 0, colour)
