"""What every view of an input can do."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from gms_core.options.option import Slider
from gms_core.options.settings import OPTIONS, Settings
from gms_core.problems.comparisons import Comparison
from gms_core.shapes.shape import Shape
from gms_core.stepping import Work

if TYPE_CHECKING:
    from gms_core.alignment.match import Matches

Made = TypeVar("Made", bound=Shape)


class Problem(ABC, Generic[Made]):
    """An input under some settings. It holds its `shape`, whose points it does not look at.

    The class methods come first, while the settings are being resolved. Their `subject` is the
    records or the table, and `comparison` is the one that the embedder has chosen.
    """

    # Whether it needs a search for matches, which `prepare` then makes.
    draws_matches: ClassVar[bool] = False
    # Whether its shape is laid out to be read from the front, even where another side shows more.
    faces_front: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def comparisons(cls, subject: Any, settings: Settings) -> tuple[type[Comparison], ...]:
        """The ways in which it can compare its points."""

    @classmethod
    @abstractmethod
    def settle(
        cls, subject: Any, settings: Settings, given: Collection[str], comparison: type[Comparison]
    ) -> Settings:
        """Fill in what was not `given`, check the input's limits, and name what `applies`."""

    @classmethod
    @abstractmethod
    def blank(cls, subject: Any, settings: Settings, comparison: type[Comparison]) -> Made:
        """The shape, with all its points at the origin."""

    def __init__(self, shape: Made, settings: Settings, matches: "Matches | None" = None) -> None:
        self.shape, self.settings, self.matches = shape, settings, matches

    @property
    def front(self) -> tuple[float, float]:
        """The degrees to the right and up from which it is read, if it `faces_front`."""
        return 0, 0

    @property
    def needs_preparing(self) -> bool:
        """Whether `prepare` has enough to do to take a share of the progress."""
        return self.draws_matches and self.matches is None

    @property
    def has_stretches(self) -> bool:
        """Whether distinct stretches are what its shape shows."""
        return False

    @property
    def close_up(self) -> int | None:
        """How many symbols one view can show, if the shape is too long to be made out whole."""
        return None

    def prepare(self) -> Work[None]:
        """Slow work that every comparison needs."""
        yield from ()

    def inherit(self, earlier: "Problem[Any]") -> None:
        """Take over from `earlier` whatever `prepare` would only find again."""
        return

    def resembles(self, earlier: "Problem[Any]") -> bool:
        """Whether the shape of `earlier` has the same loops and ends, as a start must."""
        return False

    def remark(self, names: Sequence[str]) -> str:
        """What users need to know to read the shape, whose records have these `names`."""
        return ""

    def slider(self, name: str) -> Slider | None:
        """The useful range of a setting on this input."""
        return OPTIONS[name].slider
