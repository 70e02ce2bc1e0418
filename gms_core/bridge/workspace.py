"""All that Python remembers between the page's calls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gms_core.bridge.messages import Choices, Place, Step, Upload
from gms_core.errors import InputError

if TYPE_CHECKING:
    from gms_core.alignment.match import Match
    from gms_core.colouring.colouring import Colouring
    from gms_core.identities.estimate import Letters
    from gms_core.models.default_view import ChosenView
    from gms_core.models.model import Model
    from gms_core.reading.tracks import Track
    from gms_core.sequence.record import Record
    from gms_core.sequence.table import Table
    from gms_core.stepping import Stepping
    from gms_core.variants.difference import Differences


@dataclass(frozen=True, eq=False)
class Input:
    """What was last read: records or a table, with their model if a `.gms` file held them."""

    records: Sequence["Record"] = ()
    table: "Table | None" = None
    saved: "Model | None" = None
    # The colours of the user's own track, which a `.gms` file keeps in place of that track.
    saved_colours: "Colouring | None" = None
    # The lines of a plain text, if they are equally long. A surface takes these as its rows.
    lines: Sequence["Record"] = ()


class Modelled(NamedTuple):
    """Which input is modelled, and which part of it. The user may have typed another since."""

    input: Input = Input()
    part: list[Place] | None = None
    circular: bool | None = None
    is_map: bool = False  # of records
    is_surface: bool = False


class FinishedMap(NamedTuple):
    """A map of records, with what was modelled and chosen. It waits while one of them is open."""

    request: tuple[Modelled, Choices]
    model: "Model"
    is_repeatable: bool


@dataclass
class Workspace:
    input: Input = field(default_factory=Input)
    modelled: Modelled = field(default_factory=Modelled)
    records: Sequence["Record"] = ()
    default_view: tuple[Sequence["Record"], "ChosenView"] | None = None  # the last one worked out
    latest: "Model | None" = None
    control: "Model | None" = None
    last_map: FinishedMap | None = None
    swept: dict[float, "Model"] = field(default_factory=dict)
    colouring: "Colouring | None" = None
    # The user's track as it lies on these records, and the file and column that it is from.
    track: "Track | None" = None
    track_file: tuple[Upload | None, str | None] | None = None
    matches: Sequence["Match"] = ()
    differences: "Differences | None" = None
    # The search for the differences that labels name, with the problem and reference it is for.
    event_search: tuple[object, "Stepping[None]"] | None = None
    letters: "Letters | None" = None
    generations: Iterator[Step] | None = None  # of an evolution
    tasks: dict[str, Iterator[Step]] = field(default_factory=dict)

    @property
    def model(self) -> "Model":
        if self.latest is None:
            raise InputError("There is no shape yet. Press Run first.")
        return self.latest

    @property
    def saved_colours(self) -> "Colouring | None":
        return None if self.modelled.part else self.modelled.input.saved_colours

    def switch_to(self, modelled: Modelled, records: Sequence["Record"]) -> None:
        """Forget everything that was made from the earlier input."""
        if modelled.input is not self.modelled.input:
            self.last_map = None
        self.modelled, self.records, self.matches, self.swept = modelled, records, (), {}
        self.latest = self.control = self.colouring = self.differences = self.letters = None
        self.track = self.track_file = self.event_search = None
