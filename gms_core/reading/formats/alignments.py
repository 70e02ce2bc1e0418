"""Clustal, Stockholm, MSF and MEGA: what each puts around its named rows."""

import re

from gms_core.reading.entry import Entries, Text, damaged, split_before
from gms_core.reading.formats.foreign import structured
from gms_core.reading.formats.rows import NamedLine, aligned_entries, named, rows_by_name
from gms_core.reading.limits import MAX_RECORD_BYTES
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_DOT_IS_GAP = {".": "-", "~": "-"}


def clustal_entries(text: Text) -> Entries:
    """Lines of conservation marks are skipped. Files that were joined hold several alignments."""
    lines: list[NamedLine] = []
    title = ""
    for number, line in text.lines():
        title = title or line.strip()
        if line.startswith("!"):  # a mask of secondary structure or of gap penalties
            continue
        if line.strip() != title:
            if line.strip().strip(" \t*:.+0123456789") and (found := named(number, line))[2]:
                lines.append(found)
            elif line[:1].strip().strip("*:.+"):  # a name alone, where the file was cut
                lines.append(named(number, line))
        elif lines:
            yield from aligned_entries("Clustal", rows_by_name(lines))
            lines = []
    yield from aligned_entries("Clustal", rows_by_name(lines))


def stockholm_entries(text: Text) -> Entries:
    for start, parts in split_before(text.blocks, "# STOCKHOLM", text.line):
        lines: list[NamedLine] = []
        descriptions: dict[str, list[str]] = {}
        for number, line in text._replace(blocks=parts, line=start).lines():
            words = line.split()
            if words == ["//"]:
                break
            if words[:1] == ["#=GS"] and words[2:3] == ["DE"]:
                descriptions.setdefault(words[1], []).extend(words[3:])
            elif words and words[0][0] != "#":
                lines.append(named(number, line))
        else:
            raise damaged("Stockholm", f"the alignment at line {start:,} does not end with '//'")
        rows = rows_by_name(lines)
        for row in rows:
            row.description = " ".join(descriptions.get(row.name, ()))
        yield from aligned_entries("Stockholm", rows, marks=_DOT_IS_GAP)


def msf_entries(text: Text) -> Entries:
    """The header lists the rows and their lengths. A short row may lack its last gaps."""
    lengths: dict[str, int] = {}
    alphabet: Alphabet | None = None
    lines = text.lines()
    for _, line in lines:
        if found := re.match(r"\s*Name:\s*(\S+).*?\bLen:\s*(\d{1,12})", line):
            lengths[found[1]] = int(found[2])
        elif re.search(r"\bType:\s*P\b", line):
            alphabet = "protein"
        elif line.strip() == "//":
            break
    found_lines = (named(number, line) for number, line in lines if line.strip())
    rows = rows_by_name(
        line for line in found_lines if line[1] in lengths and not line[2].isdecimal()
    )
    width = max((row.width for row in rows), default=0)
    for row in rows:
        if lengths[row.name] <= row.width < width and width * len(rows) <= MAX_RECORD_BYTES:
            row.parts.append("-" * (width - row.width))
    if missing := lengths.keys() - {row.name for row in rows}:
        raise damaged("MSF", f"{quoted(min(missing))} has no row")
    width = max([width, *lengths.values()])
    yield from aligned_entries("MSF", rows, width=width, alphabet=alphabet, marks=_DOT_IS_GAP)


def mega_entries(text: Text) -> Entries:
    """A row starts at "#" and its name, and runs to the next. Commands run from "!" to ";"."""
    content = "".join(text.whole())
    commands = " ".join(re.findall(r"(?i)!\s*format\b([^;!]*)", content)).lower()
    options = dict(re.findall(r"(\w+)\s*=\s*(\S+)", commands))
    if options.get("datatype") == "distance":
        raise structured("a MEGA file of distances", "Open the alignment that it was made from.")
    around = r'(?im)\A\s*#mega.*|^[ \t]*+title\b.*|![^;!]*;|\[[^][]*\]|"[^"]*"'
    content = re.sub(around, lambda found: "\n" * found[0].count("\n"), content)
    lines: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(content.split("\n"), text.line):
        words = line.split()
        if words and words[0][0] == "#":
            lines.append((number, words[0][1:], words[1:]))
        elif lines:
            lines[-1][2].extend(words)
    signs = {"indel": "-", "missing": "?", "identical": "=", "matchchar": "="}
    stated = {key: int(v) for key, v in options.items() if v.isdecimal() and len(v) < 13}
    yield from aligned_entries(
        "MEGA",
        rows_by_name((number, name, "".join(words)) for number, name, words in lines),
        count=stated.get("nseqs", stated.get("ntaxa")),
        width=stated.get("nsites"),
        alphabet="protein" if options.get("datatype") == "protein" else None,
        marks={".": "="} | {options[key][0]: sign for key, sign in signs.items() if key in options},
    )
