"""GenBank and GenPept."""

import re

from gms_core.reading.entry import Dropped, Entries, Entry, Text
from gms_core.reading.formats.features import parse_features
from gms_core.reading.formats.flatfile import flat_entries, is_circular

_AFTER_FEATURES = re.compile(r"\n(?:BASE COUNT|CONTIG|COMMENT|REFERENCE|WGS|TSA|TLS)\b")


def genbank_entries(text: Text) -> Entries:
    return flat_entries(text, ("LOCUS", "ORIGIN"), _describe)


def _describe(head: str, length: int, dropped: Dropped) -> Entry:
    head, _, table = head.partition("\nFEATURES")
    table = _AFTER_FEATURES.split(table, maxsplit=1)[0]
    head = re.sub(rf"\A(LOCUS\s+\S+)(?={length} +(?:bp|aa)\b)", r"\1 ", head)  # a long name
    locus = head.partition("\n")[0]
    words = (_field(head, keyword).split()[:1] for keyword in ("VERSION", "ACCESSION", "LOCUS"))
    names = (name for word in words for name in word if name not in (".", "unknown"))
    circular = is_circular(locus)
    return Entry(
        (),
        next(names, ""),
        _field(head, "DEFINITION").removesuffix("."),
        alphabet="protein" if re.search(r"\d\s+aa\b", locus) else None,
        circular=circular,
        features=parse_features(table, length, circular, dropped),
    )


def _field(head: str, keyword: str) -> str:
    found = re.search(rf"\n{keyword}\b(.*(?:\n+[ \t].*)*)", f"\n{head}")
    return " ".join(found[1].split()) if found else ""
