"""An entry's text as the letters of DNA, RNA or protein, or the line that shows it is none."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gms_core.reading.entry import Dropped, Entry, RecordError
from gms_core.reading.guess import (
    BASES,
    GAPS,
    NUCLEOTIDE_CODES,
    SAMPLE,
    SPACE,
    Guess,
    guess_alphabet,
    is_surely_dna,
    other_share,
    resembles_sequence,
)
from gms_core.reading.lost_headers import find_name, is_evenly_wrapped
from gms_core.reading.numbering import strip_numbering
from gms_core.reading.residues import OPENING_CODES
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_UPPER = bytes(range(256)).upper()
_CHARACTERS_IN_CACHE = 1 << 19  # characters at a time: an unwrapped genome is one block
_U = ord("U")  # a search for a number is several times as fast as one for a string of bytes
_FEW_BYTES = 1000  # nearly every letter of a sequence occurs within so many
_PROTEIN_CODES = f"{string.ascii_uppercase}*".encode()


class Letters(NamedTuple):
    """An upper-case `sequence`. `unusual` holds each of its bytes outside `BASES` at least once.

    `blocks` are the lines it came from. `dropped` counts only if they are not read as text.
    `row` has the gaps and the final stop too, if there are any.
    """

    sequence: str
    unusual: bytes
    blocks: Sequence[str]
    dropped: Dropped | None = None
    row: str = ""


def extract_letters(blocks: Sequence[str], aligned: bool = False) -> Letters:
    """Two passes over a clean sequence. Only others are searched for what to drop.

    In an `aligned` row, "?" is an unknown letter.
    """
    if aligned:
        blocks = [block.replace("?", "X") for block in blocks]
    letters = _without_spaces(blocks)
    if not letters.unusual or letters.unusual.isalpha():
        return letters
    dropped: Dropped = Counter()
    if letters.unusual.translate(None, _PROTEIN_CODES + GAPS):
        letters = _without_spaces([strip_numbering("".join(blocks), dropped)])
    gapless = letters.sequence.encode().translate(None, GAPS).decode()
    sequence = gapless.rstrip("*")
    dropped["alignment gap"] = len(letters.sequence) - len(gapless)
    dropped["final stop"] = len(gapless) - len(sequence)
    gone = GAPS if "*" in sequence else GAPS + b"*"
    row = letters.sequence if len(sequence) < len(letters.sequence) else ""
    return Letters(sequence, letters.unusual.translate(None, gone), letters.blocks, dropped, row)


def plain_letters(entry: Entry, stated: Alphabet | None) -> tuple[str, Alphabet] | None:
    """The sequence and alphabet of a short entry that has nothing to drop, check or doubt.

    A shortcut for files of many reads or proteins, which must agree with the functions below.
    """
    if entry.aligned or len(entry.blocks) != 1 or len(body := entry.blocks[0]) > SAMPLE:
        return None
    codes = body.encode().translate(_UPPER, b"\n")
    if not (others := codes.translate(None, b"ACGTN")):
        sequence = codes.decode()
        return (sequence, "dna") if stated in (None, "dna") and is_surely_dna(sequence) else None
    unlike_dna = 2 * len(others) > len(codes) and others.translate(None, NUCLEOTIDE_CODES)
    is_protein = stated == "protein" if stated else entry.headed and unlike_dna
    if is_protein and others.isalpha() and _U not in others and is_evenly_wrapped(body):
        three_letters = codes[:3] in OPENING_CODES or codes[3:6] in OPENING_CODES
        return None if three_letters else (codes.decode(), "protein")
    return None


def opens_as_text(entry: Entry) -> bool:
    """Whether a long entry's start settles that it is text, which spares a search of the rest."""
    if not entry.blocks or len(entry.blocks[0]) <= 4 * SAMPLE:
        return False
    opening = extract_letters([entry.blocks[0][: 2 * SAMPLE]])
    foreign = opening.unusual.translate(None, _PROTEIN_CODES + string.digits.encode())
    return bool(foreign) and likeliest_alphabet(opening, entry).alphabet == "text"


def _without_spaces(blocks: Sequence[str]) -> Letters:
    parts, seen = [], BASES
    for block in blocks:
        for start in range(0, len(block), _CHARACTERS_IN_CACHE):
            codes = block[start : start + _CHARACTERS_IN_CACHE].encode().translate(_UPPER, SPACE)
            if new := codes.translate(None, seen):
                seen += _distinct_bytes(new)
            parts.append(codes.decode())
    return Letters("".join(parts), seen[len(BASES) :], blocks)


def _distinct_bytes(codes: bytes) -> bytes:
    """A short string of the same bytes. Removing those of its start first is quicker than a set."""
    if len(codes) <= _FEW_BYTES:
        return codes
    common = bytes(set(codes[:_FEW_BYTES]))
    return common + bytes(set(codes.translate(None, common)))


def likeliest_alphabet(letters: Letters, entry: Entry) -> Guess:
    """DNA or protein with a stray character does not count as text, so that it is refused later."""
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
    in_words_of_bases = sum(len(word) for word in words if not other_share(word))
    mostly_bases = other_share(start) < 1 / 3 or 3 * in_words_of_bases > sum(map(len, words))
    return Guess("dna" if mostly_bases else "protein")


def check_letters(letters: Letters, alphabet: Alphabet, entry: Entry) -> None:
    """Refuse the first line that cannot be `alphabet`, or that is a name among its letters."""
    if not letters.unusual:
        return
    allowed = _PROTEIN_CODES if alphabet == "protein" else NUCLEOTIDE_CODES
    if letters.unusual.translate(None, allowed):
        body = "".join(letters.blocks)
        legal = re.escape((allowed + allowed.lower() + GAPS + SPACE).decode())
        stray = next(re.finditer(f"[^{legal}]", body))
        index, cause = body.count("\n", 0, stray.start()), f"it holds {quoted(stray[0])}"
    elif (name_line := find_name("".join(letters.blocks), alphabet)) is not None:
        index, cause = name_line, "it is unlike the lines around it"
    else:
        return
    text = "".join(letters.blocks).split("\n", index + 1)[index].strip()
    kind = alphabet if alphabet == "protein" else alphabet.upper()
    if entry.aligned:
        raise RecordError(
            f"The row {quoted(entry.id)} from line {entry.line:,} is not {kind}: {cause}. "
            "Correct it, or choose another alphabet.",
            entry.id,
        )
    raise RecordError(
        f"Line {entry.line + index:,} ({quoted(text)}) is not {kind}: {cause}. If it is a header, "
        "start it with '>'. Otherwise correct it, or choose another alphabet.",
        entry.id,
    )
