"""What a figure is called, unless the user has given it a title."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from gms_core.sequence.record import Record
from gms_core.shapes.curves import Curves
from gms_core.shapes.shape import Shape
from gms_core.shapes.surface import Surface

_LONGEST_ID = 24  # a longer one is a database's key, which would crowd out the description
_LONGEST_PAIR = 100
_LEAST_SHARED_WORDS = 2


def shape_title(shape: Shape) -> str:
    if isinstance(shape, Surface) and len(records := shape.grid.records) == 1:
        return described(records)
    return described(shape.records) if isinstance(shape, Curves) else joined_names(shape.ids)


def described(records: Sequence[Record]) -> str:
    """One record's description, those of two, or what those of many have in common.

    >>> described([Record("MQIF", "protein", "P0CG48", "Polyubiquitin-C")])
    'Polyubiquitin-C (P0CG48)'
    >>> described([Record("A", "dna", x, f"Orchis {x} 5.8S rRNA gene") for x in "abc"])
    '3 records: 5.8S rRNA gene'
    """
    if len(records) == 1:
        return _of_one(records[0])
    if len(records) == 2:
        pair = joined_names([_of_one(record) for record in records])
        if len(pair) <= _LONGEST_PAIR:
            return pair
    elif len(words := _shared_words(records)) >= _LEAST_SHARED_WORDS:
        return f"{len(records):,} records: {' '.join(words).strip(',;: ')}"
    return joined_names([record.id for record in records])


def joined_names(names: Sequence[str]) -> str:
    """Two names, or the first and a count of the rest."""
    return f"{names[0]} and {len(names) - 1:,} more" if len(names) > 2 else " and ".join(names)


def _of_one(record: Record) -> str:
    words = record.description.strip()
    if not any(map(str.isalnum, words)):
        return record.id
    # A region's id says which part it is.
    needs_id = record.cut_from or (len(record.id) <= _LONGEST_ID and record.id not in words.split())
    return f"{words} ({record.id})" if needs_id else words


def _shared_words(records: Sequence[Record]) -> list[str]:
    """A long run of words that every description has."""
    shared, *others = (text.split() for text in sorted({each.description for each in records}))
    for words in others:
        start, _, size = SequenceMatcher(None, shared, words, autojunk=False).find_longest_match()
        if not (shared := shared[start : start + size]):
            break
    return shared
