"""Pasted lists with a sequence on each line: after its name, or between 5' and 3'."""

import re

from gms_core.reading.entry import Entries, Entry, RecordError, Text
from gms_core.reading.formats.columns import looks_like_sequence
from gms_core.reading.formats.rows import aligned_entries, has_shape, named, rows_by_name
from gms_core.reading.wording import quoted

_PRIME = "['\u2019\u2032]"
_OLIGO = re.compile(rf"(.*?)([53]){_PRIME}[ -]*([A-Za-z][A-Za-z ]*+)-? ?(?!\2)[53]{_PRIME}(.*)")
_MARKS = " \t*:.|"  # on the lines between the rows of an alignment
_JUDGED = 1000  # characters of a line
_MOST_WORDS = 5  # in a name
_LONGER_THAN_WORDS = 15  # letters


def is_oligo_list(lines: list[str]) -> bool:
    """A lone sequence from 5' to 3' with no name is a paste like any other."""
    found = [_oligo(line) for line in lines if line.strip(_MARKS)]
    first = found[0] if found else None
    if first and len(found) == 1:
        return bool(first[1].strip(' "') or first[2] == "3")
    return 2 * sum(map(bool, found)) > len(found)


def _oligo(line: str) -> re.Match[str] | None:
    found = _OLIGO.fullmatch(line) if len(line) < _JUDGED else None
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
    lines = [line for line in lines if line.strip().strip(_MARKS)]
    if len(lines) > 2 and not _parted(lines[0]):  # a title
        lines.pop(0)
    rows = list(filter(None, map(_parted, lines)))
    names = {name for name, _ in rows}
    # The last block of an alignment may be too short to tell.
    if not rows or not all(_parted(line) or line.split()[0] in names for line in lines):
        return False
    in_capitals = len(rows) > 1 and all(letters.isupper() for _, letters in rows)
    if not in_capitals and max(len(letters) for _, letters in rows) < _LONGER_THAN_WORDS:
        return False
    spelled = "".join(names).replace(" ", "")
    if not re.fullmatch("[AC-IK-NP-Y]+|[ac-ik-np-y]+", spelled):
        return True
    # These names could be letters of the sequence, so they must stand out from it.
    return len(rows) > 1 and all(2 * len(name) <= len(row.split()[0]) for name, row in rows)


def _parted(line: str) -> tuple[str, str] | None:
    """A line's name and its letters, less any position numbers around those."""
    words = re.sub(r"\s*[:=]\s*(?=[A-Za-z*. -]+$)", " ", line[:_JUDGED], count=1).split()
    while len(words) > 2 and words[-1].isdecimal():
        words.pop()
    for count in range(1, min(len(words), _MOST_WORDS + 1)):
        letters = " ".join(words[count:])
        if looks_like_sequence(letters):
            numbered = count > 1 and words[count - 1].isdecimal() and line.rstrip()[-1].isdecimal()
            name = " ".join(words[: count - numbered])
            return (name, letters) if _is_name(name) else None
    return None


def _is_name(name: str) -> bool:
    """Not what frames a pasted sequence, nor a part of it."""
    if re.match(rf"(?:ORIGIN|SQ)\b|[\d,]+[\sACGTUNacgtun\d,]*$|5{_PRIME}", name):
        return False
    words = re.sub(r"\d", "", name).split()
    is_part = any(len(word) >= 10 and looks_like_sequence(word) for word in words)
    return bool(re.search(r"[^\W\d]", name)) and not (is_part or re.fullmatch("[ACGTU ]{4,}", name))


def named_entries(text: Text) -> Entries:
    """Where names come round again in the same order, the lines are blocks of an alignment."""
    lines = [(number, line) for number, line in text.lines() if line.strip(_MARKS)]
    lines = [(number, line) for number, line in lines if line.lstrip()[:1] not in "#"]
    if len(lines) > 2 and not _parted(lines[0][1]):
        text.dropped["line| before the first record"] += 1
        lines.pop(0)
    found = [named(number, _with_one_word_name(line)) for number, line in lines]
    rows = rows_by_name(found)
    if len(rows) < len(found) and has_shape(rows, None, None):
        yield from aligned_entries("alignment", rows)
        return
    for (number, name, letters), (_, line) in zip(found, lines, strict=True):
        entry = Entry([letters], name, line=number)
        yield entry if letters else _unlike(number, line, "a name and then its letters")


def _with_one_word_name(line: str) -> str:
    if not (parted := _parted(line)):
        return line
    words = parted[0].split()
    rest = line.split(None, len(words) - 1)[-1][len(words[-1]) :].lstrip(" \t:=")
    return f"{'_'.join(words)} {rest}"


def _unlike(number: int, line: str, form: str) -> RecordError:
    return RecordError(
        f"Line {number:,} ({quoted(line.strip())}) is unlike the others of the list. Give it "
        f"{form}, or remove it."
    )
