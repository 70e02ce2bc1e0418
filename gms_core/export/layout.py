"""The page around a plot: its title above, and its legend and caption below."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from gms_core.colouring.legend import Legend, Ramp, Swatch
from gms_core.errors import InputError
from gms_core.export.drawing import (
    MARGIN,
    MUTED,
    PAPER,
    USUAL_SHEET,
    WIDTH,
    Box,
    Drawing,
    Marks,
    Part,
    Sheet,
    Text,
    shorten,
    text_width,
    wrap,
)

HEADER = 44
_TITLE_SIZES = (16, 14, 12)  # a long title is set smaller before it is cut short
_LABEL_SIZE = 12
_LINE = 19
_CAPTION_SIZE = 10
_CAPTION_LINE = 14
_SWATCH = 11
_RAMP_WIDTH = 240
_LONGEST_LABEL = 320
_MAX_SWATCHES = 48
_LOWEST_PLOT = 5 * MARGIN


@dataclass(frozen=True, slots=True)
class Footer:
    """The legend and the caption under a picture, `width` units wide and ending at `bottom`.

    The browser paints this too, under its own pictures, with the two inks of its theme.
    """

    width: float
    bottom: float
    boxes: list[Box]
    labels: list[Text]
    notes: list[Text]


def compose(
    marks: Marks,
    badges: Sequence[Part],
    legend: Legend | None,
    *,
    title: str,
    caption: str,
    description: str,
    sheet: Sheet = USUAL_SHEET,
    width: float | None = None,
) -> Drawing:
    width = width or sheet.width
    below = footer(legend, caption, top=marks.bottom, width=width)
    heading = [_heading(title, width - 2 * MARGIN)] if title else []
    overlay = [*badges, *heading, *below.boxes, *below.labels, *below.notes]
    height = sheet.height(width) or below.bottom
    return Drawing(height, marks, overlay, title, description, sheet, width)


def plot_height(sheet: Sheet, width: float, legend: Legend | None, caption: str) -> float | None:
    """What a sheet with a set height leaves between the title and the legend."""
    if (height := sheet.height(width)) is None:
        return None
    left = height - HEADER - footer(legend, caption, width=width).bottom
    if left < _LOWEST_PLOT:
        needed = math.ceil((height - left + _LOWEST_PLOT) * sheet.millimetres / width)
        raise InputError(
            f"The title and the legend leave no room for the figure in a height of "
            f"{sheet.size[1]:g} mm. Give at least {needed} mm, or the width alone."
        )
    return left


def _heading(title: str, room: float) -> Text:
    fitting = (size for size in _TITLE_SIZES if text_width(title, size) <= room)
    size = next(fitting, _TITLE_SIZES[-1])
    return Text(MARGIN, HEADER - 10, shorten(title, size, room), size, bold=True)


def footer(legend: Legend | None, caption: str, *, top: float = 0, width: float = WIDTH) -> Footer:
    room = width - 2 * MARGIN
    parts, y = _legend(legend, top, room) if legend else ([], top)
    y += _LINE + 6 - _CAPTION_LINE
    notes = []
    for line in wrap(caption, _CAPTION_SIZE, room):
        y += _CAPTION_LINE
        notes.append(Text(MARGIN, y, line, _CAPTION_SIZE, MUTED))
    boxes = [part for part in parts if isinstance(part, Box)]
    labels = [part for part in parts if isinstance(part, Text)]
    return Footer(width, math.ceil(y + MARGIN / 1.5), boxes, labels, notes)


def _legend(legend: Legend, y: float, room: float) -> tuple[list[Box | Text], float]:
    """The legend under `y`, and its last baseline."""
    y += _LINE
    title = Text(MARGIN, y, shorten(legend.title, 13, room), _LABEL_SIZE, bold=True)
    ramp = _ramp(legend.ramp, y) if legend.ramp else []
    grid, y = _swatches(legend.swatches, y + 2 * _LINE if ramp else y, room)
    return [title, *ramp, *grid], y


def _ramp(ramp: Ramp, y: float) -> list[Box | Text]:
    low, high = (shorten(end, _LABEL_SIZE, _RAMP_WIDTH / 2) for end in (ramp.low, ramp.high))
    return [
        Box(MARGIN, y + 9, _RAMP_WIDTH, _SWATCH, 3, ramp.colours),
        Text(MARGIN, y + 2 * _LINE - 2, low, _LABEL_SIZE),
        Text(MARGIN + _RAMP_WIDTH, y + 2 * _LINE - 2, high, _LABEL_SIZE, anchor="end"),
    ]


def _swatches(swatches: Sequence[Swatch], y: float, room: float) -> tuple[list[Box | Text], float]:
    """The swatches in rows of equal columns under `y`, and the last row's baseline."""
    labels = [shorten(each.label, _LABEL_SIZE, _LONGEST_LABEL) for each in swatches[:_MAX_SWATCHES]]
    column = max((text_width(label, _LABEL_SIZE) for label in labels), default=0) + 3 * _SWATCH
    parts: list[Box | Text] = []
    for index, (label, swatch) in enumerate(zip(labels, swatches, strict=False)):
        place = index % int(room // column)
        x, y = MARGIN + place * column, y + _LINE * (place == 0)
        outline = MUTED if swatch.colour == PAPER else None
        parts.append(Box(x, y - _SWATCH + 1, _SWATCH, _SWATCH, 3, (swatch.colour,), outline))
        parts.append(Text(x + _SWATCH + 6, y, label, _LABEL_SIZE))
    if len(swatches) > len(labels):
        y += _LINE
        parts.append(Text(MARGIN, y, f"and {len(swatches) - len(labels):,} more", _LABEL_SIZE))
    return parts, y
