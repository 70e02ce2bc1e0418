"""An entry's text as the letters of DNA, RNA or protein, or the line that shows it is none."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gms_core.reading.entry import Dropped, Entry, RecordError
from gms_core.reading.guess import (
    BASES,
    NUCLEOTIDE_CODES,
    SAMPLE,
    Guess,
    guess_alphabet,
    resembles_sequence,
)
from gms_core.reading.numbering import unframed
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_UPPER = bytes(range(256)).upper()
_SPACE = string.whitespace.encode()
_CACHED = 1 << 19  # characters at a time: an unwrapped genome is one block
_GAPS = b"-.~"
_PROTEIN_CODES = f"{string.ascii_uppercase}*".encode()


class Letters(NamedTuple):
    """An upper-case `sequence`, and once each the bytes in it that are `unusual`: no `BASES`.

    `blocks` are the lines it came from. `dropped` counts only if they are not read as text.
    """

    sequence: str
    unusual: bytes
    blocks: Sequence[str]
    dropped: Dropped | None = None


def extract_letters(blocks: Sequence[str]) -> Letters:
    """Two passes over a clean sequence. Only others are searched for what to drop."""
    letters = _squeezed(blocks)
    if not letters.unusual or letters.unusual.isalpha():
        return letters
    dropped: Dropped = Counter()
    if letters.unusual.translate(None, _PROTEIN_CODES + _GAPS):
        letters = _squeezed([unframed("".join(blocks), dropped)])
    gapless = letters.sequence.encode().translate(None, _GAPS).decode()
    sequence = gapless.rstrip("*")
    dropped["alignment gap"] = len(letters.sequence) - len(gapless)
    dropped["final stop"] = len(gapless) - len(sequence)
    gone = _GAPS if "*" in sequence else _GAPS + b"*"
    return Letters(sequence, letters.unusual.translate(None, gone), letters.blocks, dropped)


def _squeezed(blocks: Sequence[str]) -> Letters:
    parts, seen = [], BASES
    for block in blocks:
        for start in range(0, len(block), _CACHED):
            codes = block[start : start + _CACHED].encode().translate(_UPPER, _SPACE)
            if new := codes.translate(None, seen):
                seen += bytes(set(new))
            parts.append(codes.decode())
    return Letters("".join(parts), seen[len(BASES) :], blocks)


def judge(letters: Letters, entry: Entry) -> Guess:
    """The likeliest alphabet. A sequence with a fault keeps its own, so that it is refused."""
    if not letters.sequence:
        return Guess("dna" if entry.headed else "text")
    start = "".join(block[:SAMPLE] for block in letters.blocks[:2]) if letters.unusual else ""
    if not letters.unusual.translate(None, _PROTEIN_CODES):
        guess = guess_alphabet(letters.sequence, letters.unusual, start, entry.headed)
        if guess.alphabet != "text":
            return guess
    if not resembles_sequence(start, entry.headed):
        return Guess("text")
    words = start.split()
    in_words_of_bases = sum(len(word) for word in words if not _other_share(word))
    mostly_bases = _other_share(start) < 1 / 3 or 3 * in_words_of_bases > sum(map(len, words))
    return Guess("dna" if mostly_bases else "protein")


def _other_share(text: str) -> float:
    """The share of the characters of `text` that are no bases, gaps or spaces."""
    return len(text.encode().upper().translate(None, BASES + _GAPS + _SPACE)) / len(text)


def check_letters(letters: Letters, alphabet: Alphabet, entry: Entry) -> None:
    """Refuse the first line that cannot be `alphabet`, or that is a name among its letters."""
    if not letters.unusual:
        return
    allowed = _PROTEIN_CODES if alphabet == "protein" else NUCLEOTIDE_CODES
    if letters.unusual.translate(None, allowed):
        body = "".join(letters.blocks)
        legal = re.escape((allowed + allowed.lower() + _GAPS + _SPACE).decode())
        stray = next(re.finditer(f"[^{legal}]", body))
        index, cause = body.count("\n", 0, stray.start()), f"it holds {quoted(stray[0])}"
    elif (name_line := _find_name(letters.blocks, alphabet)) is not None:
        index, cause = name_line, "it is unlike the lines around it"
    else:
        return
    text = "".join(letters.blocks).split("\n", index + 1)[index].strip()
    kind = alphabet if alphabet == "protein" else alphabet.upper()
    raise RecordError(
        f"Line {entry.line + index:,} ({quoted(text)}) is not {kind}: {cause}. If it is a header, "
        "start it with '>'. Otherwise correct it, or choose another alphabet.",
        entry.id,
    )


def _find_name(blocks: Sequence[str], alphabet: Alphabet) -> int | None:
    """The index of a line such as "human", whose letters happen to be legal.

    Wrapping leaves no line shorter than the next, nor one alone with spaces. Such a line that
    also looks different is a name.
    """
    for number, block in enumerate(blocks):
        width = block.find("\n") + 1
        if not width or (len(block) % width == 0 and not block[width - 1 :: width].strip("\n")):
            continue
        lines = [(i, text) for i, line in enumerate(block.split("\n")) if (text := line.strip())]
        texts = ["", *(text for _, text in lines), ""]
        for at, (index, text) in enumerate(lines):
            before, after = texts[at], texts[at + 2]
            spaced = " " in text and " " not in before + after
            if (spaced or 3 <= len(text) < len(after)) and _is_unlike(
                text, before + after, alphabet
            ):
                return index + sum(earlier.count("\n") for earlier in blocks[:number])
    return None


def _is_unlike(line: str, around: str, alphabet: Alphabet) -> bool:
    if alphabet == "protein":
        return line != line.upper() and around.isupper()
    return _other_share(line) > 1 / 3 and bool(around) and _other_share(around) < 0.05
