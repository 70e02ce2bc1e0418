"""Colours as indices into a palette, and the two ways to make them: by amount and by kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring import palettes
from gms_core.colouring.legend import Legend, Ramp, Swatch
from gms_core.errors import InputError
from gms_core.sequence.categories import Categories
from gms_core.sequence.record import Feature

LEVELS = 255  # the last index of the palette is kept for "no value"
_MAX_LABEL = 40
_MAX_RATIO = 1000  # between the ends of a logarithmic ramp

# The values at the two ends of a ramp. None stands for the lowest or the highest value.
Limits: TypeAlias = tuple[float | None, float | None]


@dataclass(frozen=True, slots=True, eq=False)
class Colouring:
    """Symbol i of the records, end to end, has the sRGB colour `palette[indices[i]]`.

    `indices` is (n,) uint8 and `palette` is (k, 3) uint8.
    """

    scheme: str
    indices: Ints
    palette: Ints
    legend: Legend
    # Those of the track that it was made from, for each record, which a figure then names.
    features: Sequence[Sequence[Feature]] = ()

    @property
    def rgb(self) -> Ints:
        """(n, 3) uint8: each symbol's colour."""
        return self.palette.take(self.indices, axis=0)


def by_amount(
    scheme: str,
    title: str,
    values: Floats,
    limits: tuple[float, float] | None = None,
    *,
    ends: tuple[str, str] | None = None,
    ramp: tuple[str, ...] = palettes.AMOUNT,
    logarithmic: bool = False,
) -> Colouring:
    """Colour `values` along `ramp`, and NaN in grey.

    Without `limits` the ramp spans all but the outer 1% at each end, so outliers do not flatten it.
    """
    missing = ~np.isfinite(values)
    known = values[~missing] if missing.any() else values
    low, high = limits or _usual_range(known)
    if logarithmic:
        low = max(low, high / _MAX_RATIO)
    if ends is None:
        ends = (
            "≤ " * bool((known < low).any()) + _numeral(low, high - low),
            "≥ " * bool((known > high).any()) + _numeral(high, high - low),
        )
    within = values.clip(low, high)
    if logarithmic and 0 < low < high:
        shares = np.log(within / low) / np.log(high / low)
    else:
        shares = (within - low) / (high - low or 1)
    levels = shares * (LEVELS - 1) + 0.5
    levels[missing] = LEVELS
    stops = _channels(ramp)
    places = np.linspace(0, len(ramp) - 1, LEVELS)
    shades = np.column_stack([np.interp(places, range(len(ramp)), channel) for channel in stops.T])
    palette = np.vstack([shades.round().astype(np.uint8), _channels([palettes.NEUTRAL])])
    swatches = (Swatch("no value", palettes.NEUTRAL),) if missing.any() else ()
    legend = Legend(title, swatches, Ramp(ramp, short_label(ends[0]), short_label(ends[1])))
    return Colouring(scheme, levels.astype(np.uint8), palette, legend)


def by_value(title: str, values: Floats, limits: Limits) -> Colouring:
    """Colour a user's own values. None is taken for an outlier, as a narrow peak is the point."""
    (low, high), (lowest, highest) = limits, extremes_of(values)
    if low is not None and high is not None and not low < high:
        raise InputError(
            f"The colour range must rise, and {low:g} to {high:g} does not. Swap them."
        )
    if high is None:
        high = highest if low is None else max(highest, low)
    return by_amount("track", title, values, (min(lowest, high) if low is None else low, high))


def extremes_of(values: Floats) -> tuple[float, float]:
    known = values[np.isfinite(values)]
    return (float(known.min()), float(known.max())) if len(known) else (0, 0)


def by_kind(
    scheme: str,
    title: str,
    kinds: Categories,
    colours: Sequence[str] = palettes.CATEGORIES,
    *,
    rest: str = "none",
) -> Colouring:
    """Give each name a colour, and index -1 grey under the label `rest`.

    The legend lists only what occurs. With more names than colours, the rarest turn grey.
    """
    shifted = kinds.indices + 1
    counts = np.bincount(shifted, minlength=len(kinds.names) + 1)
    used = np.flatnonzero(counts[1:])
    if len(kinds.names) <= len(colours):
        swatches = [Swatch(short_label(kinds.names[i]), colours[i]) for i in used.tolist()]
        shown = used
    else:
        shown = used[np.argsort(-counts[1:][used], kind="stable")[: len(colours)]]
        swatches = list(map(Swatch, [short_label(kinds.names[i]) for i in shown], colours))
    greys = [f"{len(used) - len(shown):,} others"] * (len(used) > len(shown))
    if grey := " or ".join(greys + [rest] * bool(counts[0])):
        swatches.append(Swatch(grey, palettes.NEUTRAL))
    slots = np.full(len(counts), len(shown), np.uint8)
    slots[shown + 1] = range(len(shown))
    palette = _channels([swatch.colour for swatch in swatches])
    legend = Legend(title, tuple(swatches))
    return Colouring(scheme, slots.take(shifted), palette, legend)


def _usual_range(values: Floats) -> tuple[float, float]:
    if not len(values):
        return 0, 0
    ordered = np.sort(values[:: len(values) // 20_000 + 1])
    outer = len(ordered) // 100
    low, high = float(ordered[outer]), float(ordered[-1 - outer])
    return (low, high) if high > low else (float(values.min()), float(values.max()))


def _numeral(value: float, spread: float) -> str:
    return f"{value:,.0f}" if 100 <= spread < 1e9 else f"{value:.3g}"


def short_label(label: str) -> str:
    return label if len(label) <= _MAX_LABEL else f"{label[: _MAX_LABEL - 1]}…"


def _channels(colours: Sequence[str]) -> Ints:
    return np.array([[*bytes.fromhex(colour[1:])] for colour in colours], np.uint8)
