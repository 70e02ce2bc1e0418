"""The messages that several of the bridge's modules share, with keys as the page spells them.

scripts/protocol writes the page's TypeScript types from these and from the methods' signatures.
"""

from typing import TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from gms_core.colouring.legend import LegendJson

Bytes: TypeAlias = NDArray[np.uint8]
Int32s: TypeAlias = NDArray[np.int32]
Float32s: TypeAlias = NDArray[np.float32]
Value: TypeAlias = bool | int | float | str | None
# The settings that the user chose, by their names in the page. Links and saved work store these.
Choices: TypeAlias = dict[str, Value]


class Upload(TypedDict):
    name: str
    data: bytes


class Place(TypedDict):
    """A half-open range of a record. Across the origin of a circle, `end` exceeds the length."""

    record: int
    start: int
    end: int


class Range(TypedDict):
    """A half-open range of positions, which count from 0 over all records end to end."""

    start: float
    end: float


class FeatureJson(TypedDict):
    """Its ranges are in reading order."""

    kind: str
    name: str
    strand: int
    ranges: list[Range]


class TrackJson(TypedDict):
    """The user's track. If it has values, `extremes` are the lowest and that of the `peak`."""

    title: str
    features: list[FeatureJson]
    extremes: tuple[float, float] | None
    peak: Range | None
    columns: list[str]


class Step(TypedDict):
    """One reply of a task, which goes on for as long as the page asks for more."""

    done: bool
    progress: float


class ColouringJson(TypedDict):
    """A palette index for each symbol or row, and the palette as flat RGB.

    `note` says what the reader of the user's annotation file guessed or dropped.
    The `track` can be hovered and searched whichever scheme gives the colours.
    """

    scheme: str
    indices: Bytes
    palette: Bytes
    legend: LegendJson
    note: str
    track: TrackJson | None
