"""A record as its format frames it, before its letters are judged."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.reading.limits import MAX_RECORD_BYTES
from gms_core.sequence.record import Alphabet, Feature


class Entry(NamedTuple):
    """`body` holds the sequence as it was written, from the 1-based `line` on.

    `alphabet` is set where the format states it. `headed` is false for a bare paste.
    """

    body: str
    id: str
    description: str = ""
    line: int = 1
    alphabet: Alphabet | None = None
    circular: bool = False
    features: tuple[Feature, ...] = ()
    headed: bool = True


class RecordError(InputError):
    """A fault of the record called `id`, which leaves the others readable."""

    def __init__(self, message: str, id: str = "") -> None:
        super().__init__(message)
        self.id = id


# A format gives a bad record's error in its place, so that a batch can go on past it.
Entries = Iterator[Entry | RecordError]
# What was dropped, by a noun as `wording.counted` takes it.
Dropped = Counter[str]


def split_before(blocks: Iterable[str], start: str, line: int) -> Iterator[tuple[int, str]]:
    """Cut the text before each line that matches `start`, and give each part's line number.

    The text itself must begin with such a line, and the pattern with a plain character.
    """
    boundary = re.compile(rf"\n(?=[^\S\n]*{start})")
    held: list[str] = []
    size = 0
    for block in blocks:
        # Looking for one character is many times faster than the pattern.
        rest, *parts = (
            boundary.split(f"\n{block[:-1]}") if start[0] in block else [f"\n{block[:-1]}"]
        )
        if rest:
            held.append(rest)
        for part in parts:
            if held:
                text = "".join(held)
                yield line, text
                line += text.count("\n") + 1
            held, size = [part], 0
        size += len(block)
        if size > MAX_RECORD_BYTES:
            raise too_large(line)
    yield line, "".join(held)


def too_large(line: int) -> InputError:
    return InputError(
        f"The record at line {line:,} is larger than the limit of {MAX_RECORD_BYTES // 10**6} MB. "
        "Cut out the region that you need."
    )
