"""What programs and people put among the letters of a record, besides the letters themselves."""

import re
from collections.abc import Callable, Iterator, Sequence

from gms_core.reading.entry import Dropped, EmptyRecordError, Entry, RecordError
from gms_core.reading.formats.fasta import headed_entry
from gms_core.reading.residues import from_three_letters, may_be_three_letters

# What BioMart and its like write in place of a sequence.
_PLACEHOLDER = (
    r"(?i)\s*(?:sequence (?:is )?(?:un|not )available|no [\w' ]+ (?:annotated|available)[\w ]*"
    r"|#?n/a)\.?\s*"
)
_LONGEST_PLACEHOLDER = 100
_GLUED_HEADER = r"(?m)^([A-Za-z*-]++)>(.*)\n(?=\s*[A-Za-z*-]++[\n>])"
_CHAINS = r"[A-Z\s]{2,}+(?::[A-Z\s]{2,}+)++\*?\s*"
_SHORTEST_COMPLEX = 10  # residues in its longest chain; fewer may be words


def plain_entries(
    entry: Entry, first: Callable[[], str], changed: Dropped
) -> Iterator[Entry | RecordError]:
    """The records that `entry` stands for, in plain letters.

    `first` gives the first row of its file, if that is an alignment. `changed` counts the changes.
    """
    for part in _unglued(entry):
        start = next(filter(None, part.blocks), "")[: _LONGEST_PLACEHOLDER + 1]
        if part.headed and len(start) <= _LONGEST_PLACEHOLDER and re.fullmatch(_PLACEHOLDER, start):
            yield EmptyRecordError(part.id)
        elif not part.aligned and (letters := _three_letters(part, start)):
            changed["three-letter name| as one letter"] += len(letters)
            yield part._replace(blocks=[letters], alphabet=part.alphabet or "protein")
        elif _holds(part, ":") and re.fullmatch(_CHAINS, body := "".join(part.blocks)):
            yield from _chains(part, body)
        else:
            marked = _holds(part, ".") or _holds(part, "?")
            yield _as_row(part, first(), changed) if marked else part


def may_be_rows(opening: Sequence[Entry | RecordError]) -> bool:
    """Whether a file's first two entries are about as long, and so worth keeping to compare."""
    sizes = [sum(map(len, entry.blocks)) for entry in opening if isinstance(entry, Entry)]
    return len(sizes) == 2 and max(sizes) <= 1.2 * min(sizes) + 2


def first_row(opening: Sequence[Entry | RecordError]) -> str:
    """The first of a file's two `opening` entries without its spaces, if both are as wide."""
    rows = [_row(entry) for entry in opening if isinstance(entry, Entry)]
    return rows[0] if rows and len(rows[0]) == len(rows[1]) else ""


def _holds(entry: Entry, mark: str) -> bool:
    return any(mark in block for block in entry.blocks)


def _row(entry: Entry) -> str:
    return "".join("".join(entry.blocks).split())


def _unglued(entry: Entry) -> Iterator[Entry]:
    """Where FASTA files were joined without a line end, a header follows the last letters."""
    if not (entry.headed and _holds(entry, ">")):
        yield entry
        return
    body, at = "".join(entry.blocks), 0
    for found in re.finditer(_GLUED_HEADER, body):
        letters = body[at : found.end(1)]
        if " " in letters.replace(" \n", ""):  # prose
            break
        yield entry._replace(blocks=[f"{letters}\n"])
        entry, at = headed_entry(found[2], (), entry.line + letters.count("\n") + 1), found.end()
    yield entry._replace(blocks=[body[at:]])


def _three_letters(entry: Entry, start: str) -> str | None:
    if entry.alphabet in (None, "protein") and may_be_three_letters(start):
        return from_three_letters("".join(entry.blocks))
    return None


def _chains(entry: Entry, body: str) -> Iterator[Entry]:
    """ColabFold parts the chains of a complex by colons."""
    chains = body.split(":")
    if " " in body.strip() or max(map(len, chains)) < _SHORTEST_COMPLEX:
        yield entry
        return
    for number, chain in enumerate(chains, 1):
        yield entry._replace(blocks=[chain], id=f"{entry.id or 'chain'}_{number}")


def _as_row(entry: Entry, first: str, changed: Dropped) -> Entry:
    """In a row of an alignment a dot is a gap, unless the row shows only how it differs."""
    row = _row(entry)
    if len(row) != len(first) or not re.fullmatch(r"[A-Za-z*.?~-]+", row):
        return entry
    if "." in row and "." not in first:
        shown = zip(row.upper(), first.upper(), strict=True)
        if not any(letter == above and letter not in "-?NX*~" for letter, above in shown):
            from gms_core.reading.formats.rows import spelled_out

            changed["dot| as the letter of the first row"] += row.count(".")
            return entry._replace(blocks=[spelled_out(row, first, ".")], aligned=True)
    return entry._replace(aligned=True)
