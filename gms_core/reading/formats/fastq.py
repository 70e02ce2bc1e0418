"""FASTQ: "@" and a header, the sequence, "+", and a quality character for each letter."""

from itertools import chain

from gms_core.reading.entry import EmptyRecordError, Entries, RecordError, Text
from gms_core.reading.formats.fasta import headed_entry
from gms_core.reading.wording import quoted


def fastq_entries(text: Text) -> Entries:
    """After a faulty record, reading goes on at the next line that starts with "@"."""
    lines: list[str] = []  # from `line` on: what is not read yet
    line, enough, lost = text.line, 0, False
    for block in chain(text.blocks, [""]):
        lines += map(str.strip, block.split("\n")[:-1])
        if block and len(lines) < enough:
            continue
        at = 0
        while at < len(lines):
            header = lines[at]
            if header[:1] != "@":
                if header and not lost:
                    lost = True
                    yield RecordError(
                        f"Line {line + at:,} ({quoted(header)}) should start a FASTQ record. "
                        "Begin it with '@', or remove it."
                    )
                at += 1
                continue
            letters, plus, end, whole = _measure(lines, at + 1)
            if block and not whole and end == len(lines):
                break
            if "." in letters:  # a base that was not called
                letters = letters.replace(".", "N")
            entry, lost = headed_entry(header[1:], (letters,), line + at + 1), not whole
            if not whole:
                yield _truncated(entry.id, line + at)
            else:  # trimming may leave nothing of a read
                yield entry if letters.strip() else EmptyRecordError(entry.id)
            at = end if whole else plus  # the next record may be among the lines of quality
        del lines[:at]
        line += at
        enough = 2 * len(lines)  # so that a record of many blocks is not measured after each


def _measure(lines: list[str], first: int) -> tuple[str, int, int, bool]:
    """The letters from `first` on, where they and their quality end, and if the two agree.

    Lines of quality may start with "@" or "+", so only their length tells where they end.
    """
    plus, count = first, len(lines)
    while plus < count and not lines[plus].startswith(("+", "@")):
        plus += 1
    letters = "\n".join(lines[first:plus])
    if plus == count or lines[plus][0] == "@":
        return letters, plus, plus, False
    missing, end = len("".join(letters.split())), plus + 1
    while missing > 0 and end < count:
        missing -= len(lines[end])
        end += 1
    if missing < 0 and lines[end - 1][missing] == "@" and "".join(lines[end : end + 1]).isalpha():
        # Files were joined without a line end, so the next header follows the quality.
        lines[end - 1] = lines[end - 1][missing:]
        return letters, plus, end - 1, True
    return letters, plus, end, missing == 0


def _truncated(name: str, line: int) -> RecordError:
    return RecordError(
        f"The FASTQ record at line {line:,} does not have one quality character for each letter, "
        "so the file is truncated or corrupt. Download or copy it again.",
        name,
    )
