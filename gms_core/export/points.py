"""A table's map as a picture: one dot for each row, coloured by its label."""

import math

import numpy as np

from gms_core.arrays import GOLDEN, Floats
from gms_core.colouring.colouring import Colouring
from gms_core.export.drawing import MARGIN, Drawing, Marks
from gms_core.export.figure import PLOT_ROOM, fogged
from gms_core.export.layout import HEADER, compose
from gms_core.export.projection import frame
from gms_core.export.provenance import GENERATOR
from gms_core.export.strands import in_space

_PLAIN = (39, 87, 214)


def points_drawing(
    coords: Floats, colouring: Colouring | None = None, *, title: str = "", note: str = ""
) -> Drawing:
    """(N, 2) or (N, 3) `coords` for `draw_svg` or `draw_png`. `note` says how they were made."""
    count, solid = len(coords), coords.shape[1] == 3
    projection = frame(in_space(coords), None, PLOT_ROOM)
    placed = projection(in_space(coords))
    radii = min(max(110 / math.sqrt(count), 0.5), 5) * projection.nearness(placed)
    clear = (colouring.rgb if colouring else np.tile(_PLAIN, (count, 1))).astype(np.float32)
    rgb = fogged(clear, placed[:, 2])
    if not solid:  # stacked in a scattered order, so that the table's last label hides no other
        placed[:, 2] = np.arange(count) * GOLDEN % 1 * 10_000
    placed += np.array([MARGIN, HEADER + MARGIN, 0], np.float32)
    bottom = HEADER + projection.size[1] + 2 * MARGIN
    marks = Marks(placed, radii, rgb, np.zeros(count, np.bool_), HEADER, bottom, lit=solid)
    caption = f"{note} {GENERATOR}".strip()
    legend = colouring.legend if colouring else None
    return compose(marks, [], legend, title=title, caption=caption, description=caption)
