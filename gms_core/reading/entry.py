"""A record as its format frames it, before its letters are judged."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gms_core.errors import InputError
from gms_core.reading.limits import MAX_RECORD_BYTES, MAX_SYMBOLS
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet, Feature


class Entry(NamedTuple):
    """`blocks` hold the sequence as it was written, in whole lines from the 1-based `line` on.

    They stay apart because work on a block fits the processor's cache.
    `alphabet` is set where the format states it. `headed` is false for a bare paste.
    An `aligned` entry is a row of an alignment. Its `row` is given where its letters do not
    stand one to a column.
    """

    blocks: Sequence[str]
    id: str
    description: str = ""
    line: int = 1
    alphabet: Alphabet | None = None
    circular: bool = False
    features: tuple[Feature, ...] = ()
    headed: bool = True
    aligned: bool = False
    row: str = ""


class RecordError(InputError):
    """A fault of the record called `id`, which leaves the others readable."""

    def __init__(self, message: str, id: str = "") -> None:
        super().__init__(message)
        self.id = id


class EmptyRecordError(RecordError):
    """A record that is left out, since its file says that it has no sequence."""

    def __init__(self, id: str) -> None:
        super().__init__(f"The file has no sequence for record {quoted(id)}.", id)


class ForeignError(InputError):
    """A file of a kind that holds no sequences to read."""


class NumbersError(ForeignError):
    """A table with two columns of numbers or more, which could be mapped instead."""


# A format gives a bad record's error in its place, so that a batch can go on past it.
Entries = Iterator[Entry | RecordError]
# What was dropped, by a noun as `wording.counted` takes it.
Dropped = Counter[str]


class Text(NamedTuple):
    """What a format's reader gets: `blocks` of whole lines from `line` on, of the file `name`."""

    blocks: Iterable[str]
    line: int
    name: str
    dropped: Dropped

    def whole(self) -> list[str]:
        """All the blocks, for a format whose records lie mingled."""
        parts, size = [], 0
        for block in self.blocks:
            parts.append(block)
            size += len(block)
            if size > MAX_RECORD_BYTES:
                raise too_large(self.line)
        return parts

    def lines(self, max_size: int = MAX_RECORD_BYTES) -> Iterator[tuple[int, str]]:
        """Each line after its number."""
        number, size = self.line, 0
        for block in self.blocks:
            size += len(block)
            if size > max_size:
                raise too_large(self.line, max_size)
            lines = block.removesuffix("\n").split("\n")
            yield from enumerate(lines, number)
            number += len(lines)


def split_before(blocks: Iterable[str], mark: str, line: int) -> Iterator[tuple[int, list[str]]]:
    """Cut the text before each line that starts with `mark`. Give each part's line and its blocks.

    The text must begin with such a line. A mark that is a word must stand alone.
    """
    whole = rf"{mark}\s" if mark.isalpha() else mark
    boundary = re.compile(rf'\n(?=[^\S\n]*+"?{whole})')
    held: list[str] = []
    size = 0
    for block in blocks:
        # Find the last mark by a plain search, so that the slower pattern can stop there.
        end = block.rfind(mark) + len(mark) + 1
        before, *parts = boundary.split(f"\n{block[:end]}")
        if parts:  # each has lost its last line end to the cut
            held += [block[: len(before)]] * bool(before)
            if held:
                lines = sum(part.count("\n") for part in held)  # before the reader changes them
                yield line, held
                line += lines
            held, size, block = [], 0, parts.pop() + block[end:]
            for part in parts:
                yield line, [f"{part}\n"]
                line += part.count("\n") + 1
        held.append(block)
        size += len(block)
        if size > MAX_RECORD_BYTES:
            raise too_large(line)
    yield line, held


def too_large(line: int, limit: int = MAX_RECORD_BYTES) -> InputError:
    return InputError(
        f"The record at line {line:,} is larger than the limit of {limit // 10**6} MB. "
        "Cut out the region that you need."
    )


def too_long(name: str, symbols: int) -> RecordError:
    return RecordError(
        f"Record {quoted(name)} has {symbols:,} symbols, over the limit of {MAX_SYMBOLS:,}. "
        "Cut out the region that you need.",
        name,
    )


def damaged(kind: str, cause: str) -> InputError:
    return InputError(
        f"The {kind} file is truncated or corrupt: {cause}. Download or export it again."
    )
