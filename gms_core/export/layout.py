"""The page around a plot: its title above, and its legend and caption below."""

import math
from collections.abc import Sequence

from gms_core.colouring.colouring import Legend, LegendEntry
from gms_core.export.drawing import (
    MARGIN,
    MUTED,
    WIDTH,
    Box,
    Drawing,
    Marks,
    Text,
    shorten,
    text_width,
)

HEADER = 44
_ROOM = WIDTH - 2 * MARGIN
_LABEL_SIZE = 12
_LINE = 19
_SWATCH = 11
_RAMP_WIDTH = 240
_MAX_SWATCHES = 48


def compose(
    marks: Marks,
    badges: Sequence[Box | Text],
    legend: Legend | None,
    *,
    title: str,
    caption: str,
    description: str,
) -> Drawing:
    overlay = [*badges, Text(MARGIN, HEADER - 10, shorten(title, 17, _ROOM), 16, bold=True)]
    y = marks.bottom
    if legend:
        y += _LINE
        overlay.append(Text(MARGIN, y, shorten(legend.title, 13, _ROOM), _LABEL_SIZE, bold=True))
        swatches = legend.entries
        if legend.kind == "gradient":
            overlay += _ramp(legend, y)
            y, swatches = y + 2 * _LINE, swatches[2:]
        grid, y = _swatches(swatches, y)
        overlay += grid
    y += _LINE + 6
    overlay.append(Text(MARGIN, y, shorten(caption, 9, _ROOM), 10, MUTED))
    return Drawing(math.ceil(y + MARGIN / 1.5), marks, overlay, title, description)


def _ramp(legend: Legend, y: float) -> list[Box | Text]:
    low, high = (shorten(entry.label, _LABEL_SIZE, _RAMP_WIDTH / 2) for entry in legend.entries[:2])
    return [
        Box(MARGIN, y + 9, _RAMP_WIDTH, _SWATCH, 3, legend.ramp),
        Text(MARGIN, y + 2 * _LINE - 2, low, _LABEL_SIZE),
        Text(MARGIN + _RAMP_WIDTH, y + 2 * _LINE - 2, high, _LABEL_SIZE, anchor="end"),
    ]


def _swatches(entries: Sequence[LegendEntry], y: float) -> tuple[list[Box | Text], float]:
    """The entries in rows of equal columns under `y`, and the last row's baseline."""
    labels = [shorten(entry.label, _LABEL_SIZE, _ROOM / 3) for entry in entries[:_MAX_SWATCHES]]
    column = max((text_width(label, _LABEL_SIZE) for label in labels), default=0) + 3 * _SWATCH
    parts: list[Box | Text] = []
    for index, (label, entry) in enumerate(zip(labels, entries, strict=False)):
        place = index % int(_ROOM // column)
        x, y = MARGIN + place * column, y + _LINE * (place == 0)
        parts.append(Box(x, y - _SWATCH + 1, _SWATCH, _SWATCH, 3, (entry.colour,)))
        parts.append(Text(x + _SWATCH + 6, y, label, _LABEL_SIZE))
    if len(entries) > len(labels):
        y += _LINE
        parts.append(
            Text(MARGIN, y, f"and {len(entries) - len(labels):,} more", _LABEL_SIZE, MUTED)
        )
    return parts, y
