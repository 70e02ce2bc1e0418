"""Lengths and positions in the round units of their sequence."""

from gms_core.reading.note import SYMBOL_NOUNS
from gms_core.reading.wording import counted
from gms_core.sequence.record import Record


def size_of(length: int, record: Record, digits: int = 3) -> str:
    """To so many significant `digits`.

    >>> size_of(26_264, Record("A", "dna")), size_of(76, Record("M", "protein"))
    ('26.3 kb', '76 residues')
    """
    rounded = round(length, digits - len(str(length)))
    if record.alphabet in ("dna", "rna") and rounded >= 1000:
        return f"{rounded / 1e6:.10g} Mb" if rounded >= 1e6 else f"{rounded / 1000:.10g} kb"
    return counted(rounded, SYMBOL_NOUNS.get(record.alphabet, record.unit))


def position_of(number: int, step: int, record: Record) -> str:
    """One of some positions that are `step` apart.

    >>> [position_of(12_500, step, Record("A", "dna")) for step in (500, 50)]
    ['12.5 kb', '12,500']
    """
    if record.alphabet in ("dna", "rna") and step >= 500:
        return size_of(number, record, digits=10) if number >= 1000 else f"{number / 1000:g} kb"
    return f"{number:,}"
