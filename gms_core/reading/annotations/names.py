"""Whether a track's name for a sequence means a record, or plainly means another."""

import re

_VERSION = re.compile(r"(.+?)(?:\.(\d+))?", re.DOTALL)
_CHROMOSOME = re.compile(r"\d{1,2}[lrab]?|[ivx]{1,5}|[ywzm]")
_ACCESSION = re.compile(r"[a-z]{1,7}_?\d{5,}(?:\.\d+)?|[a-z]\d(?:[a-z\d]{3}\d){1,2}(?:-\d+)?")
_DATABASES = {"gi", "ref", "gb", "emb", "dbj", "sp", "tr", "pdb", "lcl", "gnl", "ena", ""}


def plain(name: str) -> str:
    """The name in lower case and without "chr". Both names of the mitochondrion give "m"."""
    short = re.sub(r"^chr(?:omosome)?[_ ]?(?=.)", "", name.casefold())
    return "m" if short == "mt" else short


def aliases(name: str) -> set[tuple[str, str]]:
    """The ways to shorten a name, each with its version or "".

    >>> sorted(aliases("ref|NC_1.2|")), sorted(aliases("hg38#chr6"))
    ([('nc_1', '2'), ('ref|nc_1.2|', '')], [('6', ''), ('hg38#chr6', '')])
    """
    parts = {name, name.rpartition("#")[2], *name.split("|")}
    found = (_VERSION.fullmatch(plain(part)) for part in parts if part.lower() not in _DATABASES)
    return {(match[1], match[2] or "") for match in found if match}


def may_mean(name: str, other: str) -> bool:
    """Whether one of the two names is the other shortened. Two versions are two sequences."""
    for short, full in (name, other), (other, name):
        if match := _VERSION.fullmatch(plain(short)):
            stem, version = match[1], match[2] or ""
            if any(stem == own and ({version, v} <= {v, ""} or not v) for own, v in aliases(full)):
                return True
    return False


def are_rivals(name: str, other: str, description: str = "") -> bool:
    """Whether two different names are of one series, so that they cannot mean one sequence.

    `description` is the other's, and may say which chromosome it is.

    >>> are_rivals("chrX", "1"), are_rivals("geneA", "geneB"), are_rivals("CD8A", "NM_001768.7")
    (True, True, False)
    """
    if re.search(r"[:/]\d+-\d+", other) and may_mean(name, re.split(r"[:/]\d+-", other)[0]):
        return True  # a part of that sequence, in a place that its id does not tell
    one, two = (plain(re.split(r":\d+-", each)[0].rpartition("#")[2]) for each in (name, other))
    if _CHROMOSOME.fullmatch(one) and (told := re.search(r"chromosome (\w+)", description)):
        return bool(_CHROMOSOME.fullmatch(plain(told[1]))) and plain(told[1]) != one
    for series in _CHROMOSOME, _ACCESSION:
        if series.fullmatch(one) and any(map(series.fullmatch, two.split("|"))):
            return True
    if re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", two):
        return True
    shorter = min(len(one), len(two))
    shared = next((at for at in range(shorter) if one[at] != two[at]), shorter)
    return max(2, shorter / 2) <= shared < shorter
