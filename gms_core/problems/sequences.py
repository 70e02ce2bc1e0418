"""What all views of sequences share: their limits, and curves as their shape."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gms_core.errors import InputError
from gms_core.options.option import OptionError
from gms_core.options.settings import MAX_CURVES, OPTIONS, Settings
from gms_core.problems.comparisons import Comparison
from gms_core.problems.problem import Problem
from gms_core.sequence.record import Record
from gms_core.shapes.curves import Curves
from gms_core.shapes.splines import KNOTS_PER_WINDOW, space_knots

MAX_WINDOWS = 100_000  # unless a view can hold more
_SAMPLES_PER_WINDOW = 24
# Past this many samples, a window gets fewer, down to one for each knot.
_MANY_SAMPLES = 1_000_000


class SequenceProblem(Problem[Curves]):
    """A view fills in `scan_size` and its own settings in `settle_view`."""

    @classmethod
    @abstractmethod
    def settle_view(
        cls,
        records: Sequence[Record],
        settings: Settings,
        given: Collection[str],
        comparison: type[Comparison],
    ) -> Settings: ...

    @classmethod
    def knots_per_window(
        cls, records: Sequence[Record], settings: Settings, comparison: type[Comparison]
    ) -> float:
        return KNOTS_PER_WINDOW

    @classmethod
    def settle(
        cls,
        subject: Sequence[Record],
        settings: Settings,
        given: Collection[str],
        comparison: type[Comparison],
    ) -> Settings:
        curves = len(subject) * settings.clones * settings.rounds
        circular = all(record.circular for record in subject)
        if curves > MAX_CURVES:
            raise InputError(
                f"One model holds at most {MAX_CURVES:,} curves, and this needs {curves:,}. "
                "Use fewer records or clones, map the records with `gms embed`, or model each on "
                "its own with `gms batch`."
            )
        if settings.rounds > 1 and not circular:
            raise InputError("Only a loop has rounds. Set circular, or set rounds to 1.")
        if settings.dim < 2:
            raise OptionError(OPTIONS["dim"], "dim", settings.dim, "2 or 3 for a curve")
        settings = cls.settle_view(subject, settings, given, comparison)
        if "samples" not in given:
            wanted = _SAMPLES_PER_WINDOW * scanned(subject, settings) // settings.scan_size
            most = max(_MANY_SAMPLES, int(wanted * KNOTS_PER_WINDOW) // _SAMPLES_PER_WINDOW)
            settings = replace(settings, samples=min(max(settings.samples, wanted), most))
        if settings.samples < 2 * curves:
            allowed = f"at least 2 a curve, so {2 * curves}"
            raise OptionError(OPTIONS["samples"], "samples", settings.samples, allowed)
        applies = {"match", "scan_size", "samples", "circular", "clones", *["rounds"] * circular}
        is_mixed = not circular and any(record.circular for record in subject)
        topology = None if is_mixed else circular
        return replace(settings, circular=topology, applies=settings.applies | applies)

    @classmethod
    def blank(
        cls, subject: Sequence[Record], settings: Settings, comparison: type[Comparison]
    ) -> Curves:
        splines = space_knots(
            subject, settings, cls.knots_per_window(subject, settings, comparison)
        )
        points = np.zeros((splines[-1].knots.stop, settings.dim), np.float32)
        return Curves(tuple(subject), splines, settings.rounds, settings.samples, points)

    @property
    def window(self) -> int:
        """The scan size at which to show Sequence Affinity beside this view."""
        return Settings().scan_size

    def resembles(self, earlier: Problem[Any]) -> bool:
        return type(earlier) is type(self) and _topology(earlier.shape) == _topology(self.shape)


def scanned(records: Sequence[Record], settings: Settings) -> int:
    """The symbols on all curves."""
    return sum(map(len, records)) * settings.clones * settings.rounds


def check_window(record: Record, scan_size: int) -> None:
    if len(record) < 2:
        raise InputError(f"{record.id!r} has only one symbol, and a curve needs at least 2.")
    if len(record) < scan_size:
        raise InputError(
            f"{record.id!r} has {len(record):,} symbols, fewer than the scan size of "
            f"{scan_size:,}. Lower the scan size, or use a longer sequence."
        )


def check_window_count(
    records: Sequence[Record], settings: Settings, most: int, other_ways: str
) -> None:
    if (total := scanned(records, settings)) > most * settings.scan_size:
        raise InputError(
            f"{total:,} symbols are too many for scan size {settings.scan_size}. Raise the scan "
            f"size to {-(-total // most)} or more, {other_ways}."
        )


def _topology(shape: Curves) -> list[bool]:
    return [record.circular for record in shape.records]
