"""The settings of a model. Each field of `Settings` is the one declaration of its option."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from gms_core.arrays import Rng
from gms_core.options.choices import METHODS, VIEWS
from gms_core.options.option import CUSTOM, Choice, Option, Slider
from gms_core.scanner.amplifiers import AMPLIFIERS, Amplifier, amplifier_of

MAX_SAMPLES = 10_000_000
MAX_CURVES = 1_000
MAX_EVALUE = 0.005  # so that about one random input in 200 draws a match
# The settings that decide which matches are listed.
MATCH_LIMITS = ("max_evalue", "min_length", "min_identity", "min_period", "max_period")


def _option(default: Any, kind: type, label: str, help: str, **facts: Any) -> Any:
    option = Option(default=default, kind=kind, label=label, help=help, **facts)
    return field(default=default, metadata={"option": option})


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The options that made a model, with the defaults filled in.

    `applies` names those that its view and its method use. The others have had no effect.
    `reason` says why this view was chosen, if none was asked for.
    """

    # fmt: off
    match: str | None = _option(
        None, str, "View", "What draws two places together.",
        default_words="any for several records; for one, what suits it", choices=VIEWS,
        resets=(
            "scan_size", "scan_rows", "decay", "stretch", "samples", "word_length", "both_strands",
        ),
        prominent=True, only_for="sequences",
    )
    method: str = _option(
        "ae", str, "Method", "How likeness becomes distance.", choices=METHODS, prominent=True,
        resets=("decay", "stretch"),
    )
    width: int | None = _option(
        None, int, "Width", "The symbols in each row.",
        default_words="about twice as many columns as rows", bounds=(2, math.inf), unit="symbols",
        slider=Slider(2, 200), prominent=True, only_for="surfaces",
    )
    scan_size: int = _option(
        12, int, "Scan size", "The window. A larger one gives a simpler curve.",
        default_words="12 for the published shape; in the other views it follows the length",
        bounds=(2, math.inf), unit="symbols", slider=Slider(2, 64), prominent=True,
        only_for="sequences",
    )
    scan_rows: int = _option(
        1, int, "Scan rows", "The height of the window.",
        default_words="it follows the grid", bounds=(1, math.inf), slider=Slider(2, 48),
        prominent=True, only_for="surfaces",
    )
    decay: float = _option(
        0.0, float, "Decay", "Affinity halves every scan size / decay symbols.",
        default_words="0.04 for the published shape by Affinity Embedding, else 0",
        bounds=(0, 100), slider=Slider(0, 0.2, 0.002), prominent=True, only_for="sequences",
    )
    stretch: float = _option(
        0.0, float, "Stretch", "Pulls the two ends apart.",
        default_words="2.5 for the published shape by the other methods, else 0",
        bounds=(0, 1000), slider=Slider(0, 10, 0.1), prominent=True, only_for="sequences",
    )
    word_length: int | None = _option(
        None, int, "Word length", "The symbols in each of the words that a window counts.",
        default_words="1 to 4, longer in a larger window", bounds=(1, 5), unit="symbols",
        prominent=True, only_for="sequences",
    )
    both_strands: bool = _option(
        False, bool, "Strands alike", "Counts a word and its reverse complement as one.",
        default_words="only for several records", prominent=True, off_by_default=True,
        only_for="sequences",
    )
    n_neighbors: int = _option(
        30, int, "Neighbours", "How many points each is tied to. More give a smoother map.",
        bounds=(2, 1000), slider=Slider(3, 60), prominent=True, only_for="tables",
    )
    perplexity: float = _option(
        30.0, float, "Perplexity", "The effective number of a point's neighbours.",
        bounds=(0.1, 1000), slider=Slider(2, 100), prominent=True,
    )
    standardize: bool = _option(
        False, bool, "Standardise columns",
        "Gives every column the same variance, as mixed units call for.",
        prominent=True, off_by_default=True, only_for="tables",
    )
    samples: int = _option(
        25_000, int, "Samples", "The points on all curves together.",
        default_words="25,000, and more on long inputs",
        bounds=(2, MAX_SAMPLES), prominent=True, shapes=False, only_for="sequences",
    )
    dim: int = _option(
        3, int, "Dimensions", "The axes of the space. A curve needs at least 2.",
        default_words="3 for sequences, 2 for tables", bounds=(1, 3),
        choices={3: Choice("3D"), 2: Choice("2D")}, prominent=True, alias="n_components",
    )
    amplifier: str | Amplifier = _option(
        "cosine", str, "Amplifier", "The shape of the window.",
        choices={name: Choice(name.capitalize()) for name in AMPLIFIERS},
        check_function=amplifier_of, only_for="sequences",
    )
    circular: bool | None = _option(
        False, bool, "Circular", "Joins the ends of every record.",
        default_words="as the file says", off_by_default=True, resets=("rounds",),
        only_for="sequences",
    )
    stack_units: bool = _option(
        False, bool, "Stack repeat units", "Makes a row of each unit of the longest tandem array.",
        default_words="if the array is half of the sequence or more", off_by_default=True,
        resets=("width", "scan_size", "scan_rows", "samples"), prominent=True,
        only_for="surfaces",
    )
    sort_rows: bool = _option(
        False, bool, "Sort rows by similarity", "Puts rows that are alike next to each other.",
        default_words="for an alignment", off_by_default=True, only_for="surfaces",
    )
    close_rows: bool = _option(
        False, bool, "Join top and bottom", "The last row meets the first, which makes a tube.",
        off_by_default=True, prominent=True, only_for="surfaces",
    )
    close_columns: bool = _option(
        False, bool, "Join left and right", "The last column meets the first, which makes a tube.",
        off_by_default=True, prominent=True, only_for="surfaces",
    )
    rounds: int = _option(
        1, int, "Rounds", "Laps around a circular record.",
        bounds=(1, MAX_CURVES), off_by_default=True, only_for="sequences",
    )
    clones: int = _option(
        1, int, "Clones", "Copies that are scanned together.",
        bounds=(1, MAX_CURVES), off_by_default=True, only_for="sequences",
    )
    clone_decay: float = _option(
        0.15, float, "Clone decay", "How fast affinity fades from clone to clone.", bounds=(0, 100),
        only_for="sequences",
    )
    max_evalue: float = _option(
        MAX_EVALUE, float, "Largest E-value",
        "How many matches chance may add to the list. Raise it to see weaker ones.",
        bounds=(0, 100), off_by_default=True, only_for="sequences",
    )
    min_length: int | None = _option(
        None, int, "Least match length", "Leaves out shorter matches.",
        unit="symbols", off_by_default=True, only_for="sequences",
    )
    min_identity: float | None = _option(
        None, float, "Least match identity", "Leaves out matches that are less alike.",
        bounds=(0, 1), unit="%", off_by_default=True, only_for="sequences",
    )
    min_period: int | None = _option(
        None, int, "Shortest period", "Keeps only tandem repeats, with a unit at least this long.",
        bounds=(1, math.inf), unit="symbols", off_by_default=True, only_for="sequences",
    )
    max_period: int | None = _option(
        None, int, "Longest period", "Keeps only tandem repeats, with a unit at most this long.",
        bounds=(1, math.inf), unit="symbols", off_by_default=True, only_for="sequences",
    )
    min_share: float = _option(
        0.1, float, "Weakest drawn match",
        "Beside the strongest. Slighter matches are faint links, and do not bend the curve.",
        bounds=(0, 1), unit="%", slider=Slider(0, 0.3, 0.001), prominent=True,
        only_for="sequences", if_missing=0.0,
    )
    metric: str = _option(
        "euclidean", str, "Metric", "The distance between two rows.",
        default_words="euclidean, or precomputed for a file of distances",
        choices={
            "euclidean": Choice("Euclidean"),
            "cosine": Choice("Cosine"),
            "precomputed": Choice("Precomputed", "The table is a square matrix of distances."),
        }, only_for="tables",
    )
    affinity: str | Callable[[Any, Any], Any] = _option(
        "density", str, "Affinity", "Where the affinities of rows come from.",
        choices={
            "density": Choice("Density", "From the distances, and the density around each row."),
            "precomputed": Choice("Precomputed", "The table is a square matrix of affinities."),
        },
        check_function=callable,  # its values are checked as they come
        only_for="tables",
    )
    max_iter: int | None = _option(
        None, int, "Steps", "Steps of descent on the full table.",
        default_words="more on smaller tables", bounds=(1, 100_000), off_by_default=True,
        only_for="tables",
    )
    rng: int | None = _option(
        None, int, "Seed", "Asks for a random start.",
        default_words="the fixed start", off_by_default=True, alias="random_state",
    )
    applies: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    reason: str = field(default="", compare=False, repr=False)
    # fmt: on

    @property
    def half_life(self) -> float:
        """The distance in symbols over which decay halves an affinity."""
        return self.scan_size / self.decay if self.decay else math.inf

    def to_dict(self) -> dict[str, Any]:
        """All settings as JSON values."""
        values = {name: getattr(self, name) for name in OPTIONS}
        return {name: CUSTOM if callable(value) else value for name, value in values.items()}

    def match_limits(self) -> dict[str, Any]:
        """The limits on matches, as keywords for a search."""
        return {name: getattr(self, name) for name in MATCH_LIMITS}

    def acting(self) -> dict[str, Any]:
        """Those of `to_dict` that apply."""
        return {name: value for name, value in self.to_dict().items() if name in self.applies}

    def generator(self) -> Rng:
        """A new source of the same random numbers."""
        return np.random.default_rng(self.rng or 0)

    def caption(self) -> str:
        """The settings that shaped the figure, in words."""
        return ", ".join(
            option.phrase(value)
            for name, value in self.acting().items()
            if (option := OPTIONS[name]).shapes
            and not (option.off_by_default and value in (option.default, None))
        )


OPTIONS: Mapping[str, Option] = {
    each.name: each.metadata["option"] for each in fields(Settings) if each.metadata
}


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """`options` as plain values, without those that are None. Refuses what no input allows."""
    if unknown := options.keys() - OPTIONS.keys():
        raise TypeError(f"Unknown option {min(unknown)!r}. Use {', '.join(OPTIONS)}.")
    given = {name: value for name, value in options.items() if value is not None}
    if hasattr(given.get("rng"), "integers"):  # a Generator, which could not be written down
        given["rng"] = given["rng"].integers(2**31)
    return {name: OPTIONS[name].check(name, value) for name, value in given.items()}
