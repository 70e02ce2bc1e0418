"""Symbols as integers, shared by all the records that are compared."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gms_core.arrays import Ints
from gms_core.errors import InputError
from gms_core.sequence.record import Alphabet, Record

AMBIGUOUS = -1
NUCLEOTIDES = "ACGT"  # in this order the complement of a code is 3 - code
AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYVUO"


@dataclass(frozen=True, slots=True)
class Encoding:
    """Records end to end: record r is `codes[starts[r]:starts[r + 1]]`.

    A code indexes `vocabulary`, or is `AMBIGUOUS` for a symbol that matches no other.
    """

    codes: Ints
    starts: Ints
    vocabulary: Sequence[str]
    alphabet: Alphabet


def encode(records: Sequence[Record]) -> Encoding:
    """Give equal symbols equal int32 codes across `records`. RNA is encoded as DNA."""
    kinds = {"dna" if record.alphabet == "rna" else record.alphabet for record in records}
    if len(kinds) > 1:
        raise InputError(
            f"The records mix alphabets ({' and '.join(sorted(kinds))}), so they cannot be "
            "compared. Choose one alphabet for all of them, or leave some out."
        )
    (alphabet,) = kinds
    starts = np.cumsum([0, *map(len, records)], dtype=np.int32)
    if alphabet == "text":
        index: dict[str, int] = {}
        codes = [index.setdefault(s, len(index)) for record in records for s in record.symbols]
        return Encoding(np.array(codes, np.int32), starts, list(index), alphabet)
    letters = NUCLEOTIDES if alphabet == "dna" else AMINO_ACIDS
    table = np.full(256, AMBIGUOUS, np.int32)
    table[list(letters.encode())] = range(len(letters))
    if alphabet == "dna":
        table[ord("U")] = table[ord("T")]
    raw = np.frombuffer("".join(record.sequence for record in records).encode(), np.uint8)
    return Encoding(table[raw], starts, letters, alphabet)
