"""A label before and after it is placed."""

from typing import Literal, NamedTuple, TypeAlias, TypedDict

Kind: TypeAlias = Literal["own", "structures", "features", "ticks", "arrows", "names"]

# The kinds that can be switched off, with their titles.
KINDS: dict[Kind, str] = {
    "structures": "Main structures",
    "features": "Features",
    "ticks": "Positions",
    "arrows": "Reading direction",
    "names": "Names of points",
}


class Label(NamedTuple):
    """`text` for positions `start` to `end` of a record, or for rows of a map.

    A feature has a `strand`, and the legend may give it a `colour`.
    `offset` is where the user has dragged it to, from its anchor.
    One that is `vital` may go far from its anchor to find room.
    """

    kind: Kind
    text: str
    record: int
    start: float
    end: float
    strand: int = 0
    offset: tuple[float, float] | None = None
    vital: bool = False
    colour: str | None = None


def callout(text: str, record: int, start: float, end: float) -> Label:
    return Label("structures", text[0].upper() + text[1:], record, start, end, vital=True)


class Caption(TypedDict):
    """Text in a box whose middle lies (`dx`, `dy`) from the anchor. The box is ample for it."""

    text: str
    size: float
    bold: bool
    muted: bool
    width: float
    height: float
    dx: float
    dy: float
    leader: bool
    align: Literal["start", "middle", "end"]


class Band(TypedDict):
    """A line along the curve from `tail` to an arrowhead at `head`, `shift` to its left."""

    tail: float
    head: float
    shift: float
    colour: str | None


class Placed(TypedDict):
    """What is drawn at `position` of a record. Lengths are on the screen, and y runs down.

    An `arrow` on the curve shows its reading direction. `own` numbers the user's labels.
    """

    kind: Kind
    record: int
    position: float
    caption: Caption | None
    band: Band | None
    arrow: bool
    own: int | None
