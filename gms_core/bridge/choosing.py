"""Finds records by their headers, so that the user can choose among many."""

import re
from collections.abc import Sequence
from typing import TypedDict

from gms_core.bridge.workspace import Workspace
from gms_core.options.settings import MAX_CURVES
from gms_core.sequence.record import Record


class ListedRecord(TypedDict):
    index: int
    id: str
    description: str
    length: int


class Listing(TypedDict):
    """As many of the `total` as one model can hold."""

    total: int
    records: list[ListedRecord]


def in_input(workspace: Workspace, *, query: str) -> Listing:
    records = workspace.input.records
    found = _matching(records, query, {})
    listed: list[ListedRecord] = [
        {"index": i, "id": r.id, "description": r.description, "length": len(r)}
        for i, r in ((index, records[index]) for index in found[:MAX_CURVES])
    ]
    return {"total": len(found), "records": listed}


def in_model(workspace: Workspace, *, query: str, names: dict[str, str]) -> list[int]:
    return _matching(workspace.records, query, names)


def _matching(records: Sequence[Record], query: str, names: dict[str, str]) -> list[int]:
    """The records whose header or name holds any of the terms that commas part.

    A phrase that no header holds is a list of terms, as when a column of ids is pasted.
    In a list, a term that is an id means that record alone, so "s1" does not bring "s10".
    """
    headers = [
        f"{record.id} {record.description}\n{names.get(str(index), '')}".casefold()
        for index, record in enumerate(records)
    ]
    terms: list[str] = []
    for phrase in re.split("[,;]", query.casefold()):
        words = phrase.split()
        is_held = len(words) > 1 and any(" ".join(words) in header for header in headers)
        terms += [" ".join(words)] if is_held else words
    ids = [record.id.casefold() for record in records]
    exact = set(terms).intersection(ids) if len(terms) > 1 else set()
    loose = set(terms) - exact
    return [
        index
        for index, (name, header) in enumerate(zip(ids, headers, strict=True))
        if not terms or name in exact or any(term in header for term in loose)
    ]
