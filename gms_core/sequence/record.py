"""A sequence with what its file said about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Alphabet: TypeAlias = Literal["dna", "rna", "protein", "text"]
Unit: TypeAlias = Literal["character", "word", "line"]


class Span(NamedTuple):
    """Positions `start` to `end`, 0-based and half-open, on strand 1 or -1."""

    start: int
    end: int
    strand: int = 1


@dataclass(frozen=True, slots=True)
class Feature:
    """An annotated region. Its spans are in reading order."""

    kind: str
    name: str
    spans: tuple[Span, ...]
    qualifiers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Record:
    """One sequence. Where `unit` is a word or a line, newlines part the symbols of `sequence`."""

    sequence: str
    alphabet: Alphabet
    id: str = "sequence"
    description: str = ""
    circular: bool = False
    features: tuple[Feature, ...] = ()
    unit: Unit = "character"

    @property
    def symbols(self) -> Sequence[str]:
        """The symbols in order, one for each position."""
        return self.sequence if self.unit == "character" else self.sequence.split("\n")

    def __len__(self) -> int:
        return len(self.sequence) if self.unit == "character" else self.sequence.count("\n") + 1
