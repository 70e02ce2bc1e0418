"""Phrases for the readers' notes and messages."""

from collections.abc import Iterable

from gms_core.writing.safe import printable


def counted(count: int, noun: str) -> str:
    """A count with its noun, which may go on after a bar.

    >>> counted(1, "gap"), counted(1200, "line| of title")
    ('1 gap', '1,200 lines of title')
    """
    head, _, tail = noun.partition("|")
    ending = "" if count == 1 else "es" if head.endswith("ch") else "s"
    return f"{count:,} {head}{ending}{tail}"


def listed(phrases: Iterable[str]) -> str:
    """Phrases joined as in a sentence.

    >>> listed("abc")
    'a, b and c'
    """
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last


def quoted(text: str) -> str:
    """Users' text, short and safe enough for a message."""
    return f"'{printable(text if len(text) <= 40 else text[:37] + '...')}'"
