"""EMBL and UniProt text, whose lines start with a code of two letters."""

import re

from gms_core.reading.entry import Dropped, Entries, Entry, Text
from gms_core.reading.formats.detect import UNIPROT_ID
from gms_core.reading.formats.features import parse_features
from gms_core.reading.formats.flatfile import flat_entries, is_circular

_UNIPROT_ID = re.compile(UNIPROT_ID)
_TELLING_LINE = re.compile(r"\n(AC|DE|FT|SV)([ \t].*)")
_FULL_NAME = re.compile(r"Full=([^;{]+)")
_IN_RESIDUES = re.compile(r"\d\s+AA\b")
# Until 2019 UniProt wrote a feature as its key, start, end and description, in columns.
_OLD_FEATURE = re.compile(r"(\n {1,6}\w+) +([<?\d]+) +([>?\d]+)\b *(.*(?:\n {16,}[^\s/].*)*)")


def embl_entries(text: Text) -> Entries:
    return flat_entries(text, ("ID", "SQ"), _describe)


def _describe(head: str, length: int, dropped: Dropped) -> Entry:
    first = head.partition("\n")[0]
    lines: dict[str, list[str]] = {"AC": [], "DE": [], "FT": [], "SV": []}
    for code, text in _TELLING_LINE.findall(head):
        lines[code].append(text)
    table = "\n  ".join(["", *lines["FT"]])
    description = " ".join("".join(lines["DE"]).split())
    name = _first_word(first[2:])
    if _UNIPROT_ID.match(first):
        name = _first_word("".join(lines["AC"])) or name
        full_name = _FULL_NAME.search(description)
        description = full_name[1].strip() if full_name else description
        table = _OLD_FEATURE.sub(_in_todays_form, table)
    elif version := re.search(r"; SV (\d+);", first):
        name = f"{name}.{version[1]}"
    else:
        name = _first_word("".join(lines["SV"] + lines["AC"])) or name
    circular = is_circular(first)
    return Entry(
        (),
        name,
        description,
        alphabet="protein" if _IN_RESIDUES.search(first) else None,
        circular=circular,
        features=parse_features(table, length, circular, dropped),
    )


def _first_word(text: str) -> str:
    return "".join(text.replace(";", " ").split()[:1])


def _in_todays_form(found: re.Match[str]) -> str:
    key, start, end, description = found.groups()
    note = " ".join(description.split()).partition("{")[0].strip(". ").replace('"', '""')
    return f"{key} {start}..{end}" + f' /note="{note}"' * bool(note)
