"""Finds each label the nearest room that covers neither the shape nor another label."""

from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats
from gms_core.export.drawing import shorten, text_width
from gms_core.export.labels.bands import band_for
from gms_core.export.labels.label import Caption, Kind, Label, Placed
from gms_core.export.labels.room import Room
from gms_core.export.labels.screen import Screen


class _Style(NamedTuple):
    """`reach` is how far from its anchor a label may go, unless it is vital."""

    size: float
    reach: float
    bold: bool = False
    muted: bool = False


_STYLES: dict[Kind, _Style] = {
    "own": _Style(13, 0, bold=True),
    "structures": _Style(12, 0, bold=True),
    "features": _Style(11, 85),
    "ticks": _Style(10, 26, muted=True),
    "names": _Style(10, 14),
}
_ANGLES = np.arange(24) * np.pi / 12
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_GAPS = np.array([4.0, 9, 14, 20, 26, 36, 48, 62, 85, 115, 150, 200, 260])
_SHARES = np.array([0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92])  # of its range, to anchor a label at
_ALONG_LEADER = np.linspace(0.1, 1, 10)
_WIDEST = 0.6  # of the screen
_SPACE, _EDGE = 2.0, 3.0  # between labels, and to the edge of the screen
# What a place costs besides its distance: a leader over the shape, a hidden or off-centre anchor,
# a way towards the middle of the picture, and another side than last time.
_CROSSING, _HIDDEN, _OFF_CENTRE, _INWARD, _MOVED = 90, 60, 40, 8, 25
_OTHER_SIDE = 40
_STRUCK = 60  # through by a faint arc
_NO_TRACK = np.zeros((0, 2))
_STRANDS = "\N{MINUS SIGN}+"  # for a gene whose arrow has no room
_SAME_NAME_APART = 60  # nearer, two copies of a gene share one name
_ARROWS_APART = 22

Earlier = dict[tuple[str, int], tuple[float, float]]


class Placer:
    """Places labels in order of importance. `earlier` has the offsets of the last layout."""

    def __init__(self, screen: Screen, earlier: Earlier) -> None:
        self._screen, self._earlier = screen, earlier
        self._room = Room()
        self._anchors: dict[str, list[Floats]] = {}

    def place(self, label: Label, own: int | None = None) -> Placed | None:
        screen, name = self._screen, label.text
        positions = label.start + (label.end - label.start) * _SHARES
        positions = positions[: 1 if label.start == label.end or label.offset else None]
        anchors = screen.locate(label.record, positions)
        is_usable = screen.shows(anchors)
        for other in self._anchors.get(name, ()) if label.kind == "features" else ():
            is_usable &= np.abs(anchors[0, :2] - other).max() > _SAME_NAME_APART
        if not is_usable.any():
            return None
        costs = _OFF_CENTRE * np.abs(_SHARES[: len(anchors)] - 0.5)
        costs += np.where(is_usable, _HIDDEN * ~screen.is_in_front(anchors), np.inf)
        anchors = np.nan_to_num(anchors[:, :2])
        if label.kind == "arrows":
            return self._arrow(label, positions, anchors, costs)
        band, track = (label.strand and band_for(label, screen, self._room)) or (None, _NO_TRACK)
        if label.strand and not band and own is None:
            label = label._replace(text=f"{label.text} ({_STRANDS[label.strand > 0]})")
        if not (found := self._caption(label, anchors, costs, track)):
            return None
        chosen, caption = found
        self._anchors.setdefault(name, []).append(anchors[chosen])
        return {
            "kind": label.kind,
            "record": label.record,
            "position": float(positions[chosen]),
            "caption": caption,
            "band": band,
            "arrow": False,
            "own": own,
        }

    def _arrow(
        self, label: Label, positions: Floats, anchors: Floats, costs: Floats
    ) -> Placed | None:
        for other in self._anchors.setdefault("", []):
            costs[np.abs(anchors - other).max(axis=1) < _ARROWS_APART] = np.inf
        if costs.min() >= _HIDDEN:
            return None
        self._anchors[""].append(anchors[costs.argmin()])
        return {
            "kind": "arrows",
            "record": label.record,
            "position": float(positions[costs.argmin()]),
            "caption": None,
            "band": None,
            "arrow": True,
            "own": None,
        }

    def _caption(
        self, label: Label, anchors: Floats, costs: Floats, track: Floats
    ) -> tuple[int, Caption] | None:
        screen, style = self._screen, _STYLES[label.kind]
        size = style.size * (1.06 if style.bold else 1)
        text = shorten(label.text, size, _WIDEST * screen.size[0])
        half = np.array([text_width(text, size) / 2 + 1, 0.62 * style.size])
        gaps = _GAPS if label.vital else _GAPS[style.reach >= _GAPS]
        gaps = gaps[2 * (label.kind in ("own", "structures")) :]  # a callout shows its leader
        # The leader ends on the box's edge, at the side or the corner that faces the anchor.
        tips = (gaps[:, None, None] + screen.radius) * _WAYS
        offsets = (tips + (2 * _WAYS).clip(-1, 1) * half).reshape(-1, 2)
        outward = anchors - screen.middle
        outward /= np.linalg.norm(outward, axis=1, keepdims=True) + 1e-9
        inward = np.tile(1 - outward @ _WAYS.T, len(gaps))
        totals = costs[:, None] + gaps.repeat(len(_WAYS)) + _INWARD * inward
        if before := self._earlier.get((text, label.record)):
            totals += _MOVED * (np.abs(offsets - before).max(axis=1) > 1)
        if len(track):  # a gene's name goes on the side of its arrow
            to_track = track - anchors[:, None]
            side = to_track[np.arange(len(anchors)), np.square(to_track).sum(axis=2).argmin(axis=1)]
            totals += _OTHER_SIDE * np.tile(side @ _WAYS.T <= 0, len(gaps))
        middles = anchors[:, None] + offsets
        totals += _STRUCK * screen.covers_arc(middles, half)
        is_free = (np.abs(middles - screen.size / 2) <= screen.size / 2 - half - _EDGE).all(axis=2)
        is_free &= ~screen.covers(middles, half) & np.isfinite(totals)
        which, where = np.nonzero(is_free)
        nearest = np.argsort(totals[which, where], kind="stable")[: 8 * len(_WAYS)]
        which, where = which[nearest], where[nearest]
        leaders = anchors[which, None] + tips.reshape(-1, 1, 2)[where] * _ALONG_LEADER[:, None]
        is_long = np.linalg.norm(leaders - anchors[which, None], axis=2) > 2.5 * screen.radius + 4
        totals = totals[which, where] + _CROSSING * (screen.covers(leaders, -1.5) & is_long).mean(1)
        is_blocked = self._room.meets_text(middles[which, where], half + _SPACE)
        is_blocked |= self._room.meets_line(middles[which, where], half + 1, track)
        is_blocked |= self._room.meets_text(leaders, np.ones(2)).any(axis=1)
        if label.offset or (label.kind == "own" and is_blocked.all()):  # it is never left out
            chosen, leader = 0, anchors[0] + np.outer(_ALONG_LEADER, label.offset or offsets[0])
            inside = leader[-1].clip(half + _EDGE, screen.size - half - _EDGE)
            offset, gap = inside - anchors[0], np.inf
        elif is_blocked.all():
            return None
        else:
            best = int(np.where(is_blocked, np.inf, totals).argmin())
            chosen, leader, offset = int(which[best]), leaders[best], offsets[where[best]]
            gap = gaps[where[best] // len(_WAYS)]
        self._room.take(anchors[chosen] + offset, half, leader, track)
        return chosen, {
            "text": text,
            "size": style.size,
            "bold": style.bold,
            "muted": style.muted,
            "width": float(2 * half[0]),
            "height": float(2 * half[1]),
            "dx": float(offset[0]),
            "dy": float(offset[1]),
            "leader": bool(label.kind != "names" or gap > _GAPS[0]),
            "align": "start"
            if offset[0] > half[0]
            else "end"
            if -offset[0] > half[0]
            else "middle",
        }
