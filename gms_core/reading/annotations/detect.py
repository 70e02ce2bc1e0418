"""Tells a track's format from its first lines, also where a spreadsheet has saved it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from gms_core.errors import InputError
from gms_core.reading.tables.numerals import is_missing, is_number, to_number

# A line with its 1-based number.
Line: TypeAlias = tuple[int, str]

START_TITLE = re.compile(r"(?i)\w*start\b|begin\b|from\b")
END_TITLE = re.compile(r"(?i)\w*(?:end|stop)\b|to\b")
_SEQUENCE_TITLE = re.compile(r"(?i)chr|seq|record|contig|scaffold|ref|acc|^id$|^$")
_NO_DATA = re.compile(r'(?i)"?(?:\s*(?:#|```)|(?:track|browser)\s)|[\s,;]*$')
_NO_DATA_STARTS = '"#`tTbB,; \t\xa0'  # which spares most lines the pattern
_BEDGRAPH = re.compile(r"(?im)^track\b.*\btype=\W?bedgraph|\.(?:bedgraph|bdg|bg)(?:\.\w+)?$")
_NAME_TITLE = re.compile(r"(?i)name|label|(?:\b|_)id\b")


class TrackFormat(NamedTuple):
    """The data starts on the 1-based `line`. A "Table" is left to the table reader.

    `doubtful` says that the header does not call the first column a sequence.
    """

    kind: Literal["GFF", "BED", "bedGraph", "bedMethyl", "Table"]
    separator: str = ""
    line: int = 1
    doubtful: bool = False


def data_lines(lines: Sequence[str], first: int = 1) -> Iterator[Line]:
    """The lines from number `first` on, less comments and what is meant for genome browsers."""
    items = enumerate(lines[first - 1 :], first)
    return (i for i in items if i[1][:1] not in _NO_DATA_STARTS or not _NO_DATA.match(i[1]))


def split_fields(line: str, separator: str) -> list[str]:
    """Spaces stand in for tabs, as they do in a file that was typed."""
    if separator == " " or (separator == "\t" and line.count("\t") < 2):
        return line.split()
    if f'{separator}"' in f"{separator}{line}" and len(line) < csv.field_size_limit():
        return list(map(str.strip, next(csv.reader([line], delimiter=separator))))
    return list(map(str.strip, line.split(separator)))


def split_methyl(line: str, separator: str) -> list[str]:
    """The fields of a line whose columns from the tenth on may be parted by spaces."""
    fields = split_fields(line, separator)
    return fields[:9] + " ".join(fields[9:]).split()


def detect_track_format(sample: Sequence[Line], name: str, opening: str) -> TrackFormat:
    """Intervals, if most rows with numbers have a start and an end where BED or GFF puts them.

    The file's `name`, or a track line in its `opening`, may say that it is a bedGraph.
    """
    separator = max(";,\t", key=lambda mark: _count_intervals(sample, mark))
    if not any(separator in text for _, text in sample):
        separator = " "
    rows = [split_fields(text, separator) for _, text in sample]
    first = next((i for i, row in enumerate(rows) if _is_data(row, sample[i][1], separator)), 0)
    header = rows[first - 1] if first and separator in sample[first - 1][1] else []
    rows, line = rows[first:], sample[first][0]
    if 2 * sum(map(_is_gff, rows)) >= len(rows):
        return TrackFormat("GFF", separator, line)
    ranges = list(filter(_is_bed, rows))
    if 2 * len(ranges) < len(rows):
        return TrackFormat("Table")
    doubtful, is_declared = False, bool(_BEDGRAPH.search(f"{name}\n{opening}"))
    if len(header) == len(ranges[0]) and all(header[1:3]) and not any(map(is_number, header)):
        if not (START_TITLE.match(header[1]) and END_TITLE.match(header[2])):
            return TrackFormat("Table")
        doubtful = not _SEQUENCE_TITLE.search(header[0])
    elif not is_declared and _holds_positions(ranges):
        return TrackFormat("Table")
    if all(_is_methyl(split_methyl(text, separator)) for _, text in sample[first:]):
        return TrackFormat("bedMethyl", separator, line, doubtful)
    is_graph = _has_values(rows, "".join(header[3:4]), is_declared)
    return TrackFormat("bedGraph" if is_graph else "BED", separator, line, doubtful)


def _count_intervals(sample: Sequence[Line], separator: str) -> int:
    rows = (split_fields(text, separator) for _, text in sample)
    # Commas and semicolons also occur within the last fields of a line that tabs divide.
    named = (row for row in rows if separator == "\t" or len(row[0].split()) == 1)
    return sum(_is_gff(row) or _is_bed(row) for row in named)


def _is_data(row: list[str], text: str, separator: str) -> bool:
    """Whether a row is no title or header. A faulty first row is data, so that it is refused."""
    divided = text.count(separator) > 1 and (separator != " " or sum(map(is_number, row)) > 1)
    return _is_bed(row) or _is_gff(row) or (divided and any(map(is_number, row[2:])))


def _is_gff(row: list[str]) -> bool:
    return len(row) >= 8 and is_number(row[3]) and not is_number(row[2]) and row[6] in "+-.?"


def _is_bed(row: list[str]) -> bool:
    return len(row) >= 3 and is_number(row[1]) and is_number(row[2])


def _holds_positions(rows: list[list[str]]) -> bool:
    """Whether the rows are a name, a position and values, as `samtools depth` writes them."""
    if not all(is_number(cell) for row in rows for cell in row[3:]):
        return False
    pairs = [(_value(row[1]), _value(row[2])) for row in rows]
    fractions = sum(not (start.is_integer() and end.is_integer()) for start, end in pairs)
    # In a bedGraph, 1.200 is likelier a position with a thousands mark, which is refused.
    if fractions and (len(rows[0]) == 3 or any(to_number(r[2], ",") is None for r in rows)):
        return True
    if 2 * sum(end < start for start, end in pairs) > len(rows):
        return True
    # Ranges that begin at consecutive positions from 1 are rare, unless each ends at the next.
    steps = sum(b[0] - a[0] == 1 and a[1] != b[0] for a, b in pairwise(pairs))
    if 2 * steps < len(rows) or min(pairs)[0] < 1:
        return False
    even = len({end - start for start, end in pairs}) == 1
    if even and len(rows[0]) > 3:
        return False  # sliding windows with their scores
    if even or len(rows) < 3:
        raise InputError(
            "The columns may be a sequence, a start and an end, or a sequence, a position and a "
            "value. Add a header: 'chrom start end' for BED, or 'chrom position depth'."
        )
    return True


def _value(cell: str) -> float:
    return to_number(cell, ".") or to_number(cell, ",") or 0.0


def _is_methyl(row: list[str]) -> bool:
    """Whether BED's nine columns for a base or a CpG go on with a coverage and a percentage."""
    if len(row) not in (11, 18) or not (_is_bed(row) and row[9].isdecimal()):
        return False
    percent = to_number(row[10], ".")
    is_site = _value(row[2]) - _value(row[1]) <= 2 and row[6:8] == row[1:3]
    return is_site and percent is not None and 0 <= percent <= 100


def _has_values(rows: list[list[str]], title: str, is_declared: bool) -> bool:
    """Whether the fourth column, which has this `title`, holds values and not BED's names."""
    given = [row for row in rows if len(row) > 3 and not is_missing(row[3])]
    numbers = [_value(row[3]) for row in given if is_number(row[3])]
    if 2 * len(numbers) <= len(given) or _NAME_TITLE.search(title):
        return False
    if is_declared or title or not any(any(row[4:]) for row in given):
        return True
    if not all(number.is_integer() and number >= 0 for number in numbers):
        return True
    # Whole numbers are names where BED's strand follows, or where they count the lines.
    has_strand = all(len(row) > 5 and row[5] in ("+", "-", ".") for row in given)
    counts = len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(numbers))
    return not (has_strand or counts)
