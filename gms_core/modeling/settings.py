"""Every option of a model, with its default and its limits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Literal, TypedDict, get_args

from gms_core.errors import InputError
from gms_core.scanner.amplifiers import Amplifier, amplifier_of
from gms_core.sequence.record import Alphabet, Record

if TYPE_CHECKING:
    from numpy.random import Generator

Method = Literal["ae", "tsne"]
Matching = Literal["phase", "any"]

MAX_SAMPLES = 10_000_000
MAX_CURVES = 1_000
MAX_WINDOWS = 500_000  # what a browser's memory holds; t-SNE and repeats get a fifth of it
MAX_SCAN_SIZE = 100_000  # under the published matching, where every slot is stored
_CHOICES = {"method": get_args(Method), "match": get_args(Matching), "dim": (2, 3)}
_WHOLE = {
    "scan_size": (2, 2**31),
    "samples": (2, MAX_SAMPLES),
    "dim": (2, 3),
    "clones": (1, MAX_CURVES),
    "rounds": (1, MAX_CURVES),
    "min_length": (1, 2**31),
    "rng": (0, 2**64),
}
RANGES = _WHOLE | {
    "decay": (0, 100),
    "stretch": (0, 1000),
    "clone_decay": (0, 100),
    "perplexity": (2, 500),
    "min_identity": (0, 1),
}


class Options(TypedDict, total=False):
    """The keywords of `model` and `fold`. None, like leaving one out, asks for its default."""

    scan_size: int | None
    decay: float | None
    samples: int | None
    dim: int | None
    method: Method | None
    stretch: float | None
    perplexity: float | None
    match: Matching | None
    min_length: int | None
    min_identity: float | None
    circular: bool | None
    clones: int | None
    clone_decay: float | None
    rounds: int | None
    amplifier: str | Amplifier | None
    alphabet: Alphabet | None
    rng: "int | Generator | None"


@dataclass(frozen=True, slots=True)
class Settings:
    """The options that made a model, with the defaults filled in. Topology is in its records."""

    scan_size: int
    decay: float
    samples: int
    dim: int = 3
    method: Method = "ae"
    stretch: float = 0.0
    perplexity: float = 30.0
    match: Matching = "phase"
    min_length: int | None = None
    min_identity: float | None = None
    clones: int = 1
    clone_decay: float = 0.15
    rounds: int = 1
    amplifier: str | Amplifier = "cosine"
    rng: int | None = None

    @property
    def half_life(self) -> float:
        """The distance in symbols over which decay halves an affinity."""
        return self.scan_size / self.decay if self.decay else math.inf

    def to_dict(self) -> dict[str, Any]:
        """The settings as JSON values. A user's own amplifier is recorded as "custom"."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"amplifier": "custom"} if callable(self.amplifier) else values


def resolve(records: Sequence[Record], options: Options) -> Settings:
    """Check `options` and fill in the defaults that suit `records`."""
    given = checked(options)
    match = given.setdefault("match", "phase" if len(records) == 1 else "any")
    by_metric = given.get("method") == "tsne"
    given.setdefault("decay", 0.04 if match == "phase" and not by_metric else 0.0)
    given.setdefault("stretch", 2.5 if match == "phase" and by_metric else 0.0)

    copies = given.get("clones", 1) * given.get("rounds", 1)
    curves, total = len(records) * copies, sum(map(len, records)) * copies
    if curves > MAX_CURVES:
        raise InputError(
            f"One model holds at most {MAX_CURVES:,} curves, and this needs {curves:,}. "
            "Use fewer records or clones, or model each record on its own with `gms batch`."
        )
    if given.get("rounds", 1) > 1 and not all(record.circular for record in records):
        raise InputError("Only a loop has rounds. Set circular, or set rounds to 1.")
    shortest = min(records, key=len)
    default = min(12, len(shortest) // 2) if match == "phase" else _resolution(records)
    scan_size = given.setdefault("scan_size", max(2, default))
    _check_window(shortest if match == "phase" else max(records, key=len), scan_size)
    _check_window_count(total, scan_size, match, by_metric)

    detail = 24 * total // scan_size
    samples = given.setdefault("samples", min(max(25_000, detail), max(1_000_000, detail // 6)))
    if samples < 2 * curves:
        raise InputError(f"samples must be at least 2 a curve, so {2 * curves}, not {samples}.")
    return Settings(**given)


def _resolution(records: Sequence[Record]) -> int:
    """The window of match="any": whatever is shorter is drawn straight."""
    lengths = [len(record) for record in records]
    windows = min(250, 40 + math.isqrt(sum(lengths)) // 2)
    return min(max(lengths) // 6, sum(lengths) // windows)


def checked(options: Options) -> dict[str, Any]:
    """The settings among `options`, as plain numbers. Refuses those that no input allows."""
    known = Options.__annotations__
    if unknown := options.keys() - known.keys():
        raise TypeError(f"Unknown option {min(unknown)!r}. Use {', '.join(known)}.")
    given: dict[str, Any] = {
        name: value
        for name, value in options.items()
        if value is not None and name not in ("alphabet", "circular")
    }
    for name, choices in _CHOICES.items():
        if name in given and given[name] not in choices:
            raise InputError(
                f"{name} must be {choices[0]!r} or {choices[1]!r}, not {given[name]!r}."
            )
    if hasattr(given.get("rng"), "integers"):
        given["rng"] = given["rng"].integers(2**31)
    for name, (low, high) in RANGES.items():
        if name not in given:
            continue
        value = given[name]
        fits = isinstance(value, Real) and not isinstance(value, bool)
        fits = fits and low <= value <= high
        if not fits or (name in _WHOLE and not isinstance(value, Integral) and value % 1):
            kind = "a whole number" if name in _WHOLE else "a number"
            span = f"from {low} to {high:,}" if high < 2**31 else f"of at least {low}"
            raise InputError(f"{name} must be {kind} {span}, not {value!r}.")
        given[name] = int(value) if name in _WHOLE else float(value)
    amplifier_of(given.get("amplifier", "cosine"))
    return given


def _check_window(record: Record, scan_size: int) -> None:
    if len(record) < 2:
        raise InputError(f"{record.id!r} has only one symbol, and a curve needs at least 2.")
    if len(record) < scan_size:
        raise InputError(
            f"{record.id!r} has {len(record):,} symbols, fewer than the scan size of "
            f"{scan_size:,}. Lower the scan size, or use a longer sequence."
        )


def _check_window_count(total: int, scan_size: int, match: Matching, by_metric: bool) -> None:
    if match == "phase" and scan_size > MAX_SCAN_SIZE:
        raise InputError(f"scan_size must be at most {MAX_SCAN_SIZE:,}, not {scan_size:,}.")
    most = MAX_WINDOWS if match == "phase" and not by_metric else MAX_WINDOWS // 5
    if total > most * scan_size:
        others = (
            ', model a region, or use match="any"' if match == "phase" else ", or model a region"
        )
        raise InputError(
            f"{total:,} symbols are too many for scan size {scan_size}. Raise the scan size to "
            f"{-(-total // most)} or more{others}."
        )
