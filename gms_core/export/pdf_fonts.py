"""The font in which a PDF sets each letter: one that it can embed, or else a standard one."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from gms_core.export.drawing import FONT_FILES

_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "$WINDIR/Fonts"),
)
_MANY_SCRIPTS = (
    *("Arial Unicode.ttf", "DroidSansFallbackFull.ttf", "wqy-microhei.ttc", "wqy-zenhei.ttc"),
    *("msyh.ttc", "malgun.ttf"),
)
# PDF viewers supply these. Each has about the letters of one encoding.
_WESTERN = {False: "Helvetica", True: "Helvetica-Bold"}
_EAST_ASIAN = {"shift_jis": "HeiseiKakuGo-W5", "gbk": "STSong-Light", "euc_kr": "HYGothic-Medium"}


def runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """The text in pieces, each with its font's name. A letter that no font has becomes "?"."""
    letters = [letter if _font_for(letter, bold) else "?" for letter in text]
    pieces = groupby(letters, lambda letter: _font_for(letter, bold))
    return [(font, "".join(piece)) for font, piece in pieces]


@cache
def _font_for(letter: str, bold: bool) -> str:
    for font in _installed(bold):
        if font.face.charToGlyph.get(ord(letter)):
            return str(font.fontName)
    for name in _WESTERN[bold], "Symbol":
        if _encodes(letter, pdfmetrics.getFont(name).encName):
            return name
    for encoding, name in _EAST_ASIAN.items():
        if _encodes(letter, encoding):
            if name not in pdfmetrics.getRegisteredFontNames():
                pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return ""


def _encodes(letter: str, encoding: str) -> bool:
    try:
        return bool(letter.encode(encoding))
    except UnicodeEncodeError:
        return False


def _installed(bold: bool) -> Iterator[TTFont]:
    """Best first. A font is read only when those before it lack a letter."""
    return filter(None, map(_read, (*FONT_FILES[bold], *_MANY_SCRIPTS)))


@cache
def _read(name: str) -> TTFont | None:
    if path := _font_files().get(name):
        with suppress(OSError, TTFError):  # it is damaged, or may not be embedded
            pdfmetrics.registerFont(font := TTFont(f"gms-{name}", str(path)))
            return font
    return None


@cache
def _font_files() -> dict[str, Path]:
    folders = (Path(os.path.expandvars(os.path.expanduser(each))) for each in _FOLDERS)  # noqa: PTH111
    return {path.name: path for folder in folders for path in folder.rglob("*.tt[fc]")}
