"""What programs and people put among the letters of a record, besides the letters themselves."""

import re
from collections.abc import Callable, Iterator, Sequence

from gms_core.reading.entry import Dropped, EmptyRecordError, Entry, RecordError
from gms_core.reading.formats.fasta import headed_entry
from gms_core.reading.residues import from_three_letters, may_be_three_letters, stray_word
from gms_core.reading.wording import quoted

# What BioMart and its like write in place of a sequence.
_PLACEHOLDER = (
    r"(?i)\s*(?:sequence (?:is )?(?:un|not )available|no [\w' ]+ (?:annotated|available)[\w ]*"
    r"|#?n/a)\.?\s*"
)
_JUDGED = 100  # characters at the start of an entry
_GLUED_HEADER = r"(?m)^([A-Za-z*-]++)>(.*)\n(?=\s*[A-Za-z*-]++[\n>])"
_CHAINS = r"[A-Z\s]{2,}+(?::[A-Z\s]{2,}+)++\*?\s*"
_SHORTEST_COMPLEX = 10  # residues in its longest chain; fewer may be words


def plain_entries(
    entry: Entry, opening: Callable[[], list[str]], changed: Dropped
) -> Iterator[Entry | RecordError]:
    """The records that `entry` stands for, in plain letters.

    `opening` gives its file's first two rows, or none. `changed` counts the changes.
    """
    for part in _unglued(entry):
        start = "".join(block[:_JUDGED] for block in part.blocks[:3])
        if part.headed and len(start) < _JUDGED and re.fullmatch(_PLACEHOLDER, start):
            yield EmptyRecordError(part.id)
        elif (
            part.alphabet in (None, "protein") and not part.aligned and may_be_three_letters(start)
        ):
            yield _in_one_letter(part, changed)
        elif _holds(part, ":") and re.fullmatch(_CHAINS, body := "".join(part.blocks)):
            yield from _chains(part, body)
        else:
            marked = _holds(part, ".") or _holds(part, "?")
            yield _as_row(part, opening(), changed) if marked else part


def may_be_rows(opening: Sequence[Entry | RecordError]) -> bool:
    """Whether a file's first two entries are about as long, and so worth keeping to compare."""
    sizes = [sum(map(len, entry.blocks)) for entry in opening if isinstance(entry, Entry)]
    return len(sizes) == 2 and max(sizes) <= 1.2 * min(sizes) + 2


def rows_of(entries: Sequence[Entry | RecordError]) -> list[str]:
    return [_row(entry) for entry in entries if isinstance(entry, Entry)]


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


def _in_one_letter(entry: Entry, changed: Dropped) -> Entry | RecordError:
    body = "".join(entry.blocks)
    if letters := from_three_letters(body):
        changed["three-letter name| as one letter"] += len(letters)
        return entry._replace(blocks=[letters], alphabet="protein")
    if word := stray_word(body):
        line = entry.line + body.count("\n", 0, body.find(word))
        return RecordError(
            f"Line {line:,} has {quoted(word)} among the three-letter names of amino acids. If it "
            "is a header, start its line with '>'. Otherwise correct it, or read it as text.",
            entry.id,
        )
    return entry


def _chains(entry: Entry, body: str) -> Iterator[Entry]:
    """ColabFold parts the chains of a complex by colons."""
    chains = body.split(":")
    if " " in body.strip() or max(map(len, chains)) < _SHORTEST_COMPLEX:
        yield entry
        return
    for number, chain in enumerate(chains, 1):
        yield entry._replace(blocks=[chain], id=f"{entry.id or 'chain'}_{number}")


def _as_row(entry: Entry, opening: list[str], changed: Dropped) -> Entry:
    """In a row of an alignment a dot is a gap, unless the row shows only how it differs."""
    row = _row(entry)
    if not opening or not re.fullmatch(r"[A-Za-z*.?~-]+", row):
        return entry
    first, dots = opening[0], row.count(".")
    is_row = len(row) == len(first) == len(opening[1])
    if dots and "." not in first and (is_row or len(row) <= min(len(first), 2 * dots)):
        shown = zip(row.upper(), first.upper(), strict=False)
        if not any(letter == above and letter not in "-?NX*~" for letter, above in shown):
            from gms_core.reading.formats.rows import spelled_out

            changed["dot| as the letter of the first row"] += dots
            return entry._replace(blocks=[spelled_out(row, first, ".")], aligned=is_row)
    return entry._replace(aligned=True) if is_row else entry
