"""A sequence with what its file said about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from gms_core.errors import InputError

Alphabet: TypeAlias = Literal["dna", "rna", "protein", "text"]
Unit: TypeAlias = Literal["character", "word", "line"]

_ALPHABETS = get_args(Alphabet)
_UNITS = get_args(Unit)


class Span(NamedTuple):
    """Positions `start` to `end`, 0-based and half-open, on strand 1 or -1."""

    start: int
    end: int
    strand: int = 1


@dataclass(frozen=True, slots=True)
class Feature:
    """An annotated region. Its spans are in reading order.

    One whose file gave it no strand is not `stranded`, and is read forwards.
    """

    kind: str
    name: str
    spans: tuple[Span, ...]
    qualifiers: Mapping[str, str] = field(default_factory=dict, hash=False)
    stranded: bool = field(default=True, compare=False)

    @property
    def bases_before_codon(self) -> int:
        """How many bases of a CDS come before its first whole codon."""
        return {"2": 1, "3": 2}.get(self.qualifiers.get("codon_start", ""), 0)

    def __len__(self) -> int:
        return sum(span.end - span.start for span in self.spans)

    def __bool__(self) -> bool:
        return True  # a site between two bases has no length


class Whole(NamedTuple):
    """A record that another was cut from, beginning at its position `start`."""

    id: str
    length: int
    circular: bool
    start: int = 0


@dataclass(frozen=True, slots=True, repr=False)
class Record:
    """One sequence. Where `unit` is a word or a line, newlines part the symbols of `sequence`.

    A region lists in `cut_from` the records that it lies in, outermost first.

    A row of an alignment keeps its columns in `aligned`: the sequence with "-" for each gap. A
    lower-case letter there is an insertion between two columns, as in A3M.
    """

    sequence: str
    alphabet: Alphabet
    id: str = "sequence"
    description: str = ""
    circular: bool = False
    features: tuple[Feature, ...] = ()
    unit: Unit = "character"
    cut_from: tuple[Whole, ...] = field(default=(), compare=False)
    aligned: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.sequence, str):
            kind = type(self.sequence).__name__
            raise InputError(f"A record's sequence must be a str, not {kind!r}. Convert it.")
        if self.unit != "character" or self.alphabet not in _ALPHABETS:  # a file has many records
            check_reading(self.alphabet, self.unit)

    @property
    def symbols(self) -> Sequence[str]:
        """The symbols in order, one for each position."""
        return self.sequence if self.unit == "character" else self.sequence.split("\n")

    def __len__(self) -> int:
        return len(self.sequence) if self.unit == "character" else self.sequence.count("\n") + 1

    def __repr__(self) -> str:
        shown = self.sequence if len(self.sequence) <= 30 else f"{self.sequence[:27]}..."
        topology = "circular" if self.circular else "linear"
        return f"<Record {self.id!r}: {topology} {self.alphabet}, length {len(self):,}, {shown!r}>"


def check_reading(alphabet: Alphabet, unit: Unit) -> None:
    """Refuse an alphabet or a unit that does not exist, or a pair that makes no sense."""
    if alphabet not in _ALPHABETS:
        raise InputError(f"There is no alphabet {alphabet!r}. Use one of {', '.join(_ALPHABETS)}.")
    if unit not in _UNITS:
        raise InputError(f"There is no unit {unit!r}. Use one of {', '.join(_UNITS)}.")
    if unit != "character" and alphabet != "text":
        raise InputError(f"Only text can be read by {unit}. Use the text alphabet, or characters.")
