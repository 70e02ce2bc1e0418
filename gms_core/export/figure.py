"""A model as a drawing: tubes or dots that thin and pale with distance, and labels on them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gms_core.arrays import Floats
from gms_core.colouring.colouring import Colouring
from gms_core.errors import InputError
from gms_core.export.dots import cell_corners, cell_frame, dot_radius, stacked
from gms_core.export.drawing import (
    INK,
    MARGIN,
    PAPER,
    WIDTH,
    Box,
    Drawing,
    Marks,
    Part,
    Sheet,
    Text,
    shorten,
    text_width,
)
from gms_core.export.figure_options import plot_of, sheet_of
from gms_core.export.hidden import shown_legend
from gms_core.export.labels.layout import lay_out
from gms_core.export.labels.parts import label_parts
from gms_core.export.labels.screen import Screen
from gms_core.export.layout import HEADER, compose, plot_height
from gms_core.export.links import link_points, with_links
from gms_core.export.projection import Projection, frame
from gms_core.export.provenance import caption_of, provenance_lines
from gms_core.export.strands import Strands, in_space, norms, steps, thin, trace
from gms_core.export.surface_figure import surface_marks
from gms_core.export.surface_mesh import surface_of
from gms_core.export.view import first_camera, shown_records, title_of
from gms_core.models.model import Model

_PLOT_ASPECT = 0.75  # the most height for its width, unless the sheet sets one
_MAX_BEADS = 40_000
_INK_SHARE = 0.3  # of the plot that the tube would cover if it never crossed itself
_SHAPE_SHARE = 0.84  # of the plot; the rest is left to the labels
_SHEET_GIRTH = 1.5
_PAIR_MM, _LEAST_PAIR_MM, _PAIR_WIDTH = 280, 160, 1100  # of a curve beside a plot
_CURVE_SHARE = 0.54  # of that width
_THINNER = np.array([1, 0.8, 0.65, 0.5, 0.4])
_LEAST_PARTING_RADIUS = 1.5
_LEAST_ALONE = 0.7  # of a tube's length
_FOG = 0.4
_MAX_LETTERED = 80  # symbols; more would hide the curve
_BADGE_TEXT, _BADGE_HEIGHT = 10, 16


def curve_drawing(model: Model, colouring: Colouring) -> Drawing:
    """The figure of any model."""
    sheet, legend, caption = sheet_of(model.view), shown_legend(model, colouring), caption_of(model)
    if kind := plot_of(model.view):
        sheet, width = _wide_sheet(sheet)
        marks, parts, caption = _pair(model, colouring, kind, sheet, width)
    else:
        width = sheet.width
        marks, parts = _panel(model, colouring, width, plot_height(sheet, width, legend, caption))
    return compose(
        marks,
        parts,
        legend,
        title=title_of(model),
        caption=caption,
        sheet=sheet,
        description="\n".join(provenance_lines(model)),
        width=width,
    )


def _panel(
    model: Model, colouring: Colouring, width: float, high: float | None
) -> tuple[Marks, list[Part]]:
    """The shape and its labels under the title, as `high` as they need unless that is given."""
    wide = width - 2 * MARGIN
    room = wide, high - 2 * MARGIN if high else _PLOT_ASPECT * wide
    marks, projection = _marks(
        model, colouring, room, HEADER, radii=(0.3, 5), fills=bool(high), share=_SHAPE_SHARE
    )
    labels: list[Part] = list(_badges(model, projection))
    if not model.records and (period := model.shape.geometry.sliding_period):
        labels += cell_frame(period, projection, HEADER)
    size = projection.size[0] + 2 * MARGIN, marks.bottom - marks.top
    screen = Screen(model, projection, size, _girth(model, marks), (MARGIN, MARGIN))
    labels += label_parts(lay_out(screen, colouring), screen, marks.top)
    return marks, labels


def _wide_sheet(sheet: Sheet) -> tuple[Sheet, float]:
    """The sheet for a curve beside a plot, and its width in units."""
    sheet = sheet._replace(size=sheet.size or (_PAIR_MM,))
    if sheet.millimetres < _LEAST_PAIR_MM:
        raise InputError(
            f"A curve beside a plot needs a width of {_LEAST_PAIR_MM} mm or more, not "
            f"{sheet.millimetres:g}. Give a larger size, or save the two apart."
        )
    return sheet, sheet.units(_PAIR_WIDTH)


def _pair(
    model: Model, colouring: Colouring, kind: str, sheet: Sheet, width: float
) -> tuple[Marks, list[Part], str]:
    """The curve on the left and a plot on the right, with their caption."""
    from gms_core.export.plots.beside import height_of, plot_beside, square_in

    split, legend = round(_CURVE_SHARE * width), shown_legend(model, colouring)
    square = square_in(model, split, HEADER, width - split, None)
    plot, words = plot_beside(model, colouring, kind, square)
    caption = caption_of(model, words)
    # Only now is the caption known, and with it the room on a sheet of a set height.
    high = plot_height(sheet, width, legend, caption) or height_of(square)
    if high < height_of(square):
        square = square_in(model, split, HEADER, width - split, high)
        plot, _ = plot_beside(model, colouring, kind, square)
    marks, labels = _panel(model, colouring, split, high)
    return marks, [*labels, *plot], caption


def bare_drawing(model: Model, colouring: Colouring) -> Drawing:
    """A square with the curves alone, thick enough to be shown small."""
    side = WIDTH - 2 * MARGIN
    marks, _ = _marks(model, colouring, (side, side), 0, radii=(1.2, 8), fills=True)
    description = "\n".join(provenance_lines(model))
    return Drawing(WIDTH, marks, [], title_of(model), description, sheet_of(model.view))


def _girth(model: Model, marks: Marks) -> float:
    """How far from the shape a label's leader ends."""
    if marks.faces:
        return _SHEET_GIRTH
    return _BADGE_HEIGHT / 2 if _is_lettered(model) else float(np.median(marks.radii))


def _fogged(rgb: Floats, depth: Floats, sheet: Sheet) -> Floats:
    """Colours that fade towards the paper with distance, the less the flatter the shape is."""
    behind = (depth.max() - depth) / max(float(np.ptp(depth)), WIDTH / 3)
    paper = np.array([*bytes.fromhex(sheet.ink(PAPER)[1:])], np.float32)
    faded: Floats = rgb + (paper - rgb) * (_FOG * behind[:, None] ** 1.5)
    return faded


def _marks(
    model: Model,
    colouring: Colouring,
    room: tuple[float, float],
    top: float,
    radii: tuple[float, float],
    fills: bool,
    share: float = 1,
) -> tuple[Marks, Projection]:
    if surface := surface_of(model):
        return surface_marks(surface, colouring, first_camera(model), room, top, fills, share)
    strands = trace(model, colouring)
    is_loose = not strands.joined.any()
    links = link_points(model)
    extent = np.vstack([strands.points, links])
    if is_loose and (period := model.shape.geometry.sliding_period):
        extent = np.vstack([extent, cell_corners(period)])
    projection = frame(extent, first_camera(model), room)
    if fills:
        projection = replace(projection, size=room)
    if (
        not is_loose
        and projection.shows(projection(extent), 1).all()
        and not projection.camera.aspect
    ):
        projection = replace(projection, scale=share * projection.scale)
    placed = projection(strands.points)
    strands = replace(strands, points=placed).cut(projection.shows(placed, 2 * MARGIN))
    if is_loose:
        radius = max(dot_radius(len(placed)), radii[0])
    else:
        length = float(norms(steps(strands)[:, :2]).sum())
        radius = float(np.clip(_INK_SHARE * np.prod(projection.size) / (2 * length + 1), *radii))
        radius = _parting_radius(strands, radius, radii[0])
        strands = thin(strands, colouring.palette, error=0.08, longest=14, budget=_MAX_BEADS)
    marks = Marks(
        strands.points + np.array([MARGIN, top + MARGIN, 0]),
        radius * projection.nearness(strands.points).clip(0.6, 1.6),
        _fogged(
            colouring.palette[strands.colours].astype(np.float32),
            strands.points[:, 2],
            sheet_of(model.view),
        ),
        strands.joined,
        top,
        top + projection.size[1] + 2 * MARGIN,
    )
    if is_loose and model.settings.dim < 3:
        marks.points[:, 2] = stacked(len(marks.points))
        marks = marks._replace(lit=False)
    if len(links):
        marks = with_links(marks, projection(links) + np.array([MARGIN, top + MARGIN, 0]))
    return marks, projection


def _parting_radius(strands: Strands, radius: float, least: float) -> float:
    """A thinner tube, if that lets turns and records that lie side by side be told apart."""
    along = norms(steps(strands)[:, :2]).cumsum()
    for tried in radius * _THINNER if len(along) else ():
        if tried < max(least, _LEAST_PARTING_RADIUS):
            break
        # A tube that runs alone enters a new square of its own width with nearly every step.
        stations = np.arange(0, along[-1], 2 * tried)
        x, y = (np.interp(stations, along, axis) // (2 * tried) for axis in strands.points.T[:2])
        if len(np.unique(x + 1j * y)) >= _LEAST_ALONE * len(stations):
            return float(tried)
    return radius


def _is_lettered(model: Model) -> bool:
    symbols = sum(model.shape.lengths[index] for index in shown_records(model))
    return bool(model.records) and symbols <= _MAX_LETTERED


def _badges(model: Model, projection: Projection) -> Iterator[Box | Text]:
    """Each symbol of a short input. A dot stands for one that has no room, so none is skipped."""
    taken: list[Box] = []
    dots = []
    for index in shown_records(model) if _is_lettered(model) else ():
        symbols = model.records[index].symbols
        placed = projection(in_space(model.at(np.arange(len(symbols), dtype=float), index)))
        visible = projection.shows(placed, 1)
        for symbol, (x, y, _), seen in zip(symbols, placed.tolist(), visible, strict=True):
            text = shorten(symbol, _BADGE_TEXT, 120)
            width = _BADGE_HEIGHT if len(text) == 1 else text_width(text, _BADGE_TEXT) + 10
            left = min(max(x + MARGIN - width / 2, 2), projection.size[0] + 2 * MARGIN - width - 2)
            y += HEADER + MARGIN - _BADGE_HEIGHT / 2
            box = Box(left, y, width, _BADGE_HEIGHT, _BADGE_HEIGHT / 2, (PAPER,), INK)
            if seen and any(_overlap(box, other) for other in taken):
                dots.append(Box(x + MARGIN - 2, y + _BADGE_HEIGHT / 2 - 2, 4, 4, 2, (INK,), PAPER))
            elif seen:
                taken.append(box)
                yield box
                yield Text(left + width / 2, y + 11.6, text, _BADGE_TEXT, anchor="middle")
    yield from dots


def _overlap(one: Box, other: Box) -> bool:
    beside = one.x >= other.x + other.width - 2 or other.x >= one.x + one.width - 2
    return not beside and abs(one.y - other.y) < _BADGE_HEIGHT - 2
