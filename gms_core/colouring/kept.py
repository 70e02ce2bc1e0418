"""A colouring within a model's view. One from a user's own data cannot be worked out again."""

import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any

import numpy as np

from gms_core.colouring.colouring import Colouring
from gms_core.colouring.legend import Legend, Ramp, Swatch
from gms_core.errors import InputError
from gms_core.sequence.features import read_features, stored_features


def to_view(colouring: Colouring) -> dict[str, Any]:
    """The colours and their legend as JSON values."""
    return {
        "indices": b64encode(colouring.indices.astype(np.uint8).tobytes()).decode(),
        "palette": colouring.palette.tolist(),
        "legend": _stored(colouring.legend),
        "features": list(map(stored_features, colouring.features)),
    }


def from_view(kept: Mapping[str, Any], symbols: int) -> Colouring:
    """What `to_view` wrote. It comes from a file, and its colours are written into pictures."""
    try:
        indices = np.frombuffer(b64decode(kept["indices"]), np.uint8)
        palette = np.array(kept["palette"], np.uint8).reshape(-1, 3)
        legend = _legend(kept["legend"])
        features = list(map(read_features, kept.get("features", ())))
        if len(indices) != symbols or indices.max() >= len(palette):
            raise ValueError("they do not fit its records")
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        raise InputError(
            f"The model's saved track colours cannot be used ({error}). Open the track's file."
        ) from None
    return Colouring("track", indices, palette, legend, features)


def _stored(legend: Legend) -> dict[str, Any]:
    """In a `.gms` file, the two ends of a ramp are stored as the first two entries."""
    ramp = legend.ramp
    ends = [Swatch(ramp.low, ramp.colours[0]), Swatch(ramp.high, ramp.colours[-1])] if ramp else []
    return {
        "title": legend.title,
        "kind": "gradient" if ramp else "categories",
        "entries": [entry._asdict() for entry in (*ends, *legend.swatches)],
        "ramp": [*ramp.colours] if ramp else [],
    }


def _legend(stored: Mapping[str, Any]) -> Legend:
    entries = tuple(Swatch(str(entry["label"]), entry["colour"]) for entry in stored["entries"])
    title, stops = str(stored["title"]), tuple(stored["ramp"])
    colours = [*stops, *(entry.colour for entry in entries)]
    if not all(re.fullmatch("#[0-9a-fA-F]{6}", colour) for colour in colours):
        raise ValueError("a colour is not #rrggbb")
    if len(stops) < 2 or len(entries) < 2:
        return Legend(title, entries)
    return Legend(title, entries[2:], Ramp(stops, entries[0].label, entries[1].label))
