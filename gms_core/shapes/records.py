"""Whole records as named points."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from gms_core.arrays import Floats
from gms_core.kinship.space import Space
from gms_core.sequence.categories import categorise
from gms_core.sequence.record import Record
from gms_core.sequence.table import Table
from gms_core.shapes.points import Points


@dataclass(frozen=True, eq=False, repr=False)
class RecordPoints(Points):
    """Its table has a row of labels for each record. `space` keeps their distances once known."""

    kind = "records"
    noun = "a map of records"
    items = "Records"

    space: Space = field(kw_only=True)

    @classmethod
    def of(cls, records: Sequence[Record], points: Floats) -> Self:
        texts = {
            "record": [record.id for record in records],
            "description": [record.description for record in records],
            "length": [str(len(record)) for record in records],
        }
        labels = {
            title: categorise(cells)
            for title, cells in texts.items()
            if any(cells) or title == "record"
        }
        name = f"{len(records):,} records"
        table = Table(np.zeros((len(records), 0)), (), labels, name=name, roles={"record": "name"})
        return cls(table, points, space=Space(tuple(records)))

    def sources(self) -> list[dict[str, str | int]]:
        records, digest = self.space.records, hashlib.sha256()
        for record in records:
            digest.update(f"{record.sequence}\0".encode())
        facts = {"id": self.table.name, "alphabet": records[0].alphabet}
        return [{**facts, "sha256": digest.hexdigest()}]
