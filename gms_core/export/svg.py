"""SVG: a drawing as plain paths and text, painted from back to front."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from html import escape

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.export.drawing import PAPER, Box, Cells, Drawing, Faces, Marks, Part, Strokes, Text
from gms_core.export.figure import curve_drawing
from gms_core.export.painting import RIM_WIDTH, SEAM_WIDTH, coats, discs
from gms_core.export.png_chunks import SIGNATURE, chunk
from gms_core.models.model import Model
from gms_core.writing.rows import Column, Decimals, Labels, format_rows
from gms_core.writing.safe import printable

_HEX = [f"{value:02x}" for value in range(256)]
_LINES_IN_PATH = 2000


def to_svg(model: Model, colouring: Colouring) -> bytes:
    return draw_svg(curve_drawing(model, colouring))


def draw_svg(drawing: Drawing) -> bytes:
    marks, sheet, width, height = drawing.marks, drawing.sheet, drawing.width, drawing.height
    scale, unit = (sheet.millimetres / width, "mm") if sheet.size else (1, "")
    paper = f'<rect id="background" width="{width}" height="{height:g}" fill="{sheet.ink(PAPER)}"/>'
    description = "\n".join(map(_xml, drawing.description.split("\n")))
    head = f"""<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:g}{unit}" \
height="{height * scale:g}{unit}" viewBox="0 0 {width} {height:g}" role="img" \
font-family="Helvetica, Arial, sans-serif">
<title>{_xml(drawing.title)}</title>
<desc>{description}</desc>
{paper * (sheet.background != "transparent")}
<clipPath id="plot">\
<rect y="{marks.top}" width="{width}" height="{marks.bottom - marks.top:.2f}"/></clipPath>
<g id="shape" clip-path="url(#plot)" fill="none" stroke-linejoin="round">
"""
    overlay = [_part(part, index) for index, part in enumerate(drawing.inked)]
    tail = "\n".join(["</g>", '<g id="labels">', *overlay, "</g>", "</svg>", ""])
    draw = _tubes if marks.joined.any() else _dots
    return head.encode() + (_faces(marks.faces) if marks.faces else draw(marks)) + tail.encode()


def _faces(faces: Faces) -> bytes:
    corners = [part for xy in faces.corners.swapaxes(0, 1) for part in (*_numbers(xy, 1), " ")]
    colour = _colours(faces.rgb)
    columns = ['<path d="M', *corners[:-1], 'z" fill="', *colour, '" stroke="', *colour, '"/>']
    return f'<g stroke-width="{SEAM_WIDTH}">\n'.encode() + format_rows(columns, "") + b"</g>"


def _tubes(marks: Marks) -> bytes:
    columns: list[Column] = []
    for start, bend, end, rgb, widths in coats(marks):
        columns += ['<path d="M', *_numbers(start), "Q", *_numbers(bend), " ", *_numbers(end)]
        columns += ['" stroke="', *_colours(rgb), '" stroke-width="', Decimals(widths, 2), '"/>']
    return format_rows(columns, "")


def _dots(marks: Marks) -> bytes:
    if not len(marks.points):
        return b""
    centres, radii, rgb, rims = discs(marks)
    x, y, radius = (Decimals(values, 2) for values in (*centres.T, radii))
    columns: list[Column] = ['<circle cx="', x, '" cy="', y, '" r="', radius]
    columns += ['" fill="', *_colours(rgb)]
    if rims is not None:
        columns += ['" stroke="', *_colours(rims), f'" stroke-width="{RIM_WIDTH}']
    return format_rows([*columns, '"/>'], "")


def _numbers(xy: Floats, places: int = 2) -> Sequence[Column]:
    return [Decimals(xy[:, 0], places), " ", Decimals(xy[:, 1], places)]


def _colours(rgb: Ints) -> Sequence[Column]:
    return ["#", *(Labels(channel, _HEX) for channel in rgb.T)]


def _part(part: Part, index: int) -> str:
    if isinstance(part, Strokes):
        return _strokes(part)
    if isinstance(part, Cells):
        return _cells(part)
    return _box(part, f"ramp{index}") if isinstance(part, Box) else _text(part)


def _strokes(strokes: Strokes) -> str:
    # XML parsers refuse very long attributes.
    batches = np.split(strokes.lines, range(_LINES_IN_PATH, len(strokes.lines), _LINES_IN_PATH))
    paths = (
        format_rows(["M", *_numbers(some[:, :2]), "L", *_numbers(some[:, 2:])], "", "").decode()
        for some in batches
        if len(some)
    )
    style = f'stroke="{strokes.colour}" stroke-width="{strokes.width:g}" stroke-linecap="round"'
    return "".join(f'<path d="{path}" fill="none" {style}/>' for path in paths)


def _cells(cells: Cells) -> str:
    """An embedded PNG."""
    height, width = cells.indices.shape
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),  # 8 bits, with a palette
        b"PLTE": cells.palette.tobytes(),
        b"IDAT": zlib.compress(np.pad(cells.indices, ((0, 0), (1, 0))).tobytes(), 3),
        b"IEND": b"",
    }
    png = SIGNATURE + b"".join(chunk(name, data) for name, data in chunks.items())
    return (
        f'<image x="{cells.x:g}" y="{cells.y:g}" width="{cells.side:g}" height="{cells.side:g}" '
        'xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'xlink:href="data:image/png;base64,{b64encode(png).decode()}"/>'
    )


def _box(box: Box, name: str) -> str:
    fill, gradient = box.colours[0], ""
    if len(box.colours) > 1:
        stops = "".join(
            f'<stop offset="{index / (len(box.colours) - 1):.3f}" stop-color="{colour}"/>'
            for index, colour in enumerate(box.colours)
        )
        fill, gradient = f"url(#{name})", f'<linearGradient id="{name}">{stops}</linearGradient>'
    outline = f' stroke="{box.outline}" stroke-width="0.7"' if box.outline else ""
    return (
        f'{gradient}<rect x="{box.x:.2f}" y="{box.y:.2f}" width="{box.width:.2f}" '
        f'height="{box.height:g}" rx="{box.corner:g}" fill="{fill}"{outline}/>'
    )


def _text(text: Text) -> str:
    weight = ' font-weight="bold"' if text.bold else ""
    return (
        f'<text x="{text.x:.2f}" y="{text.y:.2f}" font-size="{text.size:g}" fill="{text.colour}" '
        f'text-anchor="{text.anchor}"{weight}>{_xml(text.text)}</text>'
    )


def _xml(text: str) -> str:
    return escape(printable(text), quote=False)
