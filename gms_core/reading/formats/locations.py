"""Feature locations, such as complement(join(<1..20,45..>90))."""

import re

from gms_core.sequence.record import Span

_TOKEN = re.compile(r"(complement|join|order|bond)\(|\)|[^(),]+")
_RANGE = re.compile(r"[<>?]?(\d{1,12})(?:(\.\.?|\^)[<>?]?(\d{1,12}))?[<>]?")
_UNCERTAIN = re.compile(r"(?:one-of|(?<![a-z]))\((\d+)[.,](?:\d+,)*(\d+)\)")


def parse_location(text: str, length: int, circular: bool) -> tuple[tuple[Span, ...], int]:
    """The spans in reading order, and how many parts were left out.

    A part is left out if it is unknown, in another record or past the end. An uncertain end
    counts at its widest.

    >>> parse_location("complement(join(1..3,X1.1:5..6,8..9))", 10, False)
    ((Span(start=7, end=9, strand=-1), Span(start=0, end=3, strand=-1)), 1)
    """
    text = "".join(text.split())
    if "(" not in text and "," not in text:
        spans = _simple(text, length, circular)
        return tuple(spans), int(not spans)
    text = _UNCERTAIN.sub(_widest, text)
    groups: list[tuple[str, list[Span]]] = [("", [])]
    left_out = 0
    for token in _TOKEN.finditer(text):
        if token[1]:
            groups.append((token[1], []))
        elif token[0] != ")":
            spans = _simple(token[0], length, circular)
            groups[-1][1].extend(spans)
            left_out += not spans
        elif len(groups) == 1:
            return (), 1
        else:
            operator, spans = groups.pop()
            if operator == "complement":
                spans = [Span(start, end, -strand) for start, end, strand in reversed(spans)]
            groups[-1][1].extend(spans)
    return (tuple(groups[0][1]), left_out) if len(groups) == 1 else ((), 1)


def _widest(found: re.Match[str]) -> str:
    return found[2] if found.string.endswith("..", 0, found.start()) else found[1]


def _simple(text: str, length: int, circular: bool) -> list[Span]:
    if not (found := _RANGE.fullmatch(text)):
        return []
    first, last = int(found[1]), int(found[3] or found[1])
    if not (0 < first <= length and 0 < last <= length):
        return []
    if found[2] == "^":
        return [Span(first, first)]
    if first <= last:
        return [Span(first - 1, last)]
    # Plasmid editors write a feature across the origin as one backward range.
    return [Span(first - 1, length), Span(0, last)] if circular else []
