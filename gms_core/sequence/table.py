"""A table of numbers with labels for its rows: the one input that is no sequence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from gms_core.arrays import Floats
from gms_core.sequence.categories import Categories

# A name tells a row from the others, a label groups or colours rows, and only values are mapped.
Role: TypeAlias = Literal["name", "label", "value", "ignored"]


@dataclass(frozen=True, eq=False)
class Table:
    """`values` has a row for each point and a column for each of `columns`.

    `labels` holds the other columns by title, and `note` says in one line how the file was read.
    `label` is the title of the one that the user named, if any. `roles` has the role of every
    column of the file by title. With `holds_distances`, the values are the distances between the
    rows, and are mapped as such unless a metric is given.
    """

    values: Floats
    columns: tuple[str, ...] = ()
    labels: Mapping[str, Categories] = field(default_factory=dict)
    note: str = ""
    name: str = "Table"
    label: str | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    holds_distances: bool = False

    @property
    def name_column(self) -> str | None:
        """The title of the label that names each row, if one does."""
        return next((title for title in self.labels if self.roles.get(title) == "name"), None)
