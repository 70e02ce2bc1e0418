"""Placed labels as the lines and texts of a drawing."""

from collections.abc import Sequence

import numpy as np

from gms_core.arrays import Floats
from gms_core.export.drawing import INK, MUTED, PAPER, Part, Strokes, Text
from gms_core.export.labels.bands import BAND_POINTS, normals_of
from gms_core.export.labels.label import Caption, Placed
from gms_core.export.labels.screen import Screen

_SIDES = {"start": -0.5, "middle": 0, "end": 0.5}
_HEAD = 4.5  # the length and half the width of an arrowhead
_TANGENT = 1e-4  # of a record, on either side of an arrow


def label_parts(placed: Sequence[Placed], screen: Screen, top: float) -> list[Part]:
    """The screen lies under the line `top`."""
    leaders, arrows, texts = [], [], []
    bands: dict[str | None, list[Floats]] = {}
    for each in placed:
        record, position = each["record"], each["position"]
        anchor = screen.locate(record, np.array([position]))[0, :2]
        if band := each["band"]:
            points = screen.locate(record, np.linspace(band["tail"], band["head"], BAND_POINTS))
            track = points[:, :2] + band["shift"] * normals_of(points[:, :2])
            lines = np.hstack([track[:-1], track[1:]]), _head(track[-1], track[-1] - track[-2])
            bands.setdefault(band["colour"], []).extend(lines)
        if each["arrow"]:
            reach = _TANGENT * screen.model.shape.lengths[record]
            behind, ahead = screen.locate(record, position + np.array([-reach, reach]))[:, :2]
            arrows.append(_head(anchor, ahead - behind, centred=True))
        if caption := each["caption"]:
            x, y = (anchor + np.array([caption["dx"], caption["dy"]])).tolist()
            ink, baseline = MUTED if caption["muted"] else INK, top + y + 0.35 * caption["size"]
            x += _SIDES[align := caption["align"]] * (caption["width"] - 4)
            texts.append(
                Text(x, baseline, caption["text"], caption["size"], ink, align, caption["bold"])
            )
            leaders += [_leader(anchor, caption, screen.radius)] * caption["leader"]

    def strokes(lines: list[Floats], width: float, colour: str) -> Strokes:
        ends = np.vstack([np.zeros((0, 4)), *lines]).reshape(-1, 2, 2)
        kept = ends[screen.shows(ends).all(axis=1)] + np.array([0, top])
        return Strokes(kept.reshape(-1, 4), width, colour)

    return [
        strokes(leaders, 0.7, MUTED),
        *(strokes(lines, 2.4 if colour else 1.3, colour or INK) for colour, lines in bands.items()),
        strokes(arrows, 3.2, PAPER),
        strokes(arrows, 1.3, INK),
        *texts,
    ]


def _leader(anchor: Floats, caption: Caption, radius: float) -> Floats:
    """From the tube's edge to the nearest point of the text's box."""
    middle = np.array([caption["dx"], caption["dy"]])
    half = np.array([caption["width"], caption["height"]]) / 2
    tip = np.zeros(2).clip(middle - half, middle + half)
    return np.hstack([anchor + tip * min(radius / (np.hypot(*tip) + 1e-9), 1), anchor + tip])


def _head(tip: Floats, way: Floats, *, centred: bool = False) -> Floats:
    ahead = _HEAD * way / (np.hypot(*way) + 1e-12)
    tip, side = tip + ahead * centred / 2, 0.75 * ahead[::-1] * [1, -1]
    return np.array([[*(tip - ahead + side), *tip], [*(tip - ahead - side), *tip]])
