"""Amino acids by their three-letter names."""

import re

AMINO_ACIDS = {
    "ALA": "A", "ARG": "R", "ASN": "N", "ASP": "D", "CYS": "C", "GLN": "Q", "GLU": "E", "GLY": "G",
    "HIS": "H", "ILE": "I", "LEU": "L", "LYS": "K", "MET": "M", "PHE": "F", "PRO": "P", "SER": "S",
    "THR": "T", "TRP": "W", "TYR": "Y", "VAL": "V", "SEC": "U", "PYL": "O", "ASX": "B", "GLX": "Z",
    "XLE": "J", "XAA": "X", "UNK": "X",
}  # fmt: skip
_CODES = AMINO_ACIDS | {"TER": "*", "END": "*", "***": "*", "XXX": "X"}
OPENING_CODES = frozenset(name.encode() for name in _CODES)
# What stands around the names: the ends of a peptide, position numbers, and marks between.
_ENDS = r"\A\s*(?:H|H2N|NH2|Ac)-|-(?:OH|NH2|COOH|CONH2)\s*\Z"
_BETWEEN = r"[\s\d,;.\u2010-\u2015-]+"
_KNOWN_SHARE = 0.8  # the rest, such as Hyp or Nle, are unknown residues
_FEWEST_RUN_ON = 4  # different names; ALAALA or SERVAL may well be six residues


def from_three_letters(text: str) -> str | None:
    r"""The one-letter spelling of `text`, if it is a protein in three-letter names.

    >>> from_three_letters("H-Met-Gln Ile\nPhe-OH"), from_three_letters("METSER")
    ('MQIF', None)
    """
    text = re.sub(r"(?i)\bstop\b|\*+", "***", re.sub(_ENDS, "", text))
    words = re.sub(_BETWEEN, " ", text).split()
    joined = "".join(words)
    names = [joined[at : at + 3] for at in range(0, len(joined), 3)]
    letters = [_CODES.get(name.upper(), "") for name in names]
    known = sum(map(bool, letters))
    if len(joined) % 3 or known < 2:
        return None
    if all(name.istitle() or name == "***" for name in names):
        plain = known >= _KNOWN_SHARE * len(names)
    elif len(words) == len(names):
        plain = known >= max(3, _KNOWN_SHARE * len(names)) and (joined.isupper() or all(letters))
    else:
        plain = all(letters) and len(set(letters)) >= _FEWEST_RUN_ON
    return "".join(letter or "X" for letter in letters) if plain else None


def stray_word(text: str) -> str | None:
    """The first word that is no three-letter name, in a text that nearly all are."""
    words = re.sub(_BETWEEN, " ", re.sub(_ENDS, "", text)).split()
    others = [word for word in words if word.upper() not in _CODES]
    return others[0] if 0 < len(others) <= (1 - _KNOWN_SHARE) * len(words) else None


def may_be_three_letters(start: str) -> bool:
    """Whether a text that starts so is worth the whole test."""
    if sum(word in _CODES for word in start.upper().replace("-", " ").split()) > _FEWEST_RUN_ON:
        return True
    letters = re.sub("[^A-Z]", "", re.sub(_ENDS, "", start[:80]).upper())
    return sum(letters[at : at + 3] in _CODES for at in (0, 3, 6)) >= 2
