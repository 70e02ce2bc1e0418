"""Text as a sequence of characters, words or lines."""

import re
import unicodedata
from collections import Counter

from gms_core.sequence.record import Unit

_APOSTROPHES_AND_HYPHENS = {"\u2019": "'", "\u2010": "-"}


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
    if unit == "character":
        return "".join(text.split())
    if unit == "line":
        return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
    for typeset, plain in _APOSTROPHES_AND_HYPHENS.items():
        text = text.replace(typeset, plain)
    for mark in sorted(c for c in set(text) if unicodedata.category(c)[0] == "P"):
        # Apostrophes and hyphens belong to a word when they stand between two of its letters.
        outside = r"(?:(?<!\w.)|(?!\w))" if mark in "'-" else ""
        text, count = re.subn(re.escape(mark) + outside, " ", text)
        dropped["punctuation mark"] += count
    return "\n".join(text.split())
