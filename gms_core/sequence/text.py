"""Text as a sequence of characters, words or lines."""

import re
import string
import unicodedata
from collections import Counter

from gms_core.sequence.record import Unit

_APOSTROPHES_AND_HYPHENS = {"\u2019": "'", "\u2010": "-"}
# What `str.isspace` holds after NFKC, besides the space and the line feed.
_OTHER_SPACES = "\t\v\f\r\x1c\x1d\x1e\x1f\x85\u1680\u2028\u2029"
_NO_MARKS = f"{string.ascii_letters}{string.digits} \n".encode()
_BETWEEN_LETTERS, _BETWEEN_DIGITS = r"(?<=\w.)\w", r"(?<=\d.)\d"
# Where a mark belongs to its word, as a pattern for the place just after the mark.
_WITHIN_WORDS = {
    "'": _BETWEEN_LETTERS,
    "_": _BETWEEN_LETTERS,
    "-": rf"{_BETWEEN_LETTERS}|(?<![\w-].)\.?\d",  # also a minus sign
    ".": r"(?<![^\W\d].)(?<!\..)\d",
    ",": r"(?<=\d.)\d{3}(?!\d)",  # between thousands
    ":": _BETWEEN_DIGITS,
    "/": _BETWEEN_DIGITS,
    "%": r"(?<=\d.)",
    "#": r"(?<=\w.)|(?<=\w#.)",  # a sharp
}


def fold_case(text: str) -> str:
    """`text` in the one case in which equal words compare equal."""
    if text.isascii():
        return text.upper()
    return unicodedata.normalize("NFKC", text.casefold().upper())


def text_sequence(text: str, unit: Unit, keep_case: bool, dropped: Counter[str]) -> str:
    r"""`text` as the `sequence` of a record. Punctuation between words is counted in `dropped`.

    >>> text_sequence("Don't stop, ﬁsh!", "word", False, Counter())
    "DON'T\nSTOP\nFISH"
    """
    text = unicodedata.normalize("NFKC", text)
    if not keep_case:
        text = fold_case(text)
    for space in _OTHER_SPACES:
        if space in text:
            text = text.replace(space, " ")
    if unit == "character":
        return text.replace(" ", "").replace("\n", "")
    if unit == "line":
        return "\n".join(filter(None, map(str.strip, _single(text, " ").split("\n"))))
    return _single(_unpunctuated(text, dropped).replace(" ", "\n"), "\n").strip()


def _single(text: str, space: str) -> str:
    """`text` with each run of `space` cut to one, without making an object of every word."""
    while len(shorter := text.replace(2 * space, space)) < len(text):
        text = shorter
    return text


def _unpunctuated(text: str, dropped: Counter[str]) -> str:
    for typeset, plain in _APOSTROPHES_AND_HYPHENS.items():
        text = text.replace(typeset, plain)
    rest = text.encode(errors="ignore").translate(None, _NO_MARKS).decode()
    for mark in sorted(c for c in set(rest) if unicodedata.category(c)[0] == "P"):
        if mark in _WITHIN_WORDS:
            text, count = re.subn(rf"{re.escape(mark)}(?!{_WITHIN_WORDS[mark]})", " ", text)
        else:
            text, count = text.replace(mark, " "), rest.count(mark)
        dropped["punctuation mark"] += count
    return text
