"""PNG: a drawing as pixels, through Pillow. The page makes its own from WebGL."""

import io
import zlib
from contextlib import suppress
from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from gms_core.colouring.colouring import Colouring
from gms_core.export.colours import colouring_of
from gms_core.export.drawing import (
    FONT_FILES,
    MM_PER_INCH,
    PAPER,
    Box,
    Cells,
    Drawing,
    Faces,
    Strokes,
    Text,
)
from gms_core.export.figure import bare_drawing, curve_drawing
from gms_core.export.provenance import GENERATOR
from gms_core.export.raster import render
from gms_core.models.model import Model

_FINE = 2  # edges are smoothed by drawing this many times as large
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_png(model: Model, colouring: Colouring) -> bytes:
    return draw_png(curve_drawing(model, colouring))


def thumbnail(model: Model, size: int = 320, colouring: str | Colouring | None = None) -> bytes:
    """A square PNG of the curves alone."""
    return draw_png(bare_drawing(model, colouring_of(model, colouring)), size)


def draw_png(drawing: Drawing, width: int | None = None) -> bytes:
    """`width` is in pixels, and follows the drawing's sheet unless it is given."""
    sheet = drawing.sheet
    dpi = width * MM_PER_INCH / sheet.millimetres if width else sheet.resolution
    width = width or sheet.pixels(drawing.height / drawing.width)
    image = _painted(drawing, width, sheet.ink(PAPER))
    if sheet.background == "transparent":
        image = _cut_out(image, _painted(drawing, width, "#000000"))
    notes = PngInfo()
    notes.add_text("Title", drawing.title)
    notes.add_text("Description", drawing.description)
    notes.add_text("Software", GENERATOR)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=notes, dpi=(dpi, dpi), compress_type=zlib.Z_RLE)
    return file.getvalue()


def _cut_out(on_white: Image.Image, on_black: Image.Image) -> Image.Image:
    """The paper shows through by as much as the two differ, which keeps edges smooth on any."""
    opacity = ImageChops.invert(ImageChops.subtract(on_white, on_black).convert("L"))
    return Image.merge("RGBa", [*on_black.split(), opacity]).convert("RGBA")


def _painted(drawing: Drawing, width: int, paper: str) -> Image.Image:
    scale, marks = width / drawing.width, drawing.marks
    image = Image.new("RGB", (width, round(drawing.height * scale)), paper)
    rows = range(round(marks.top * scale) * _FINE, round(marks.bottom * scale) * _FINE)
    if marks.faces:
        _draw_faces(image, marks.faces, scale, paper)
    bands = () if marks.faces else render(marks, scale * _FINE, width * _FINE, rows, paper)
    for top, pixels in bands:
        band = Image.frombytes("RGB", pixels.shape[::-1], pixels.tobytes(), "raw", "RGBX")
        image.paste(band.reduce(_FINE), (0, top // _FINE))
    for part in drawing.inked:
        if isinstance(part, Box):
            _draw_box(image, part, scale)
        elif isinstance(part, Strokes):
            _draw_strokes(image, part, scale)
        elif isinstance(part, Cells):
            _draw_cells(image, part, scale)
        else:
            _draw_text(image, part, scale)
    return image


def _draw_faces(image: Image.Image, faces: Faces, scale: float, paper: str) -> None:
    fine = Image.new("RGB", (image.width * _FINE, image.height * _FINE), paper)
    pen, outlines = ImageDraw.Draw(fine), faces.corners.reshape(-1, 8) * (scale * _FINE)
    for outline, rgb in zip(outlines.tolist(), faces.rgb.tolist(), strict=True):
        pen.polygon(outline, tuple(rgb))
    image.paste(fine.reduce(_FINE))


def _draw_box(image: Image.Image, box: Box, scale: float) -> None:
    fine = scale * _FINE
    wide, high = (max(round(side * scale), 1) * _FINE for side in (box.width, box.height))
    size = wide, high
    stops = np.array([ImageColor.getrgb(colour) for colour in box.colours])
    places = np.linspace(0, len(stops) - 1, size[0])
    row = np.column_stack([np.interp(places, range(len(stops)), channel) for channel in stops.T])
    fill = Image.fromarray(np.rint(row)[None].astype(np.uint8)).resize(size)
    mask, whole = Image.new("L", size), (0, 0, size[0] - 1, size[1] - 1)
    ImageDraw.Draw(mask).rounded_rectangle(whole, box.corner * fine, 255)
    if box.outline:
        pen = ImageDraw.Draw(fill)
        pen.rounded_rectangle(whole, box.corner * fine, None, box.outline, round(0.7 * fine))
    corner = round(box.x * scale), round(box.y * scale)
    image.paste(fill.reduce(_FINE), corner, mask.reduce(_FINE))


def _draw_strokes(image: Image.Image, strokes: Strokes, scale: float) -> None:
    if not len(strokes.lines):
        return
    ends, radius = strokes.lines.reshape(-1, 2) * scale, strokes.width * scale * _FINE / 2
    corner = np.floor(ends.min(axis=0) - radius).astype(int)
    width, height = (np.ceil(ends.max(axis=0) + radius).astype(int) - corner).tolist()
    lines = ((ends - corner) * _FINE - 0.5).reshape(-1, 4)
    # Smoothing a whole page takes long, and upright lines such as a frame's need none.
    fine = _FINE if (lines[:, :2] != lines[:, 2:]).all(axis=1).any() else 1
    lines, radius = lines * (fine / _FINE), radius * fine / _FINE
    mask = Image.new("L", (width * fine, height * fine))
    pen = ImageDraw.Draw(mask)
    for line in lines.round().tolist():
        pen.line(line, 255, max(round(2 * radius), 1))
    reach = max(radius - 0.5, 0)
    for x, y in lines.round().reshape(-1, 2).tolist():
        pen.ellipse((x - reach, y - reach, x + reach, y + reach), 255)
    image.paste(strokes.colour, tuple(corner.tolist()), mask.reduce(fine))


def _draw_cells(image: Image.Image, cells: Cells, scale: float) -> None:
    side = round(cells.side * scale)
    square = Image.fromarray(cells.indices).resize((side, side), Image.Resampling.NEAREST)
    square.putpalette(cells.palette.tobytes())
    image.paste(square.convert("RGB"), (round(cells.x * scale), round(cells.y * scale)))


def _draw_text(image: Image.Image, text: Text, scale: float) -> None:
    font, anchor = _font(text.size * scale, text.bold), _ANCHORS[text.anchor]
    ImageDraw.Draw(image).text(
        (text.x * scale, text.y * scale), text.text, text.colour, font, anchor
    )


@cache
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in FONT_FILES[bold]:  # Pillow's own font has few letters
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
