"""Finds a header that lost its ">", and would otherwise be read as letters."""

from gms_core.reading.guess import RARE_IN_PROTEIN, other_share
from gms_core.sequence.record import Alphabet

_LONGEST_NAME = 30  # characters; half a usual line of FASTA
# The share of letters that are no bases: at most this in DNA, and at least this in a name.
_OTHERS_IN_DNA, _OTHERS_IN_NAME = 0.05, 1 / 3


def find_name(body: str, alphabet: Alphabet) -> int | None:
    """The index of a line such as "human", whose letters happen to be legal.

    In a wrapped sequence, no line is shorter than the next or is the only one with spaces. A line
    that breaks this rule, and whose letters differ from its neighbours', is taken for a name.
    """
    if is_evenly_wrapped(body):
        return None
    lines = [(i, text) for i, line in enumerate(body.split("\n")) if (text := line.strip())]
    texts = ["", *(text for _, text in lines), ""]
    for (index, text), before, after in zip(lines, texts, texts[2:], strict=False):
        spaced = " " in text and " " not in before + after
        if (spaced or 2 <= len(text) < len(after)) and _is_unlike(text, before, after, alphabet):
            return index
    return None


def is_evenly_wrapped(body: str) -> bool:
    """Whether lines end at every multiple of the first one's width, as a program writes them."""
    width = body.find("\n") + 1
    if not width:
        return True
    if width == len(body):  # one line, as most short records have
        return " " not in body
    last = body.rfind("\n", 0, len(body.rstrip())) + 1  # the last line may be shorter
    ends = body[width - 1 : last : width]
    regular = last == len(ends) * width and len(ends) == ends.count("\n") == body.count(
        "\n", 0, last
    )
    return regular and len(body) - last <= width + 1 and " " not in body


def _is_unlike(line: str, before: str, after: str, alphabet: Alphabet) -> bool:
    around = before + after
    if alphabet != "protein":
        among_bases = bool(around) and other_share(around) < _OTHERS_IN_DNA
        return among_bases and len(line) > 2 and other_share(line) > _OTHERS_IN_NAME
    if around.isupper() and line != line.upper():
        return len(line) > 2
    if not line[0].isalpha() or "-" in around or len(line) > min(_LONGEST_NAME, len(after) / 2):
        return False
    if around.islower() and not line.islower():
        return True
    # In the residues' own case, a name shows by letters that proteins lack, or by standing where
    # one protein ends and another starts. Tags and linkers stand there too, but repeat themselves.
    rare = not set(RARE_IN_PROTEIN).isdisjoint(line.upper().encode())
    between = bool(before) and (after[0] in "Mm" or len(line) < len(before) < len(after))
    return rare or (between and len(set(line)) > 2)
