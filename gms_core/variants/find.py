"""The comparison from end to end: each record against the reference, then events and groups."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np

from gms_core.errors import InputError
from gms_core.reading.read import as_records
from gms_core.sequence.canonical import canonical_order
from gms_core.sequence.encoding import encode
from gms_core.sequence.record import Alphabet, Record
from gms_core.stepping import Work, complete, portion
from gms_core.variants.comparing import Reference
from gms_core.variants.difference import Differences, Event, Group
from gms_core.variants.events import shared_events
from gms_core.variants.groups import are_alike, find_groups


def differences(
    sequences: Any,
    reference: int | str = 0,
    *,
    circular: bool | None = None,
    alphabet: Alphabet | None = None,
) -> Differences:
    """Find each record's insertions, deletions, inversions and copy numbers, from 30 symbols up.

    Parameters
    ----------
    sequences
        Two or more of `str`, `Record`, or Biopython `Seq` or `SeqRecord`.
    reference
        The index or the id of the record that the others are compared with.
    circular, alphabet
        Override the topology and the alphabet of every record.

    Returns
    -------
    Differences
        A list of `Difference`, which also holds the `groups` of records with the same structure,
        the `events` that records share, and the records that were `turned` to the other strand.

    Examples
    --------
    >>> left, right = "TTGACCATGAGGCTTAACGTCAGTATCGGA", "TTCGATACGTGCAATCCGTAGGTCTAAGCT"
    >>> (found,) = differences([left + "CAG" * 10 + right, left + "CAG" * 25 + right])
    >>> found.record, found.kind, found.start, found.end, found.size, found.copies
    (1, 'copies', 30, 60, 45, (10, 25))
    """
    records = as_records(sequences, alphabet=alphabet, circular=circular)
    return complete(search_differences(records, reference))


def search_differences(
    records: Sequence[Record], reference: int | str = 0, earlier: Differences | None = None
) -> Work[Differences]:
    """`differences` in short steps: yields its progress from 0 to 1, and returns the result.

    An `earlier` result for the same records saves the search for their groups.
    """
    found = yield from portion(search_events(records, reference), 0, 0.5)
    if earlier is not None:
        groups = [group.records for group in earlier.groups]
    elif len(records) == 2:  # they have just been compared with each other
        order = canonical_order(records)
        groups = [tuple(order)] if are_alike(found) else [(record,) for record in order]
    else:
        groups = yield from portion(find_groups(records), 0.5, 1)
    found.groups = tuple(_with_events(groups, found.events))
    return found


def search_events(records: Sequence[Record], reference: int | str) -> Work[Differences]:
    """The differences and their events, without the groups."""
    if len(records) < 2:
        raise InputError("There is only one record, so nothing to compare. Give two or more.")
    found = Differences()
    found.reference = reference_index(records, reference)
    chosen, placements, own = Reference(records, encode(records), found.reference), [], []
    for record in range(count := len(records)):
        done = (record + 1) / count
        placement, its = yield from portion(chosen.compare(record), record / count, done)
        ambiguous = int(np.count_nonzero(chosen.codes(record) < 0))
        placements.append(placement._replace(ambiguous=ambiguous))
        own.append(its)
        found += its
        yield done, None
    found.placements, order = tuple(placements), canonical_order(records)
    found.events = tuple(shared_events([d for record in order for d in own[record]], chosen))
    return found


def _with_events(groups: list[tuple[int, ...]], events: Sequence[Event]) -> list[Group]:
    group_of = {record: number for number, group in enumerate(groups) for record in group}
    had: list[list[int]] = [[] for _ in groups]
    for number, event in enumerate(events):
        for group in {group_of[difference.record] for difference in event.differences}:
            had[group].append(number)
    return [Group(g, tuple(its)) for g, its in zip(groups, had, strict=True)]


def reference_index(records: Sequence[Record], reference: object) -> int:
    """The index of the record that `reference` names, by its index or its id."""
    if isinstance(reference, Integral) and not isinstance(reference, bool):
        if not -len(records) <= int(reference) < len(records):
            raise InputError(
                f"No record has the index {reference}. Choose one from 0 to {len(records) - 1:,}."
            )
        return int(reference) % len(records)
    named = [number for number, record in enumerate(records) if record.id == reference]
    if len(named) > 1:
        raise InputError(
            f"{len(named)} records have the id {reference!r}. Choose one by its index."
        )
    if not named:
        raise InputError(
            f"No record has the id {reference!r}. Give a record's index, or an id such as "
            f"{records[0].id!r}."
        )
    return named[0]
