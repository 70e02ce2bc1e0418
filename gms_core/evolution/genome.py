"""The letters that evolve, and which changes are allowed."""

import string
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import Any

import numpy as np

from gms_core.arrays import Bools, Ints, Rng
from gms_core.errors import InputError
from gms_core.sequence.record import Alphabet, Record

LETTERS: dict[Alphabet, str] = {
    "dna": "TCAG",  # in the order of the genetic code's table
    "rna": "UCAG",
    "protein": "ACDEFGHIKLMNPQRSTVWY",
    "text": string.ascii_uppercase,
}
_STANDARD_CODE = "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"
_MEANING = np.frombuffer(_STANDARD_CODE.encode(), np.uint8)
_CODONS = np.array(list(product(range(4), repeat=3)), np.int32)
_PLACE_VALUES = np.array([16, 4, 1], np.int32)


@dataclass(frozen=True, eq=False)
class Genome:
    """A sequence is an int32 array of indexes into `symbols`, and begins as `first`.

    A position that is `free` may take any of the alphabet's letters, which come first in `symbols`.
    """

    alphabet: Alphabet
    symbols: str
    first: Ints
    free: Bools
    synonymous: bool = False

    def spell(self, codes: Ints) -> str:
        return "".join(map(self.symbols.__getitem__, codes.tolist()))

    def read(self, sequence: str) -> Ints:
        if len(sequence) != len(self.first) or not set(sequence) <= set(self.symbols):
            raise InputError("The saved letters do not fit this evolution. Start it again.")
        return np.array([self.symbols.index(symbol) for symbol in sequence], np.int32)

    def allowed(self, codes: Ints, positions: Ints) -> Bools:
        """(positions, symbols): what each position may hold while all others stay as they are."""
        each = np.arange(len(self.symbols))
        allowed = self.free[positions, None] & (each < len(LETTERS[self.alphabet]))
        if self.synonymous:
            rows = np.flatnonzero(self.free[positions])
            places = positions[rows]
            codon = codes[(places - places % 3)[:, None] + np.arange(3)] @ _PLACE_VALUES
            step = (each[:4] - codes[places, None]) * _PLACE_VALUES[places % 3, None]
            allowed[rows, :4] = _MEANING[codon[:, None] + step] == _MEANING[codon, None]
        allowed[np.arange(len(positions)), codes[positions]] = True
        return allowed

    def mutated(self, codes: Ints, count: int, rng: Rng) -> Ints:
        """A copy with up to `count` random letters, or whole codons, exchanged."""
        codes, places = codes.copy(), rng.choice(np.flatnonzero(self.free), count)
        if not self.synonymous:
            codes[places] = rng.integers(len(LETTERS[self.alphabet]), size=count)
            return codes
        for first in (places - places % 3).tolist():
            codon = slice(first, first + 3)
            keeps_locks = (self.free[codon] | (codes[codon] == _CODONS)).all(axis=1)
            is_synonym = _MEANING[codes[codon] @ _PLACE_VALUES] == _MEANING
            codes[codon] = rng.choice(_CODONS[keeps_locks & is_synonym])
        return codes


def random_genome(alphabet: Alphabet, length: int, rng: Rng) -> Genome:
    codes = rng.integers(len(LETTERS[alphabet]), size=length, dtype=np.int32)
    return Genome(alphabet, LETTERS[alphabet], codes, np.ones(length, bool))


def genome_of(start: Record, locked: Iterable[Any], synonymous: bool) -> Genome:
    """Symbols that are no letters of the alphabet, such as N or a comma, stay as they are."""
    letters = LETTERS[start.alphabet]
    symbols = letters + "".join(sorted(set(start.sequence) - set(letters)))
    codes = np.array([symbols.index(symbol) for symbol in start.sequence], np.int32)
    free = codes < len(letters)
    if synonymous:
        check_reading_frame(start)
        free = _in_sense_codons(codes)
    free[_positions(locked, len(codes))] = False
    if not free.any():
        raise InputError("No position is free to change. Lock fewer, or start from a longer one.")
    return Genome(start.alphabet, symbols, codes, free, synonymous)


def _in_sense_codons(codes: Ints) -> Bools:
    """A first codon may be an unusual start, and a stop may be read through, so both are kept."""
    codons = codes[: len(codes) // 3 * 3].reshape(-1, 3)
    is_sense = (codons < 4).all(axis=1) & (_MEANING[codons.clip(0, 3) @ _PLACE_VALUES] != ord("*"))
    is_sense[:1] = False
    return np.pad(is_sense.repeat(3), (0, len(codes) % 3))


def check_reading_frame(start: Record) -> None:
    if start.alphabet not in ("dna", "rna"):
        raise InputError(f"Only DNA and RNA have codons, and the start is {start.alphabet}.")
    for feature in start.features:
        is_in_frame = not feature.bases_before_codon and all(
            span.strand == 1 and span.start % 3 == 0 for span in feature.spans
        )
        is_standard = feature.qualifiers.get("transl_table", "1") in ("1", "11")
        if feature.kind == "CDS" and not (is_in_frame and is_standard):
            raise InputError(
                "Codons are read from the first base by the standard code, which does not hold "
                f"for the CDS {feature.name!r}. Start from one coding sequence in that code."
            )


def _positions(locked: Iterable[Any], length: int) -> list[int]:
    items = locked if isinstance(locked, Iterable) else [locked]
    positions = []
    for item in items:
        for position in item if isinstance(item, range) else [item]:
            if not isinstance(position, Integral) or isinstance(position, bool):
                raise InputError(f"Lock whole positions or ranges, not {position!r:.40}.")
            if not 0 <= int(position) < length:
                raise InputError(
                    f"A locked position lies outside the start, which has {length:,} symbols."
                )
            positions.append(int(position))
    return positions


def parse_locks(text: str) -> list[range]:
    """Positions and ranges as people write them, from 1 and with both ends.

    >>> parse_locks("1-30, 45")
    [range(0, 30), range(44, 45)]
    """
    locks = []
    for part in text.replace(",", " ").split():
        ends = part.replace("\N{EN DASH}", "-").split("-")
        if len(ends) > 2 or not all(map(str.isdecimal, ends)) or int(ends[0]) > int(ends[-1]):
            raise InputError(f"{part[:40]!r} is no position or range. Write locks as 1-30, 45.")
        locks.append(range(int(ends[0]) - 1, int(ends[-1])))
    return locks
