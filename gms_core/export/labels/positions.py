"""Ticks at round positions, and arrows for the reading direction."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from gms_core.export.drawing import shorten
from gms_core.export.labels.label import Label
from gms_core.export.labels.screen import Screen
from gms_core.export.view import public_names, shown_records
from gms_core.reading.sizes import position_of

_PROBES = 2000
_LONGEST_NAME = 15  # times the size of its letters
_MOST_TICKS, _MOST_ARROWS = 10, 8
_TICK_SPACING, _ARROW_SPACING = 70, 160  # at the least, along the curve on the screen
_MOST_ARROWED = 2  # records; with two, an inversion shows as arrows that disagree


def end_labels(screen: Screen) -> Iterator[Label]:
    """The numbers of the first and last symbol, on the first record that is shown."""
    number = shown_records(screen.model)[0]
    record = screen.model.records[number]
    for end in [0, len(record) - 1][: 2 - record.circular]:
        text = f"{end + 1:,}"
        if len(screen.model.records) > 1 and end == 0:  # whose positions these are
            name = public_names(screen.model)[number]
            text = f"{shorten(name, 1, _LONGEST_NAME)}: {text}"
        yield Label("ticks", text, number, end, end, vital=True)


def tick_labels(screen: Screen) -> Iterator[Label]:
    """On the first record that is shown."""
    number = shown_records(screen.model)[0]
    record = screen.model.records[number]
    first, last, wanted = _in_sight(screen, number, _TICK_SPACING, _MOST_TICKS)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step >= wanted)
    for tick in range((first // step + 1) * step, last + 2, step):
        if tick < len(record) - step / 4:  # the end has a number of its own
            yield Label("ticks", position_of(tick, step, record), number, tick - 1, tick - 1)


def arrow_labels(screen: Screen) -> Iterator[Label]:
    for number in shown_records(screen.model)[:_MOST_ARROWED]:
        first, last, step = _in_sight(screen, number, _ARROW_SPACING, _MOST_ARROWS)
        for start in np.arange(first, last - step / 2, step).tolist():
            yield Label("arrows", "", number, start, start + step)


def _in_sight(screen: Screen, record: int, spacing: float, most: int) -> tuple[int, int, float]:
    """The first and last position on the screen, and the symbols from one mark to the next."""
    first, last = 0, len(screen.model.records[record]) - 1
    for _ in range(2):  # a close view of a long record holds few of the first round's probes
        probes = np.linspace(first, last, _PROBES)
        points = screen.locate(record, probes)
        if not len(seen := np.flatnonzero(screen.shows(points))):
            return 0, -1, 1
        first, last = probes[np.clip([seen[0] - 1, seen[-1] + 1], 0, _PROBES - 1)].astype(int)
    drawn = np.nansum(np.linalg.norm(np.diff(points[:, :2], axis=0), axis=1)[seen[:-1]])
    symbols = len(seen) * (probes[1] - probes[0])
    return int(first), int(last), max(symbols / np.clip(drawn / spacing, 1, most), 1)
