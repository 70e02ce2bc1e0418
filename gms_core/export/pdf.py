"""PDF: a drawing as paths and real text, through ReportLab.

ReportLab makes the file and its fonts. Paths come by the hundred thousand, so their operators are
formatted in bulk.
"""

import io
import zlib
from collections.abc import Sequence

import numpy as np
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from gms_core.arrays import Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.export.drawing import (
    MM_PER_INCH,
    PAPER,
    Box,
    Cells,
    Drawing,
    Faces,
    Marks,
    Strokes,
    Text,
    text_width,
)
from gms_core.export.figure import curve_drawing
from gms_core.export.painting import RIM_WIDTH, SEAM_WIDTH, coats, discs
from gms_core.export.pdf_fonts import runs
from gms_core.export.provenance import GENERATOR
from gms_core.models.model import Model
from gms_core.writing.rows import Column, Decimals, Labels, format_rows
from gms_core.writing.safe import printable

_POINTS_PER_MM = 72 / MM_PER_INCH
_SHARES = [f" {value / 255:.3f}" for value in range(256)]
_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_MOST_OVERRUN = 1.1  # of a text's estimated width, past which a wide font is narrowed to fit


def to_pdf(model: Model, colouring: Colouring) -> bytes:
    return draw_pdf(curve_drawing(model, colouring))


def draw_pdf(drawing: Drawing) -> bytes:
    """One page of the sheet's size. The same drawing gives the same bytes."""
    sheet, width, height = drawing.sheet, drawing.width, drawing.height
    scale = sheet.millimetres * _POINTS_PER_MM / width
    # A page names its first font even if it sets nothing in it, and journals check for that.
    first = runs("a", bold=False)[0][0]
    size, file = (width * scale, height * scale), io.BytesIO()
    page = Canvas(file, size, invariant=True, initialFontName=first)  # type: ignore[arg-type]
    page.setTitle(printable(drawing.title))
    page.setSubject("\n".join(map(printable, drawing.description.split("\n"))))
    page.setCreator(GENERATOR)
    page.setAuthor("")
    page.transform(scale, 0, 0, -scale, 0, height * scale)
    if sheet.background != "transparent":
        page.setFillColor(sheet.ink(PAPER))
        page.rect(0, 0, width, height, stroke=0, fill=1)
    _draw_marks(page, drawing.marks, width)
    for part in drawing.inked:
        page.saveState()
        if isinstance(part, Box):
            _draw_box(page, part)
        elif isinstance(part, Strokes):
            _draw_strokes(page, part)
        elif isinstance(part, Cells):
            _draw_cells(page, part)
        else:
            _draw_text(page, part)
        page.restoreState()
    # ReportLab would spell the packed page out in ASCII, which takes seconds and adds a quarter.
    before, rl_config.useA85 = rl_config.useA85, 0
    try:
        page.save()
    finally:
        rl_config.useA85 = before
    return file.getvalue()


def _draw_marks(page: Canvas, marks: Marks, width: float) -> None:
    if not (len(marks.points) or marks.faces):
        return
    page.saveState()
    plot = page.beginPath()
    plot.rect(0, marks.top, width, marks.bottom - marks.top)
    page.clipPath(plot, stroke=0)
    page.setLineJoin(1)
    page.setLineCap(0 if marks.joined.any() else 1)
    if marks.faces:
        page.setLineWidth(SEAM_WIDTH)
        _add(page, _faces(marks.faces))
    else:
        _add(page, _tubes(marks) if marks.joined.any() else _dots(marks))
    page.restoreState()


def _faces(faces: Faces) -> list[Column]:
    colour = [Labels(channel, _SHARES) for channel in faces.rgb.T]
    columns: list[Column] = [*colour, " rg", *colour, " RG"]
    for corner, operator in zip(faces.corners.swapaxes(0, 1), "mlll", strict=True):
        columns += [*_numbers(corner), f" {operator}"]
    return [*columns, " b"]


def _tubes(marks: Marks) -> list[Column]:
    columns: list[Column] = []
    for start, bend, end, rgb, widths in coats(marks):
        # PDF has only cubic curves, whose handles lie two thirds of the way to a quadratic's.
        handles = np.hstack([(start + 2 * bend) / 3, (end + 2 * bend) / 3, end])
        columns += [*_pen(rgb, widths), *_numbers(start), " m", *_numbers(handles), " c S"]
    return columns


def _dots(marks: Marks) -> list[Column]:
    """A disc is a stroke of almost no length with round ends, in a tenth of a circle's bytes."""
    centres, radii, rgb, rims = discs(marks)
    dot = [*_numbers(centres), " m", *_numbers(centres + np.array([0.02, 0])), " l S"]
    if rims is None:
        return [*_pen(rgb, 2 * radii), *dot]
    return [*_pen(rims, 2 * radii + RIM_WIDTH), *dot, *_pen(rgb, 2 * radii - RIM_WIDTH), *dot]


def _pen(rgb: Ints, widths: Floats) -> list[Column]:
    return [*(Labels(channel, _SHARES) for channel in rgb.T), " RG ", Decimals(widths, 2), " w"]


def _numbers(table: Floats) -> list[Column]:
    return [column for values in table.T for column in (" ", Decimals(values, 2))]


def _add(page: Canvas, columns: Sequence[Column]) -> None:
    page.addLiteral(format_rows(columns, "").decode())


def _draw_strokes(page: Canvas, strokes: Strokes) -> None:
    if len(lines := strokes.lines):
        page.setStrokeColor(strokes.colour)
        page.setLineWidth(strokes.width)
        page.setLineCap(1)
        _add(page, [*_numbers(lines[:, :2]), " m", *_numbers(lines[:, 2:]), " l S"])


def _draw_box(page: Canvas, box: Box) -> None:
    outline = page.beginPath()
    outline.roundRect(box.x, box.y, box.width, box.height, box.corner)
    if len(box.colours) > 1:
        page.clipPath(outline, stroke=0)
        stops = [HexColor(colour) for colour in box.colours]
        page.linearGradient(box.x, box.y, box.x + box.width, box.y, stops)
        return
    page.setFillColor(box.colours[0])
    page.setStrokeColor(box.outline or box.colours[0])
    page.setLineWidth(0.7)
    page.drawPath(outline, stroke=int(bool(box.outline)), fill=1)


def _draw_cells(page: Canvas, cells: Cells) -> None:
    """An inline image, since ReportLab's own need Pillow, which the page lacks."""
    height, width = cells.indices.shape
    page.transform(cells.side, 0, 0, -cells.side, cells.x, cells.y + cells.side)
    palette = f"[/I /RGB {len(cells.palette) - 1} <{cells.palette.tobytes().hex()}>]"
    data = zlib.compress(cells.indices.tobytes(), 3).hex("\n", 64)
    page.addLiteral(f"BI /W {width} /H {height} /BPC 8 /CS {palette} /F [/AHx /Fl] ID\n{data}>\nEI")


def _draw_text(page: Canvas, text: Text) -> None:
    words = printable(text.text)
    pieces = runs(words, text.bold)
    width = sum(page.stringWidth(piece, font, text.size) for font, piece in pieces)
    narrowing = min(_MOST_OVERRUN * text_width(words, text.size) / (width or 1), 1)
    left = text.x - _BEFORE_ANCHOR[text.anchor] * width * narrowing
    page.setFillColor(text.colour)
    line = page.beginText()
    line.setTextTransform(narrowing, 0, 0, -1, left, text.y)
    for font, piece in pieces:
        line.setFont(font, text.size)
        line.textOut(piece)
    # Where a letter could not be drawn, copying and searching still find it.
    is_whole = "".join(piece for _, piece in pieces) == words
    if not is_whole:
        page.addLiteral(f"/Span <</ActualText <feff{words.encode('utf-16-be').hex()}>>> BDC")
    page.drawText(line)
    if not is_whole:
        page.addLiteral("EMC")
