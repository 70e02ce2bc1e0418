"""An entry's body as the letters of DNA, RNA or protein, or the line that shows it is none."""

import re
import string
from collections import Counter
from typing import NamedTuple

from gms_core.reading.entry import Dropped, Entry, RecordError
from gms_core.reading.guess import NUCLEOTIDE_CODES, Guess, guess_alphabet, resembles_sequence
from gms_core.reading.numbering import unframed
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_UPPER = bytes(range(256)).upper()
_SPACE = string.whitespace.encode()
_GAPS = b"-.~"
_PROTEIN_CODES = f"{string.ascii_uppercase}*".encode()
_BASES = b"ACGTUN"


class Letters(NamedTuple):
    """`codes` are upper case, and `unusual` are those outside ACGTUN.

    `body` is what they were taken from. `dropped` counts only if they are not read as text.
    """

    codes: bytes
    unusual: bytes
    body: str
    dropped: Dropped | None = None


def extract_letters(body: str) -> Letters:
    """Two passes over a clean sequence. Only others are searched for what to drop."""
    letters = _squeezed(body)
    if not letters.unusual or letters.unusual.isalpha():
        return letters
    dropped: Dropped = Counter()
    if letters.unusual.translate(None, _PROTEIN_CODES + _GAPS):
        letters = _squeezed(unframed(body, dropped))
    codes = letters.codes.translate(None, _GAPS)
    dropped["alignment gap"] = len(letters.codes) - len(codes)
    dropped["final stop"] = int(codes.endswith(b"*"))
    codes = codes.rstrip(b"*")
    return Letters(codes, codes.translate(None, _BASES), letters.body, dropped)


def _squeezed(body: str) -> Letters:
    codes = body.encode().translate(_UPPER, _SPACE)
    return Letters(codes, codes.translate(None, _BASES), body)


def judge(letters: Letters, entry: Entry) -> Guess:
    """The likeliest alphabet. A sequence with a fault keeps its own, so that it is refused."""
    if not letters.codes:
        return Guess("dna" if entry.headed else "text")
    if not letters.unusual.translate(None, _PROTEIN_CODES):
        guess = guess_alphabet(letters.codes, letters.unusual, letters.body, entry.headed)
        if guess.alphabet != "text":
            return guess
    if not resembles_sequence(letters.body, entry.headed):
        return Guess("text")
    lines = letters.body[:20_000].upper().encode().split()
    bases = sum(len(line) for line in lines if not line.translate(None, _BASES + _GAPS))
    mostly_bases = len(letters.unusual) < len(letters.codes) / 3 or 3 * bases > sum(map(len, lines))
    return Guess("dna" if mostly_bases else "protein")


def check_letters(letters: Letters, alphabet: Alphabet, entry: Entry) -> None:
    """Refuse the first line that cannot be `alphabet`, or that is a name among its letters."""
    if not letters.unusual:
        return
    allowed = _PROTEIN_CODES if alphabet == "protein" else NUCLEOTIDE_CODES
    kind = alphabet if alphabet == "protein" else alphabet.upper()
    if letters.unusual.translate(None, allowed):
        legal = re.escape((allowed + allowed.lower() + _GAPS + _SPACE).decode())
        stray = re.search(f"[^{legal}]", letters.body)
        assert stray is not None
        index, cause = letters.body.count("\n", 0, stray.start()), f"it holds {quoted(stray[0])}"
    elif (name_line := _find_name(letters, alphabet)) is not None:
        index, cause = name_line, "it is unlike the lines around it"
    else:
        return
    text = letters.body.split("\n", index + 1)[index].strip()
    raise RecordError(
        f"Line {entry.line + index:,} ({quoted(text)}) is not {kind}: {cause}. If it is a header, "
        "start it with '>'. Otherwise correct it, or choose another alphabet.",
        entry.id,
    )


def _find_name(letters: Letters, alphabet: Alphabet) -> int | None:
    """The index of a short line such as "human", whose letters happen to be legal.

    Wrapping leaves no line shorter than the next, so one that is and looks different is a name.
    """
    body = letters.body
    if alphabet == "protein" and (body.isupper() or body.islower()):
        return None
    if alphabet != "protein" and len(letters.unusual) > len(letters.codes) / 5:
        return None
    lines = [(i, text) for i, line in enumerate(body.split("\n")) if (text := line.strip())]
    for (_, before), (index, text), (_, after) in zip(
        [(0, ""), *lines], lines, lines[1:], strict=False
    ):
        if 3 <= len(text) < len(after):
            if alphabet == "protein":
                unlike = text[1:].islower() and f"{before}{after}".isupper()
            else:
                unlike = 3 * len(
                    text.encode().translate(_UPPER, _SPACE).translate(None, _BASES + _GAPS)
                ) > len(text)
            if unlike:
                return index
    return None
