"""The published shape as a problem: its defaults, its limits and its two comparisons."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from gms_core.options.option import OptionError, Slider
from gms_core.options.settings import OPTIONS, Settings
from gms_core.problems.comparisons import Comparison
from gms_core.problems.phase.affinities import SequenceAffinity
from gms_core.problems.phase.metric import SequenceMetric
from gms_core.problems.sequences import (
    MAX_WINDOWS,
    SequenceProblem,
    check_window,
    check_window_count,
    scanned,
)
from gms_core.sequence.record import Record
from gms_core.shapes.splines import KNOTS_PER_WINDOW

MAX_SCAN_SIZE = 100_000  # every slot of every snapshot is stored
MAX_AFFINITY_WINDOWS = 500_000  # what a browser's memory holds
# What draws the curve out along its length under each comparison, at the author's usual value.
_FADING: dict[type[Comparison], tuple[str, float]] = {
    SequenceAffinity: ("decay", 0.04),
    SequenceMetric: ("stretch", 2.5),
}
# A short input gets more knots a window, which round its corners, until it has this many.
_ENOUGH_KNOTS: dict[type[Comparison], int] = {SequenceAffinity: 240, SequenceMetric: 70}
_MOST_KNOTS_PER_WINDOW = 16
# In half-lives, over each of which decay draws the curve out by about its own width.
_LONG, _CLOSE_UP = 15, 5


class PhaseProblem(SequenceProblem):
    @classmethod
    def comparisons(cls, subject: Any, settings: Settings) -> tuple[type[Comparison], ...]:
        return SequenceAffinity, SequenceMetric

    @classmethod
    def settle_view(
        cls,
        records: Sequence[Record],
        settings: Settings,
        given: Collection[str],
        comparison: type[Comparison],
    ) -> Settings:
        shortest, (fading, usual) = min(records, key=len), _FADING[comparison]
        defaults: dict[str, Any] = {
            "scan_size": max(2, min(settings.scan_size, len(shortest) // 2)),
            fading: usual,
        }
        settings = replace(settings, **{k: v for k, v in defaults.items() if k not in given})
        check_window(shortest, settings.scan_size)
        if settings.scan_size > MAX_SCAN_SIZE:
            allowed = f"at most {MAX_SCAN_SIZE:,}"
            raise OptionError(OPTIONS["scan_size"], "scan_size", settings.scan_size, allowed)
        most = MAX_AFFINITY_WINDOWS if comparison is SequenceAffinity else MAX_WINDOWS
        check_window_count(records, settings, most, 'model a region, or use match="any"')
        # The other comparison's way of fading acts too, if it is asked for.
        applies = {name for name, _ in _FADING.values() if getattr(settings, name)}
        applies |= {fading, "amplifier", *["clone_decay"] * (settings.clones > 1)}
        return replace(settings, applies=settings.applies | applies)

    @classmethod
    def knots_per_window(
        cls, records: Sequence[Record], settings: Settings, comparison: type[Comparison]
    ) -> float:
        wanted = _ENOUGH_KNOTS[comparison] * settings.scan_size // scanned(records, settings)
        return min(max(KNOTS_PER_WINDOW, wanted), _MOST_KNOTS_PER_WINDOW)

    @property
    def window(self) -> int:
        return self.settings.scan_size

    @property
    def close_up(self) -> int | None:
        settings, longest = self.settings, max(self.shape.lengths)
        is_drawn_out = longest > _LONG * settings.half_life
        return round(_CLOSE_UP * settings.half_life) if is_drawn_out else None

    def remark(self, names: Sequence[str]) -> str:
        is_long = self.close_up is not None
        return "A long published shape is a rod from afar. Its folds show up close." * is_long

    def slider(self, name: str) -> Slider | None:
        usual = super().slider(name)
        if name == "scan_size" and usual:
            return usual._replace(high=min(usual.high, *self.shape.lengths))
        return usual
