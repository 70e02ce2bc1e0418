"""All that Python remembers between the page's calls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from gms_core.arrays import Floats
from gms_core.errors import InputError

if TYPE_CHECKING:
    from gms_core.colouring.colouring import Colouring
    from gms_core.matching.match import Match
    from gms_core.modeling.model import Model
    from gms_core.reading.table import Table
    from gms_core.sequence.record import Record

Reply: TypeAlias = dict[str, Any]


class Upload(TypedDict):
    name: str
    data: bytes


@dataclass(frozen=True, eq=False)
class Input:
    """What was last read: records, with their model if a `.gms` file held them, or a table."""

    name: str = ""
    records: Sequence["Record"] = ()
    saved: "Model | None" = None
    table: "Table | None" = None


@dataclass
class Workspace:
    input: Input = field(default_factory=Input)
    # The input and the part of it that are modelled. The user may have typed on since.
    subject: tuple[Input, object] = field(default_factory=lambda: (Input(), None))
    records: Sequence["Record"] = ()
    latest: "Model | None" = None
    control: "Model | None" = None
    # A table's map, and the method and parameters that made it.
    points: Floats | None = None
    recipe: str = ""
    colouring: "Colouring | None" = None
    matches: Sequence["Match"] = ()
    tasks: dict[str, Iterator[Reply]] = field(default_factory=dict)

    @property
    def model(self) -> "Model":
        if self.latest is None:
            raise InputError("There is no curve yet. Press Run first.")
        return self.latest

    @property
    def table(self) -> "Table | None":
        return self.subject[0].table

    def turn_to(self, subject: tuple[Input, object]) -> None:
        """Let go of everything that was made from the subject before."""
        self.subject, self.records, self.matches = subject, (), ()
        self.latest = self.control = self.points = self.colouring = None
