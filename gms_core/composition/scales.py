"""The window and the word length that suit an input."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.sequence.encoding import common_alphabet
from gms_core.sequence.record import Record

MOST_WINDOWS = 1_000  # all pairs of them are compared
_USUAL_WINDOWS = 200  # more are too many bends to follow
_LEAST_WINDOWS = 6
_NARROWEST = 20  # symbols, as in a helix that spans a membrane
_LONGEST_DEFAULT_WORD = 4  # tetranucleotides are the usual signature of a genome
_COUNTS_PER_WORD = 12  # in a window; with fewer, longer words add more noise than they tell


class _Kind(NamedTuple):
    """A window is `width` times the root of the length, so it grows as the windows multiply."""

    width: float
    symbols: float  # about how many are in common use
    longest_word: int  # whose every spelling can still be counted in one table


_KINDS = {
    "dna": _Kind(5.5, 4, 5),
    "protein": _Kind(0.6, 20, 3),
    "character": _Kind(6.0, 27, 3),
    "word": _Kind(2.5, math.inf, 1),
    "line": _Kind(2.5, math.inf, 1),
}


class Scales(NamedTuple):
    """The window, the symbols in a word, and whether a word counts with its reverse complement."""

    scan_size: int
    word_length: int
    both_strands: bool


def choose_scales(
    records: Sequence[Record],
    scan_size: int | None = None,
    word_length: int | None = None,
    both_strands: bool | None = None,
) -> Scales:
    """Fill in what is None, and refuse what this input does not allow.

    A lone record keeps its strands apart, which shows the replichores. The strand of a contig is
    arbitrary, so those of several records count alike.

    >>> choose_scales([Record("ACGT" * 12_000, "dna")])
    Scales(scan_size=1200, word_length=3, both_strands=False)
    """
    alphabet, total = common_alphabet(records), sum(map(len, records))
    kind = _KINDS[records[0].unit if alphabet == "text" else alphabet]
    if scan_size is None:
        wanted = max(kind.width * math.sqrt(total), total / _USUAL_WINDOWS, _NARROWEST)
        wanted = min(wanted, max(map(len, records)) / _LEAST_WINDOWS)
        scan_size = max(2, int(float(f"{wanted:.2g}")), -(-total // MOST_WINDOWS))
    if word_length is None:
        affordable = int(math.log(scan_size / _COUNTS_PER_WORD, kind.symbols))
        word_length = max(1, min(affordable, _LONGEST_DEFAULT_WORD, kind.longest_word))
    if total > MOST_WINDOWS * scan_size:
        raise InputError(
            f"{total:,} symbols are too many for scan size {scan_size:,} in the view of "
            f"composition. Raise the scan size to {-(-total // MOST_WINDOWS):,} or more, or model "
            "a region."
        )
    if word_length > kind.longest_word:
        raise InputError(
            f"word_length must be at most {kind.longest_word} for this input, not {word_length}."
        )
    if both_strands and alphabet != "dna":
        raise InputError("Only DNA and RNA have two strands. Leave both_strands unset.")
    if both_strands is None:
        both_strands = alphabet == "dna" and len(records) > 1
    return Scales(scan_size, word_length, both_strands)
