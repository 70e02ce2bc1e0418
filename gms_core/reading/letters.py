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
    RARE_IN_PROTEIN,
    SAMPLE,
    Guess,
    guess_alphabet,
    is_surely_dna,
    resembles_sequence,
)
from gms_core.reading.numbering import unframed
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_UPPER = bytes(range(256)).upper()
_SPACE = string.whitespace.encode()
_CACHED = 1 << 19  # characters at a time: an unwrapped genome is one block
_LONGEST_NAME = 30
_GAPS = b"-.~"
_PROTEIN_CODES = f"{string.ascii_uppercase}*".encode()


class Letters(NamedTuple):
    """An upper-case `sequence`, and at least once each of its `unusual` bytes: no `BASES`.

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


def plain_dna(blocks: Sequence[str]) -> str:
    """The letters of a short entry that holds only A, C, G, T and N and is no peptide, if it is."""
    if len(blocks) != 1 or len(blocks[0]) > SAMPLE:
        return ""
    codes = blocks[0].encode().translate(_UPPER, _SPACE)
    sequence = "" if codes.translate(None, b"ACGTN") else codes.decode()
    return sequence if is_surely_dna(sequence) else ""


def opens_as_text(entry: Entry) -> bool:
    """Whether a long entry's start settles that it is text, which spares a search of the rest."""
    if not entry.blocks or len(entry.blocks[0]) <= 4 * SAMPLE:
        return False
    opening = extract_letters([entry.blocks[0][: 2 * SAMPLE]])
    foreign = opening.unusual.translate(None, _PROTEIN_CODES + string.digits.encode())
    return bool(foreign) and judge(opening, entry).alphabet == "text"


def _squeezed(blocks: Sequence[str]) -> Letters:
    parts, seen = [], BASES
    for block in blocks:
        for start in range(0, len(block), _CACHED):
            codes = block[start : start + _CACHED].encode().translate(_UPPER, _SPACE)
            if new := codes.translate(None, seen):
                seen += _thinned(new)
            parts.append(codes.decode())
    return Letters("".join(parts), seen[len(BASES) :], blocks)


def _thinned(codes: bytes) -> bytes:
    """Of many bytes, each once. The first thousand hold nearly all, and leave little to check."""
    if len(codes) <= 1000:
        return codes
    common = bytes(set(codes[:1000]))
    return common + bytes(set(codes.translate(None, common)))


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
    elif (name_line := _find_name("".join(letters.blocks), alphabet)) is not None:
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


def _find_name(body: str, alphabet: Alphabet) -> int | None:
    """The index of a line such as "human", whose letters happen to be legal.

    Wrapping leaves no line shorter than the next, nor one alone with spaces. Such a line that
    also looks different is a name.
    """
    if _is_evenly_wrapped(body):
        return None
    lines = [(i, text) for i, line in enumerate(body.split("\n")) if (text := line.strip())]
    texts = ["", *(text for _, text in lines), ""]
    for (index, text), before, after in zip(lines, texts, texts[2:], strict=False):
        spaced = " " in text and " " not in before + after
        if (spaced or 2 <= len(text) < len(after)) and _is_unlike(text, before, after, alphabet):
            return index
    return None


def _is_evenly_wrapped(body: str) -> bool:
    """Whether lines end at every multiple of the first one's width, as a program writes them."""
    width = body.find("\n") + 1
    if not width:
        return True
    last = body.rfind("\n", 0, len(body.rstrip())) + 1  # the last line may be shorter
    ends = body[width - 1 : last : width]
    regular = last == len(ends) * width and len(ends) == ends.count("\n") == body.count(
        "\n", 0, last
    )
    return regular and len(body) - last <= width + 1 and " " not in body


def _is_unlike(line: str, before: str, after: str, alphabet: Alphabet) -> bool:
    around = before + after
    if alphabet != "protein":
        return (
            len(line) > 2
            and _other_share(line) > 1 / 3
            and bool(around)
            and _other_share(around) < 0.05
        )
    if around.isupper() and not line.isupper() and any(map(str.isalpha, line)):
        return len(line) > 2
    if not line[0].isalpha() or "-" in around or len(line) > min(_LONGEST_NAME, len(after) / 2):
        return False
    # In the case of the residues, a name shows by letters that proteins lack, or by standing where
    # one protein ends and another starts. Tags and linkers stand there too, but repeat themselves.
    if set(line.upper().encode()) & set(RARE_IN_PROTEIN) or (
        around.islower() and not line.islower()
    ):
        return True
    between = bool(before) and (after[0] in "Mm" or len(line) < len(before) < len(after))
    return between and len(set(line)) > 2
