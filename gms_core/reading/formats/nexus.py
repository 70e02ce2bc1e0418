"""NEXUS: the MATRIX of each DATA or CHARACTERS block."""

import re

from gms_core.errors import InputError
from gms_core.reading.entry import Entries, Text, damaged
from gms_core.reading.formats.foreign import structured
from gms_core.reading.formats.rows import Row, aligned_entries, has_shape, rows_by_name
from gms_core.sequence.record import Alphabet
from gms_core.sequence.strands import BASES_OF

_QUOTED = r"(?<!\w)'(?:[^'\n]|'')*+'"
_SIGNS = {"gap": "-", "missing": "?", "matchchar": "="}
_CODE_OF = {frozenset(bases): code for code, bases in BASES_OF.items() if code != "U"}


def nexus_entries(text: Text) -> Entries:
    content = _without_comments("".join(text.whole()))
    line, block, found = text.line, "", False
    options: dict[str, str] = {}
    for command in re.findall(rf"(?:[^;']++|{_QUOTED}|')*+;?", content):
        keyword, *rest = re.sub(r"(?i)\A\s*#nexus", "", command).rstrip(";").split(None, 1) or [""]
        keyword, body = keyword.lower(), "".join(rest)
        if keyword == "begin":
            block, options = body.strip().lower(), {}
        elif keyword in ("dimensions", "format"):
            pairs = re.findall(r'(\w+)(?:\s*=\s*("[^"]*"|\S+))?', body.lower())
            options |= {key: value.strip("\"'") for key, value in pairs}
        elif keyword == "matrix" and block in ("data", "characters"):
            found = True
            yield from _matrix(body, line + command.count("\n") - body.count("\n"), options)
        line += command.count("\n")
    if not found:
        raise structured("a NEXUS file with no sequence, such as a tree", "Open its alignment.")


def _without_comments(content: str) -> str:
    """Comments are in square brackets, and may hold others. Their line ends stay."""
    kept, depth, at = [], 0, 0
    outside, inside = re.compile(rf"{_QUOTED}|\["), re.compile(r"[][]")
    while mark := (inside if depth else outside).search(content, at):
        before = content[at : mark.start()]
        kept.append("\n" * before.count("\n") if depth else before + mark[0].removesuffix("["))
        depth += {"[": 1, "]": -1}.get(mark[0], 0)
        at = mark.end()
    if depth:
        raise damaged("NEXUS", "a comment lacks its ']'")
    return "".join([*kept, content[at:]])


def _matrix(body: str, line: int, options: dict[str, str]) -> Entries:
    if {"transpose", "nolabels"} & options.keys() or options.get("datatype") == "continuous":
        raise InputError(
            "This NEXUS matrix is transposed, unnamed or continuous. Export it as FASTA or CSV."
        )
    alphabet: Alphabet | None = "protein" if options.get("datatype") == "protein" else None
    count, width = (
        int(options[key]) if re.fullmatch("[0-9]{1,12}", options.get(key, "")) else None
        for key in ("ntax", "nchar")
    )

    def one_letter(choice: re.Match[str]) -> str:
        """A choice of letters, such as {AG}, fills one column."""
        bases = frozenset(re.findall("[A-Z]", choice[0].upper().replace("U", "T")))
        return "?" if alphabet else _CODE_OF.get(bases, "?")

    def letters(words: str) -> str:
        return "".join(re.sub(r"[{(][^{}()]*[)}]", one_letter, words).split())

    first_word = re.compile(rf"\s*({_QUOTED}|\S+)")
    lines = [
        (number, name, text)
        for number, text in enumerate(body.split("\n"), line)
        if (name := first_word.match(text))
    ]
    rows = rows_by_name((n, _name(name[1]), letters(text[name.end() :])) for n, name, text in lines)
    if width and not has_shape(rows, count, width) and options.get("interleave", "no") == "no":
        rows, missing = [], 0  # each row runs on until it is full, wherever the lines end
        for number, _, text in lines:
            for word in re.findall(rf"{_QUOTED}|(?:[{{(][^{{}}()]*[)}}]|\S)+", text):
                if missing <= 0:
                    rows.append(Row(_name(word), number, []))
                    missing = width
                else:
                    rows[-1].parts.append(letters(word))
                    missing -= len(rows[-1].parts[-1])
    marks = {options[key][0]: sign for key, sign in _SIGNS.items() if options.get(key)}
    marks |= {mark.upper()[0]: sign for mark, sign in marks.items()}
    return aligned_entries("NEXUS", rows, count=count, width=width, alphabet=alphabet, marks=marks)


def _name(word: str) -> str:
    return "_".join((word[1:-1].replace("''", "'") if word[0] == "'" else word).split())
