"""The dot plot as a drawing: a line for each match, on both sides of the diagonal."""

from collections.abc import Iterator, Sequence

import numpy as np

from gms_core.alignment.match import Match
from gms_core.analysis.diagonals import Array, diagonals_of, tandem_arrays
from gms_core.arrays import Floats
from gms_core.colouring.legend import Legend, Swatch
from gms_core.colouring.palettes import KINDS, NEUTRAL
from gms_core.export.drawing import Box, Drawing, Strokes
from gms_core.export.plots.frame import Axis, Frame

_FILLED = "#bfe7dc"
_CLOSEST_LINES = 4  # units between the lines of a tandem array, under which it is filled
_FEW = 200  # matches, which can afford bolder lines
_GRID = 3  # points to a unit; lines with the same ends on it are drawn once


def match_drawing(
    matches: Sequence[Match], frame: Frame, note: str, settings: dict[str, object]
) -> Drawing:
    """`note` says what the listing leaves out."""
    found = {match.kind for match in matches}
    swatches = tuple(Swatch(kind, colour) for kind, colour in KINDS.items() if kind in found)
    title = f"{len(matches):,} significant match{'es' * (len(matches) != 1)}"
    caption = "A line joins two places that match. "
    caption += "A tandem array has a line for each copy, or is filled. " * ("tandem" in found)
    caption += "".join(
        f"{name.replace('_', ' ').capitalize()} {value}. " for name, value in settings.items()
    )
    caption += f"{note} Blank need not mean unlike: see the identity map." * bool(note)
    provenance = frame.provenance("Dot plot", settings)
    return frame.around(match_parts(matches, frame), Legend(title, swatches), caption, provenance)


def match_parts(matches: Sequence[Match], frame: Frame) -> list[Box | Strokes]:
    """The lines and the filled arrays, in a colour for each kind of match."""
    x, y = frame.axes
    whole = np.array([[0, 0, 1, 1]]) * float(sum(map(len, frame.records)))
    parts: list[Box | Strokes] = []
    for array in tandem_arrays(matches, frame.records):
        parts += _array(array, x, y)
    parts.append(Strokes(_placed(whole, x, y), 0.8, NEUTRAL))
    left, top, lengths, owners = diagonals_of(matches, frame.records).T
    kinds = np.array([match.kind for match in matches], str)[owners]
    drop = lengths * (kinds == "inverted")
    lines = np.column_stack([left, top + drop, left + lengths, top + lengths - drop]).astype(float)
    for kind, colour in KINDS.items():
        some = lines[kinds == kind]
        both = _placed(np.vstack([some, some[:, [1, 0, 3, 2]]]), x, y)
        parts.append(Strokes(both, 2 if len(matches) <= _FEW else 1.2, colour))
    return parts


def _array(array: Array, x: Axis, y: Axis) -> Iterator[Box | Strokes]:
    """Every copy in a tandem array matches every other."""
    start, end, period = array
    (left, right), (top, bottom) = (np.clip([start, end], *axis.span) for axis in (x, y))
    width, height = (right - left) * x.scale, (bottom - top) * y.scale
    if min(width, height) < 1:
        return
    if period * x.scale < _CLOSEST_LINES:
        yield Box(float(x.place(left)), float(y.place(top)), width, height, 0, (_FILLED,))
        return
    offsets = np.arange(-((right - top) // period), (bottom - left) // period + 1) * float(period)
    below, above = offsets.clip(min=0), (-offsets).clip(min=0)
    lines = np.column_stack([start + above, start + below, end - below, end - above])
    yield Strokes(_placed(lines, x, y), 1, KINDS["tandem"])


def _placed(lines: Floats, x: Axis, y: Axis) -> Floats:
    """The parts of slanting (n, 4) `lines` that are in view, on paper."""
    lines = lines[(lines[:, :2] != lines[:, 2:]).all(axis=1)]
    start, way = lines[:, :2], lines[:, 2:] - lines[:, :2]
    crossings = (np.array([x.span, y.span]).T[:, None] - start) / way
    enters = crossings.min(axis=0).max(axis=1, initial=0)
    leaves = crossings.max(axis=0).min(axis=1, initial=1)
    ends = np.hstack([start + way * share[:, None] for share in (enters, leaves)])[enters < leaves]
    ends[:, ::2], ends[:, 1::2] = x.place(ends[:, ::2]), y.place(ends[:, 1::2])
    snapped = np.rint(ends * _GRID).astype(np.uint16)
    distinct: Floats = np.unique(snapped.view(np.uint64)).view(np.uint16).reshape(-1, 4) / _GRID
    return distinct
