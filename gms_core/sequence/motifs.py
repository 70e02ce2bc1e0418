"""Every place where a motif occurs, on either strand and across the origin."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from gms_core.arrays import Bools, Ints
from gms_core.sequence.encoding import AMINO_ACIDS, common_alphabet, record_starts, symbols_of
from gms_core.sequence.record import Record
from gms_core.sequence.strands import BASES_OF, reverse_complement
from gms_core.sequence.text import fold_case, text_sequence

# For each place of a motif that is no wildcard, the codes that fit there.
_Pattern: TypeAlias = dict[int, list[int]]

_RESIDUES_OF = {letter: letter for letter in f"{AMINO_ACIDS}*"} | {
    "B": "DN",
    "Z": "EQ",
    "J": "IL",
    "X": f"{AMINO_ACIDS}*",
}


def find_motif(records: Sequence[Record], motif: str) -> tuple[Ints, int]:
    """Rows of (record, start, strand) in that order, and the motif's length in symbols.

    An ambiguity code in the motif fits whatever it stands for; one in the sequence fits only a
    code at least as wide. A motif that is its own reverse complement is found once.
    """
    alphabet = common_alphabet(records)
    spelled = text_sequence(motif, records[0].unit, False, Counter())
    wanted = replace(records[0], sequence=spelled).symbols
    meanings = BASES_OF if alphabet == "dna" else _RESIDUES_OF
    if not spelled or (alphabet != "text" and not set(spelled) <= set(meanings)):
        return np.empty((0, 3), np.int32), 0
    unrolled = [_unrolled(record, len(wanted) - 1) for record in records]
    if alphabet == "text":
        codes, names = symbols_of(unrolled)
        patterns = {1: _text_pattern(wanted, names)}
    else:
        raw = "".join(record.sequence for record in unrolled).encode("ascii", "replace")
        codes = np.frombuffer(raw, np.uint8)
        patterns = {1: _letter_pattern(spelled, meanings, raw)}
        if alphabet == "dna":
            other = _letter_pattern(reverse_complement(spelled), meanings, raw)
            patterns |= {-1: other} if other != patterns[1] else {}
    starts = record_starts(unrolled)
    found = []
    for strand, pattern in patterns.items():
        places = _occurrences(codes, pattern, len(wanted))
        owners = starts.searchsorted(places, "right") - 1
        inside = places + len(wanted) <= starts[owners + 1]
        rows = np.column_stack([owners, places - starts[owners], np.full(len(places), strand)])
        found.append((places[inside], rows[inside].astype(np.int32)))
    places, rows = map(np.concatenate, zip(*found, strict=True))
    return rows[places.argsort(kind="stable")], len(wanted)


def _unrolled(record: Record, extra: int) -> Record:
    """A circular record followed by its first `extra` symbols."""
    if not record.circular or not 0 < extra < len(record):
        return record
    joint = "" if record.unit == "character" else "\n"
    return replace(record, sequence=joint.join([record.sequence, *record.symbols[:extra]]))


def _letter_pattern(motif: str, meanings: dict[str, str], sequence: bytes) -> _Pattern:
    present = {ord(code): set(bases) for code, bases in meanings.items() if ord(code) in sequence}
    widest = max(meanings.values(), key=len)
    return {
        place: [code for code, bases in present.items() if bases <= set(meanings[letter])]
        for place, letter in enumerate(motif)
        if meanings[letter] != widest
    }


def _text_pattern(symbols: Sequence[str], names: Sequence[str]) -> _Pattern:
    fitting: dict[str, list[int]] = {symbol: [] for symbol in symbols}
    for code, name in enumerate(map(fold_case, names)):
        fitting.get(name, []).append(code)
    return {place: fitting[symbol] for place, symbol in enumerate(symbols)}


def _occurrences(codes: Ints, pattern: _Pattern, length: int) -> Ints:
    """Compare whole slices while many starts survive, then only the survivors."""
    count = max(0, len(codes) - length + 1)
    tests = sorted(pattern.items(), key=lambda test: -len(test[1]))
    alive = np.ones(count, np.bool_)
    while tests and np.count_nonzero(alive) > count // 100:
        place, fitting = tests.pop()
        alive &= _among(codes[place : place + count], fitting)
    starts = np.flatnonzero(alive)
    for place, fitting in reversed(tests):
        starts = starts[_among(codes[place:].take(starts), fitting)]
    return starts


def _among(codes: Ints, fitting: list[int]) -> Bools:
    fits: Bools = codes == fitting[0] if fitting else np.zeros(len(codes), np.bool_)
    for code in fitting[1:]:
        fits |= codes == code
    return fits
