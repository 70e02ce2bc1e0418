"""The ninth column of GFF3 and GTF."""

import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

_PAIR = re.compile(r'([^;=\s]++)(?:=([^;]*)| +"([^"]*)")')


class Attributes(Mapping[str, str]):
    """Parsed when first read, since a track of a whole genome is coloured by names alone."""

    __slots__ = ("_pairs", "_text")

    def __init__(self, text: str) -> None:
        self._text = text
        self._pairs: dict[str, str] | None = None

    def _parsed(self) -> dict[str, str]:
        if self._pairs is None:
            found = _PAIR.findall(self._text)
            self._pairs = {key: unquote((plain or quoted).strip()) for key, plain, quoted in found}
        return self._pairs

    def __getitem__(self, key: str) -> str:
        return self._parsed()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parsed())

    def __len__(self) -> int:
        return len(self._parsed())

    def __repr__(self) -> str:
        return repr(self._parsed())


def first_values(keys: Sequence[str], texts: Sequence[str]) -> list[str]:
    """For each text, the value of the first of `keys` that it has, or "".

    >>> first_values(["gene", "ID"], ["ID=a;gene=b%3Bc", 'ID "d"; Note=gene=e', "."])
    ['b;c', 'd', '']
    """
    values, joined = [""] * len(texts), "\n".join(texts)
    for key in keys:
        if f"{key}=" not in joined and f"{key} " not in joined:
            continue
        # One search of the whole column, with exactly one match on each line.
        pattern = rf'^(?:(?:[^;\n]*+;)*? *+{key}(?:=| +")([^;"\n]*+(?:"[^;\n]++)?))?.*'
        found = re.findall(pattern, joined, re.MULTILINE)
        values = [old or new.strip(' "') for old, new in zip(values, found, strict=False)]
        if all(values):
            break
    return list(map(unquote, values)) if "%" in joined else values
