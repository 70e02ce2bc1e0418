"""GFA: the paths and walks through a graph, or else its segments."""

import re

from gms_core.reading.entry import Entries, Entry, RecordError, Text, damaged, too_long
from gms_core.reading.limits import MAX_BYTES, MAX_SYMBOLS
from gms_core.reading.wording import quoted
from gms_core.sequence.strands import reverse_complement

_OTHER_WAY = {"+": "-", "-": "+"}
_FIELDS = {"S": 3, "L": 5, "P": 3, "W": 7}  # the fewest that each kind of line has
# The overlaps of links, by their two steps. A step is a segment's name, then "+" or "-".
_Links = dict[tuple[str, str], str]


def gfa_entries(text: Text) -> Entries:
    segments: dict[str, tuple[int, str]] = {}
    links: _Links = {}
    routes: list[tuple[int, list[str]]] = []
    for number, line in text.lines(MAX_BYTES):
        fields = line.strip().split("\t") if "\t" in line else line.split()
        kind = fields[0] if fields else ""
        if len(fields) < _FIELDS.get(kind, 0):
            raise damaged("GFA", f"line {number:,} is cut short")
        if kind == "S":  # version 2 has the length first
            segments[fields[1]] = number, fields[3 if fields[2].isdecimal() and fields[3:] else 2]
        elif kind == "L" and fields[5:] and fields[5] not in ("0M", "*"):
            _, start, way, end, end_way, overlap = fields[:6]
            links[start + way, end + end_way] = overlap
            back = end + _OTHER_WAY.get(end_way, ""), start + _OTHER_WAY.get(way, "")
            links[back] = overlap.translate(str.maketrans("ID", "DI"))
        elif kind in ("P", "W"):
            routes.append((number, fields))
    if not segments:
        raise damaged("GFA", "it has no segments")
    for number, fields in routes:
        yield _route(number, fields, segments, links)
    if not routes:
        for name, (number, letters) in segments.items():
            yield _lacking(name, name) if letters == "*" else Entry([letters], name, line=number)


def _route(
    number: int, fields: list[str], segments: dict[str, tuple[int, str]], links: _Links
) -> Entry | RecordError:
    overlaps: list[str] = []
    if fields[0] == "P":
        name, steps = fields[1], fields[2].rstrip(",").split(",")
        overlaps = fields[3].split(",") if fields[3:] else []
    else:
        name = _walk_name(*fields[1:6])
        found = re.findall("([<>])([^<>]+)", fields[6])
        steps = [segment + ("+" if way == ">" else "-") for way, segment in found]
    if len(overlaps) != len(steps) - 1:  # "*", or the segments' own lengths, as vg once wrote
        overlaps = ["*"] * (len(steps) - 1)
    parts, size = [], 0
    for index, step in enumerate(steps):
        letters = segments.get(step[:-1], (0, "*"))[1]
        if letters == "*" or step[-1:] not in _OTHER_WAY:
            return _lacking(name, step[:-1])
        if (size := size + len(letters)) > MAX_SYMBOLS:
            return too_long(name, sum(len(segments.get(s[:-1], (0, ""))[1]) for s in steps))
        if step[-1] == "-":
            letters = reverse_complement(letters.upper())
        if index and (links or overlaps[index - 1] not in ("*", "0M")):
            given = overlaps[index - 1]
            overlap = links.get((steps[index - 1], step), "") if given == "*" else given
            letters = letters[sum(map(int, re.findall(r"(\d{1,12})[M=XI]", overlap))) :]
        parts.append(letters)
    return Entry(["".join(parts)], name, line=number)


def _walk_name(sample: str, haplotype: str, sequence: str, start: str, end: str) -> str:
    """In the PanSN convention. A part of a sequence has its range, from 1 as in any region."""
    name = f"{sample}#{haplotype}#{sequence}"
    return f"{name}:{int(start) + 1}-{end}" if re.fullmatch("[1-9][0-9]{0,11}", start) else name


def _lacking(name: str, segment: str) -> RecordError:
    return RecordError(
        f"Record {quoted(name)} has no sequence: the GFA file lacks the letters of segment "
        f"{quoted(segment)}. Export the whole graph with its sequences.",
        name,
    )
