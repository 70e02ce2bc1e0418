"""What a picture is made of. SVG, PDF and PNG all draw this, and decide nothing themselves."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from gms_core.arrays import Bools, Floats, Ints
from gms_core.errors import InputError
from gms_core.writing.safe import printable

WIDTH = 800  # on the usual sheet
MARGIN = 28
INK = "#171c28"
MUTED = "#555f72"
PAPER = "#ffffff"
RULE = "#b9c0cc"
MM_PER_INCH = 25.4
# The sans-serif fonts of Linux, macOS and Windows, plain and bold.
FONT_FILES = {
    False: ("LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf", "DejaVuSans.ttf"),
    True: ("LiberationSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "DejaVuSans-Bold.ttf"),
}

# Everything is drawn in the inks of white paper, which a dark sheet then swaps for these.
_ON_DARK = {INK: "#e8edf4", MUTED: "#a3afbf", PAPER: "#0f141b", RULE: "#46505f"}
_USUAL_MM = 8 * MM_PER_INCH
# A small sheet has fewer units, not smaller ones, so that its text stays above 5.5 points.
_LEAST_MM_PER_UNIT = 0.2
_LEAST_WIDTH = 400  # units that a title and a legend need
_MAX_PIXELS = 100_000_000


class Sheet(NamedTuple):
    """`size` is the width in millimetres, and perhaps the height. `resolution` is in dpi."""

    size: tuple[float, ...] = ()
    resolution: float = 300
    background: str = "white"

    @property
    def millimetres(self) -> float:
        """The printed width."""
        return self.size[0] if self.size else _USUAL_MM

    @property
    def width(self) -> int:
        """In the units of a drawing."""
        return self.units(WIDTH)

    def units(self, most: int) -> int:
        """The width of a drawing that would like `most` units."""
        return min(max(round(self.millimetres / _LEAST_MM_PER_UNIT), _LEAST_WIDTH), most)

    def height(self, width: float) -> float | None:
        """The height that was asked for, in the units of a drawing that is `width` wide."""
        return width * self.size[1] / self.size[0] if len(self.size) > 1 else None

    def pixels(self, aspect: float) -> int:
        """The width of an image whose height is `aspect` times that."""
        wide = round(self.millimetres / MM_PER_INCH * self.resolution)
        if wide * wide * aspect > _MAX_PIXELS:
            raise InputError(
                f"This PNG would be {wide:,} by {wide * aspect:,.0f} pixels, and the most is "
                f"{_MAX_PIXELS:,} in all. Lower the size or the resolution, or use PDF or SVG."
            )
        return wide

    def ink(self, colour: str) -> str:
        """What a colour that was chosen for white paper becomes on this sheet."""
        return _ON_DARK.get(colour, colour) if self.background == "dark" else colour


USUAL_SHEET = Sheet()


class Faces(NamedTuple):
    """The (N, 4, 2) `corners` of a sheet's faces, from back to front, and their uint8 colours."""

    corners: Floats
    rgb: Ints


class Marks(NamedTuple):
    """Dots, or beads of a tube where they are `joined` to the next, above the line `bottom`.

    `points` is (N, 3) with z towards the viewer, and `rgb` is (N, 3) from 0 to 255.
    A sheet has `faces`, and no points.
    """

    points: Floats
    radii: Floats
    rgb: Floats
    joined: Bools
    top: float
    bottom: float
    lit: bool = True
    faces: Faces | None = None


def no_marks(bottom: float) -> Marks:
    """For a flat plot above the line `bottom`, which is all overlay."""
    triples = np.zeros((0, 3))
    return Marks(triples, np.zeros(0), triples, np.zeros(0, bool), bottom, bottom)


@dataclass(frozen=True, slots=True)
class Box:
    """A rounded rectangle. Several `colours` are a gradient from left to right."""

    x: float
    y: float
    width: float
    height: float
    corner: float
    colours: tuple[str, ...]
    outline: str | None = None


@dataclass(frozen=True, slots=True)
class Text:
    """One line, with `y` on its baseline."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Strokes:
    """Straight lines with round ends. Each of the (n, 4) `lines` is x and y, and x and y again."""

    lines: Floats
    width: float
    colour: str


@dataclass(frozen=True, slots=True)
class Cells:
    """A square of pixels: rows of uint8 `indices` into a (colours, 3) uint8 `palette`."""

    x: float
    y: float
    side: float
    indices: Ints
    palette: Ints


Part: TypeAlias = Box | Text | Strokes | Cells


@dataclass(frozen=True, slots=True)
class Drawing:
    """`width` by `height` units of paper: the marks, and the `overlay` on top of them in order."""

    height: float
    marks: Marks
    overlay: list[Part]
    title: str
    description: str
    sheet: Sheet = USUAL_SHEET
    width: float = WIDTH

    @property
    def inked(self) -> list[Part]:
        """The overlay in the inks of the sheet."""
        return [_inked(part, self.sheet) for part in self.overlay]


def _inked(part: Part, sheet: Sheet) -> Part:
    if isinstance(part, Box):
        outline = part.outline and sheet.ink(part.outline)
        return replace(part, colours=tuple(map(sheet.ink, part.colours)), outline=outline)
    return part if isinstance(part, Cells) else replace(part, colour=sheet.ink(part.colour))


def text_width(text: str, size: float) -> float:
    """An estimate that is ample for common sans-serif fonts, as the viewer's own is not known."""
    return size * sum(map(_advance, text))


def shorten(text: str, size: float, room: float) -> str:
    """`text` as one printable line that fits into `room`.

    >>> shorten("polyubiquitin", 10, 50)
    'polyubi…'
    """
    text = printable(text[: int(3 * room / size)])
    if text_width(text, size) <= room:
        return text
    while text and text_width(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text}…"


def wrap(text: str, size: float, room: float) -> list[str]:
    """`text` as printable lines that fit into `room`, broken between words.

    >>> wrap("scan size 12, decay 0.04", 10, 80)
    ['scan size 12,', 'decay 0.04']
    """
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shorten(line, size, room) for line in lines]


def _advance(character: str) -> float:
    if character in "MWmw…%@" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.36 if character in " .,:;'|ijlI()" else 0.74 if character.isupper() else 0.63
