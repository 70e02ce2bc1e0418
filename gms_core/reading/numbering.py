"""Takes from a pasted sequence what only frames it: comments, end marks and position numbers."""

import re
import unicodedata
from itertools import accumulate

from gms_core.reading.entry import Dropped

_COMMENT = re.compile(r"^[^\S\n]*(?:[;#!]|```).*", re.MULTILINE)
_FRAME = re.compile(r"\A\s*(?:ORIGIN\b.*|SQ\s+(?i:Sequence)\b.*)|//\s*\Z")
_STRAND_END = re.compile(r"5['\u2019\u2032] ?-?(?=\s*[A-Za-z])|-? ?3['\u2019\u2032](?=\s*\Z)")
_QUOTE = re.compile(r'^[^\S\n]*"|"[^\S\n]*$', re.MULTILINE)
_EDGE_NUMBER = re.compile(
    r"^[^\S\n]*\d+(?:,\d{3})*[:.)]?(?!\S)|(?<!\S)\d++(?:,\d{3})*[^\S\n]*$", re.MULTILINE
)
_RULER = re.compile(r"^[^\S\n]*\d+(?:[^\S\n]+\d+)+[^\S\n]*$", re.MULTILINE)
_NUMBER = re.compile("([0-9][0-9]*(?:,[0-9]{3})*)")  # unlike [0-9]+, this skips quickly to a digit
_SHORTEST_BLOCK = 10  # letters between position numbers
_DASHES = re.compile("[\u2010-\u2015\u2212]")


def strip_numbering(body: str, dropped: Dropped) -> str:
    """`body` with the same line breaks, less all that frames a sequence."""

    def remove(pattern: re.Pattern[str], noun: str) -> None:
        nonlocal body
        body, count = pattern.subn(lambda found: "\n" * found[0].count("\n"), body)
        dropped[noun] += count

    if not body.isascii():
        body = _DASHES.sub("-", unicodedata.normalize("NFKC", body))
    if any(mark in body for mark in ";#!`"):
        remove(_COMMENT, "comment line")
    if "//" in body or body.lstrip()[:2] in ("OR", "SQ"):
        remove(_FRAME, "ORIGIN, SQ or // line")
    if '"' in body:
        remove(_QUOTE, "quotation mark")
    if any(mark in body for mark in "'\u2019\u2032"):
        remove(_STRAND_END, "5' or 3' label")
    if not any(digit in body for digit in "0123456789"):
        return body
    parts = _NUMBER.split(body)
    if _counts_letters(parts[::2], parts[1::2], body):
        body = "".join(parts[::2])
        dropped["position number"] += len(parts) // 2
    elif _numbers_lines(body):
        remove(_RULER, "ruler line")
        remove(_EDGE_NUMBER, "position number")
    return body


def _counts_letters(letters: list[str], numbers: list[str], body: str) -> bool:
    """Whether each number is the position of the letter before or after it, wherever it stands.

    The count may start anywhere and run backwards, if blocks of letters lie between the numbers.
    A lone number proves nothing unless it stands apart, or first, or where a line begins.
    """
    if not numbers or max(map(len, numbers)) > 15:
        return False
    values = [int(number.replace(",", "")) for number in numbers]
    places = list(accumulate(len("".join(before.split())) for before in letters))
    from_one = all(0 <= value - place <= 1 for value, place in zip(values, places, strict=False))
    if len(values) == 1:
        opens = not places[0] and places[1] >= 2 * _SHORTEST_BLOCK and _is_bases("".join(letters))
        begins_line = letters[0].rstrip(" \t").endswith("\n") and places[0] >= _SHORTEST_BLOCK
        apart = re.match(r"\s*1\s", body) or re.search(r"\s[\d,]+\s*\Z", body[-100:])
        return opens or (from_one and bool(apart or begins_line))
    if from_one or places[-2] - places[0] < _SHORTEST_BLOCK * (len(values) // 2):
        return from_one
    for way in 1, -1:
        offsets = [value - way * place for value, place in zip(values, places, strict=False)]
        if max(offsets) - min(offsets) <= 1:
            return True
    return False


def _is_bases(text: str) -> bool:
    return not text.upper().strip("ACGTUN \t\n")


def _numbers_lines(body: str) -> bool:
    """Whether most lines have a number at an end, and the rest is no short phrase."""
    sample = body[:20_000]
    lettered = len(re.findall(r"(?m)^.*?[A-Za-z]", sample))
    numbers = len(_EDGE_NUMBER.findall(sample))
    letters = re.sub("[^A-Z]", "", sample.upper())
    return numbers >= 0.6 * lettered and (len(letters) >= 20 or not letters.strip("ACGTUN"))
