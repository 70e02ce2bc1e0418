"""Tells DNA, protein and text apart.

Nucleotides are told by their composition. Protein and prose share their letters, so they are told
by spacing, since words are short and uneven, and by the letters that proteins all but lack.
"""

import re
import string
from typing import NamedTuple

from gms_core.sequence.record import Alphabet

BASES = b"ACGTUN"
NUCLEOTIDE_CODES = BASES + b"RYSWKMBDHVXI"  # X masks a base, and I is inosine
RARE_IN_PROTEIN = b"BJOUZ"  # an eighth of English
GAPS = b"-.~"
SPACE = string.whitespace.encode()
SAMPLE = 20_000  # characters; more would not change a guess
# The share of `BASES` that makes ambiguity codes DNA: by itself, with varied bases, and with varied
# bases and a letter that is no code. In a typical protein the share is about a quarter.
_SURE_BASES, _LIKELY_BASES, _BASES_DESPITE_STRAY = 0.9, 0.66, 0.8
_LONG_DNA = 30  # letters; hardly any peptide this long is spelled like DNA
_SHORT_PURE_DNA = 10  # the same, where there is not even an N
_LEAST_FOR_STRAY = 20  # letters; in fewer, a letter that is no base suggests a peptide
_LEAST_UNMASKED = 8  # letters; fewer may be those of a motif such as CXXCGXGXG
_LONG_WORD = 9  # letters; prose averages less, and sequences are spaced in blocks of 10
_RUN = re.compile(r"[ACGTUN-]{6,}+(?![A-Z])|[AC-IK-NP-TV-Y*-]{10,}")
_BASES_LINE = re.compile(r"(?:\d*\s*[ACGTUN-]{4,}+)++\s*[ACGTUN]*\s*\d*")
_RESIDUES_LINE = re.compile(r"\d*\s*(?:[AC-IK-NP-TV-Y*-]{10,}+\s*)++[A-Z*]{0,9}\s*\d*")


class Guess(NamedTuple):
    """`other` is an alphabet that fits almost as well, and wins if the file's records have it."""

    alphabet: Alphabet
    other: Alphabet | None = None


_DNA, _SHORT_DNA = Guess("dna"), Guess("dna", "protein")


def guess_alphabet(sequence: str, unusual: bytes, body: str, headed: bool) -> Guess:
    """The alphabet of an upper-case `sequence`, which has the `unusual` letters besides `BASES`.

    `body` shows how it was spaced. A header makes protein likelier than text.
    """
    if not unusual:
        return _DNA if is_surely_dna(sequence) else _SHORT_DNA
    could_be_dna = not unusual.translate(None, NUCLEOTIDE_CODES)
    # Masking and inosine are no sign of protein, if enough other letters are left to judge.
    if could_be_dna and (ord("X") in unusual or ord("I") in unusual):
        rest = sequence.replace("X", "").replace("I", "")
        if len(rest) >= _LEAST_UNMASKED and (b"I" not in unusual or _varied(rest.encode())):
            sequence = rest
        else:
            could_be_dna = b"I" not in unusual
    letters = sequence[:: len(sequence) // SAMPLE | 1].encode()
    bases = 1 - len(letters.translate(None, BASES)) / len(letters)
    wordy = _is_wordy(body[:SAMPLE], headed)
    # Runs of glycine or alanine are mostly "bases" too, but of only one or two kinds.
    likely = not wordy and bases >= _LIKELY_BASES
    if could_be_dna and (bases >= _SURE_BASES or (likely and _varied(letters))):
        return _DNA if len(letters) >= _LONG_DNA else _SHORT_DNA
    if bases >= _BASES_DESPITE_STRAY and len(letters) >= _LEAST_FOR_STRAY and _varied(letters):
        return _DNA  # with a stray letter, which will be refused
    rare = len(letters) - len(letters.translate(None, RARE_IN_PROTEIN))
    if wordy or (rare > len(letters) / 20 and not headed):
        return Guess("text")
    return Guess("protein", "dna" if could_be_dna else None)


def is_surely_dna(bases: str) -> bool:
    """Whether there are too many of these `BASES` for a peptide that happens to be spelled so."""
    return len(bases) >= _LONG_DNA or (len(bases) >= _SHORT_PURE_DNA and "N" not in bases)


def other_share(text: str) -> float:
    """The share of the characters of `text` that are no bases, masks, gaps or spaces."""
    return len(text.encode().upper().translate(None, BASES + b"X" + GAPS + SPACE)) / len(text)


def _varied(letters: bytes) -> bool:
    """Whether at least three of the four bases are common."""
    known = letters.replace(b"N", b"").replace(b"U", b"T")
    return sum(known.count(base) >= len(known) / 20 for base in b"ACGT") >= 3


def _is_wordy(body: str, headed: bool) -> bool:
    """Whether `body` is spaced like prose, and not like a sequence in blocks or wrapped lines."""
    if headed and " " not in body and "\t" not in body:
        return False
    words = body.split()
    sizes = set(map(len, words[:-1]))
    if not sizes or sum(map(len, words)) >= _LONG_WORD * len(words):
        return False
    even = len(sizes) == 1 and len(words[-1]) <= max(sizes)
    if len(words) == sum(map(bool, map(str.strip, body.split("\n")))):  # one to a line
        return not (even or headed)
    if even and max(sizes) >= 10:
        return False
    plain = body.isupper() and not set(body) & set(RARE_IN_PROTEIN.decode())
    return not (plain and (len(body) >= 50 or (even and (max(sizes) == 1 or max(sizes) >= 5))))


def is_sequence_line(line: str) -> bool:
    """Whether a line by itself is beyond doubt DNA or protein, numbered or not."""
    text = line.strip().upper()
    if not text.strip("-*0123456789 "):
        return False
    return bool(_BASES_LINE.fullmatch(text) or (len(text) >= 20 and _RESIDUES_LINE.fullmatch(text)))


def is_in_blocks(line: str) -> bool:
    """Whether a line is letters of one case in even blocks, with or without position numbers."""
    blocks = [word for word in line[:SAMPLE].split() if not word.replace(",", "").isdecimal()]
    letters = "".join(blocks)
    even = len(set(map(len, blocks[:-1]))) == 1 and len(blocks[-1]) <= len(blocks[0])
    return even and bool(re.fullmatch(r"[A-Z*.~-]+|[a-z*.~-]+", letters))


def _is_mostly_letters(line: str) -> bool:
    return " " not in line and len(re.sub("[^A-Z]", "", line)) >= 0.7 * len(line.strip("-") or line)


def resembles_sequence(body: str, headed: bool) -> bool:
    """Whether most of `body` is DNA or protein, whatever else it holds."""
    sample = body[:SAMPLE].upper()
    lines = list(filter(None, map(str.strip, sample.split("\n"))))
    fitting = sum(is_sequence_line(line) or (headed and _is_mostly_letters(line)) for line in lines)
    in_runs = sum(len(run) - run.count("-") for run in _RUN.findall(sample))
    size = len("".join(sample.split()))
    return 2 * fitting >= max(1, len(lines)) or in_runs >= max(16, 0.6 * size)
