"""Tells cells that were pasted from a spreadsheet, which come with no file name to say so."""

import re

_SAMPLE = 200_000  # characters, enough for a few rows of a very wide table
_NUMBER = re.compile(r"[-+\u2212]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?%?")
_MISSING = ("", "na", "nan", "n/a", "#n/a", "null", "-")
_RESIDUES = re.compile(r"[A-Z*.-]+|[acgtun-]+")
_SHORTEST_SEQUENCE = 8  # letters, as in an epitope; shorter capitals are gene symbols or labels


def are_cells(data: bytes | str) -> bool:
    """Whether `data` is a grid with two columns of numbers or more, and none of sequences."""
    head = data[:_SAMPLE]
    text = head if isinstance(head, str) else head.decode(errors="replace")
    lines = text.splitlines()[: -1 if len(data) > _SAMPLE else None]
    # The first line may be a header, and R writes that one cell short.
    body = [line for line in lines if line.strip()][1:]
    if len(body) < 2 or text.lstrip().startswith((">", "@")):
        return False
    for separator in "\t;,":
        rows = [line.split(separator) for line in body]
        if len({len(row) for row in rows}) == 1 and len(rows[0]) > 1:
            columns = [_filled(column) for column in zip(*rows, strict=True)]
            return sum(map(_holds_numbers, columns)) > 1 and not any(map(_holds_letters, columns))
    return False


def _filled(cells: tuple[str, ...]) -> list[str]:
    plain = (cell.strip(' "') for cell in cells)
    return [cell for cell in plain if cell.casefold() not in _MISSING]


def _holds_numbers(cells: list[str]) -> bool:
    """Most will do: the reader of tables names a stray cell, where prose would hide it."""
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells)


def _holds_letters(cells: list[str]) -> bool:
    is_long = 2 * sum(len(cell) >= _SHORTEST_SEQUENCE for cell in cells) > len(cells)
    # Labels such as "UNTREATED" recur, and sequences seldom do.
    return is_long and all(map(_RESIDUES.fullmatch, cells)) and 2 * len(set(cells)) > len(cells)
