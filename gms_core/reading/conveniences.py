"""The library's small tools, for sequences in any form that `model` takes."""

from typing import TYPE_CHECKING

from gms_core.errors import InputError
from gms_core.reading.read import records_in
from gms_core.sequence import regions, shuffle
from gms_core.sequence.record import Record
from gms_core.sequence.search import Hits, Meaning
from gms_core.sequence.search import search as search_records

if TYPE_CHECKING:
    from numpy.random import Generator


def region(record: object, start: int, end: int) -> Record:
    """Positions `start` to `end` of one sequence as a linear record, with its features cut to fit.

    The range is 0-based and half-open. On a circular record it may cross the origin, given with
    `end` past the length or before `start`. The id names it as samtools does, from 1.
    """
    return regions.region(_only(record, "region"), start, end)


def shuffled(record: object, rng: "int | Generator | None" = 0) -> Record:
    """A uniformly random record with the same symbols and, for DNA and RNA, dinucleotides."""
    return shuffle.shuffled(_only(record, "shuffled"), rng)


def search(
    records: object, query: str, *, limit: int = 1000, meaning: Meaning | None = None
) -> Hits:
    """Find `query` as a 1-based position or range, else as a name, else as a motif.

    A `meaning` of "position", "name" or "motif" asks for that one.
    """
    return search_records(records_in(records), query, limit=limit, meaning=meaning)


def to_fasta(records: object) -> str:
    """The sequences as FASTA text. Words are parted by spaces, and lines stay lines."""
    return regions.to_fasta(records_in(records))


def _only(sequences: object, function: str) -> Record:
    records = records_in(sequences)
    if len(records) != 1:
        raise InputError(
            f"`{function}` takes one sequence, not {len(records):,}. Choose one, as in records[0]."
        )
    return records[0]
