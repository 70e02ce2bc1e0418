"""Pasted lists with a sequence on each line: after its name, or between 5' and 3'."""

import re

from gms_core.reading.entry import Entries, Entry, RecordError, Text
from gms_core.reading.formats.columns import looks_like_sequence
from gms_core.reading.formats.rows import aligned_entries, has_shape, named, rows_by_name
from gms_core.reading.wording import quoted

_PRIME = "['\u2019\u2032]"
_OLIGO = re.compile(rf"(.*?)([53]){_PRIME}[ -]*([A-Za-z][A-Za-z ]*+)-? ?(?!\2)[53]{_PRIME}(.*)")
_MARKS = " \t*:.|"  # on the lines between the rows of an alignment
_LONGEST_OLIGO_LINE = 1000


def is_oligo_list(lines: list[str]) -> bool:
    """A lone sequence from 5' to 3' with no name is a paste like any other."""
    found = [_oligo(line) for line in lines if line.strip(_MARKS)]
    first = found[0] if found else None
    if first and len(found) == 1:
        return bool(first[1].strip(' "') or first[2] == "3")
    return 2 * sum(map(bool, found)) > len(found)


def _oligo(line: str) -> re.Match[str] | None:
    found = _OLIGO.fullmatch(line) if len(line) < _LONGEST_OLIGO_LINE else None
    return found if found and not re.search("(?i)[EFLPQ]", found[3]) else None


def oligo_entries(text: Text) -> Entries:
    """One that is written from 3' to 5' is turned round."""
    count = 0
    for number, line in text.lines():
        if found := _oligo(line):
            count += 1
            name = "_".join(found[1].strip(' \t:=,;"').split()) or f"{text.name or 'oligo'}_{count}"
            letters = found[3][:: 1 if found[2] == "5" else -1]
            yield Entry([letters], name, found[4].strip(' \t,;"'), number)
        elif re.search(rf"[53]{_PRIME}|(?i:[ACGTU]{{8}})", line):
            yield _unlike(number, line, "5'-, letters and -3'")
        else:
            text.dropped["line| between records"] += bool(line.strip())


def is_named_list(lines: list[str]) -> bool:
    """Whether each line is a name and then letters, and not just the blocks of one sequence."""
    rows = [line.split() for line in lines if line.strip(_MARKS)]
    if len(rows) > 2 and not _is_row(rows[0]):  # a title
        rows.pop(0)
    # The last block of an alignment may be short.
    names = {row[0] for row in rows if _is_row(row)}
    if not rows or not all(row[0] in names for row in rows):
        return False
    if any(not name.isalpha() or not (name.isupper() or name.islower()) for name in names):
        return True
    # Names in one case could be letters of the sequence, so they must stand out from it.
    return len(rows) > 1 and all(2 * len(row[0]) <= len(row[1]) for row in rows if _is_row(row))


def _is_row(words: list[str]) -> bool:
    name, letters = words[0], words[1:-1] if words[-1].isdecimal() else words[1:]
    is_name = re.search("[A-Za-z]", name) and not looks_like_sequence(re.sub(r"\d", "", name))
    is_framing = name in ("ORIGIN", "SQ") or re.match(rf"[\d,]+[ACGTUNacgtun]*$|5{_PRIME}", name)
    return bool(is_name and not is_framing and letters and looks_like_sequence(" ".join(letters)))


def named_entries(text: Text) -> Entries:
    """Where names come round again in the same order, the lines are blocks of an alignment."""
    lines = [(number, line) for number, line in text.lines() if line.strip(_MARKS)]
    lines = [(number, line) for number, line in lines if line.lstrip()[0] != "#"]
    if len(lines) > 2 and not _is_row(lines[0][1].split()):
        text.dropped["line| before the first record"] += 1
        lines.pop(0)
    found = [named(*line) for line in lines]
    rows = rows_by_name(found)
    if len(rows) < len(found) and has_shape(rows, None, None):
        yield from aligned_entries("alignment", rows)
        return
    for (number, name, letters), (_, line) in zip(found, lines, strict=True):
        entry = Entry([letters], name.rstrip(":="), line=number)
        yield entry if letters else _unlike(number, line, "a name and then its letters")


def _unlike(number: int, line: str, form: str) -> RecordError:
    return RecordError(
        f"Line {number:,} ({quoted(line.strip())}) is unlike the others of the list. Give it "
        f"{form}, or remove it."
    )
