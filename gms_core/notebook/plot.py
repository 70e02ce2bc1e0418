"""A model as a Matplotlib figure, seen as the SVG and PNG exports see it."""

from typing import TYPE_CHECKING

import numpy as np

from gms_core.colouring.colouring import Colouring
from gms_core.colouring.legend import Legend
from gms_core.colouring.schemes import Basis
from gms_core.export.colours import colouring_of
from gms_core.export.drawing import Faces, Marks
from gms_core.export.figure import curve_drawing
from gms_core.export.hidden import shown_legend
from gms_core.extras import require
from gms_core.models.model import Model

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_POINTS_PER_INCH = 72
_KEYS_PER_COLUMN = 18


def plot(
    model: Model,
    *,
    colouring: "Basis | Colouring | None" = None,
    ax: "Axes | None" = None,
    legend: bool = True,
) -> "Figure":
    """Draw the curves into `ax`, or into a new pyplot figure, and return the figure.

    `colouring` is what `colour` takes or gives; None follows `model.view`. The axes are ordinary
    2D ones that hold the camera's view of the shape, so they carry no scale.
    """
    pyplot = require("matplotlib.pyplot", "plot")
    colouring = colouring_of(model, colouring)
    drawing = curve_drawing(model, colouring)
    axes: Axes = ax or pyplot.subplots(figsize=(8, 5.5), layout="constrained")[1]
    draw = _draw_tubes if drawing.marks.joined.any() else _draw_dots
    if faces := drawing.marks.faces:
        _draw_faces(axes, faces)
    else:
        draw(axes, drawing.marks)
    axes.set_aspect("equal", adjustable="datalim")
    axes.autoscale_view()
    axes.set_axis_off()
    axes.set_title(drawing.title, loc="left", parse_math=False)
    if legend:
        _draw_legend(axes, shown_legend(model, colouring))
    return axes.figure.figure


def _draw_tubes(axes: "Axes", marks: Marks) -> None:
    from matplotlib.collections import LineCollection

    starts = np.flatnonzero(marks.joined)
    starts = starts[marks.points[starts, 2].argsort(kind="stable")]  # the farthest first
    flat = marks.points[:, :2] * [1, -1]
    room = np.array(axes.bbox.size) * _POINTS_PER_INCH / axes.figure.dpi
    points_per_unit = (room / np.ptp(flat, axis=0).clip(min=1)).min()
    tubes = LineCollection(
        list(np.stack([flat[starts], flat[starts + 1]], axis=1)),
        colors=marks.rgb[starts] / 255,
        linewidths=1.5 * points_per_unit * marks.radii[starts],
        capstyle="round",
    )
    axes.add_collection(tubes, autolim=False)  # which would measure each segment by itself
    axes.update_datalim(flat)


def _draw_faces(axes: "Axes", faces: Faces) -> None:
    from matplotlib.collections import PolyCollection

    outlines, colours = faces.corners * [1, -1], faces.rgb / 255
    axes.add_collection(
        PolyCollection(list(outlines), color=colours, linewidths=0.3), autolim=False
    )
    axes.update_datalim(outlines.reshape(-1, 2))


def _draw_dots(axes: "Axes", marks: Marks) -> None:
    order = marks.points[:, 2].argsort(kind="stable")  # the farthest first
    x, y, _ = marks.points[order].T
    axes.scatter(x, -y, marks.radii[order] ** 2, marks.rgb[order] / 255, linewidths=0)


def _draw_legend(axes: "Axes", legend: Legend) -> None:
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.patches import Patch

    ramp, swatches = legend.ramp, legend.swatches
    if ramp:
        shades = ScalarMappable(cmap=LinearSegmentedColormap.from_list("ramp", ramp.colours))
        bar = axes.figure.colorbar(shades, ax=axes, location="bottom", shrink=0.5, aspect=30)
        bar.set_ticks([0, 1], labels=[ramp.low, ramp.high], parse_math=False)
        bar.set_label(legend.title, parse_math=False)
    if swatches:
        box = axes.legend(
            [Patch(color=swatch.colour) for swatch in swatches],
            [""] * len(swatches),
            title=None if ramp else legend.title,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            ncols=-(-len(swatches) // _KEYS_PER_COLUMN),
            frameon=False,
        )
        box.get_title().set_parse_math(False)
        # Given as labels, a name with dollar signs would be read as a formula.
        for text, swatch in zip(box.get_texts(), swatches, strict=True):
            text.set(text=swatch.label, parse_math=False)
