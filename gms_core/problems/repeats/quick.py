"""The matches of a short input, found while its settings are settled and kept for its fold.

Settling is one step that cannot be paused, so a long input is never searched here.
"""

from collections.abc import Sequence
from functools import lru_cache

from gms_core.alignment.match import Limits, Matches
from gms_core.sequence.record import Record
from gms_core.stepping import complete

# Each takes about a tenth of a second. Proteins are slow, since profiles are built for them.
QUICK_SYMBOLS, QUICK_RESIDUES = 200_000, 3_000
_MOST_RECORDS = 8


def is_quick(records: Sequence[Record]) -> bool:
    most = QUICK_RESIDUES if records[0].alphabet == "protein" else QUICK_SYMBOLS
    return len(records) <= _MOST_RECORDS and sum(map(len, records)) * len(records) <= most


@lru_cache(maxsize=1)
def quick_matches(records: tuple[Record, ...], limits: Limits) -> Matches:
    from gms_core.alignment.spanning import spanning_matches  # a named view may never need it

    return complete(spanning_matches(records, limits))
