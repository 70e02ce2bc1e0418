"""FASTQ: "@" and a header, the sequence, "+", and a quality character for each letter."""

from collections.abc import Iterable, Iterator

from gms_core.reading.entry import Dropped, Entries, RecordError
from gms_core.reading.formats.fasta import headed_entry
from gms_core.reading.wording import quoted

_Line = tuple[int, str]


def fastq_entries(blocks: Iterable[str], line: int, dropped: Dropped) -> Entries:
    """Lines of quality may start with "@" or "+", so only their length tells where they end."""
    numbered = enumerate(
        (text.strip() for block in blocks for text in block[:-1].split("\n")), line
    )
    source = (item for item in numbered if item[1])
    unread: list[_Line] = []

    def lines() -> Iterator[_Line]:
        while item := unread.pop() if unread else next(source, None):
            yield item

    lost = False
    for number, header in lines():
        if header[0] != "@":
            if not lost:
                yield RecordError(
                    f"Line {number:,} ({quoted(header)}) should start a FASTQ record. Begin it "
                    "with '@', or remove it."
                )
            lost = True
            continue
        letters: list[str] = []
        quality: list[_Line] = []
        missing = None
        for item in lines():
            if missing is not None:
                quality.append(item)
                missing -= len(item[1])
            elif item[1][0] == "+":
                missing = len("".join("".join(letters).split()))
            elif item[1][0] == "@":
                quality.append(item)
                break
            else:
                letters.append(item[1])
            if missing is not None and missing <= 0:
                break
        entry = headed_entry(header[1:], ["\n".join(letters)], number + 1)
        lost = missing != 0
        if lost:
            unread += reversed(quality)  # the next record may be among them
            yield RecordError(
                f"The FASTQ record at line {number:,} does not have one quality character for "
                "each letter, so the file is truncated or corrupt. Download or copy it again.",
                entry.id,
            )
        else:
            yield entry
