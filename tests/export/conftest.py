import numpy as np
import pytest

from gms_core.modeling.knots import Knots, space_knots
from gms_core.modeling.model import Model
from gms_core.modeling.settings import resolve
from gms_core.sequence.record import Record


def trefoil(turn):
    angle = 2 * np.pi * turn
    x, y = np.sin(angle) + 2 * np.sin(2 * angle), np.cos(angle) - 2 * np.cos(2 * angle)
    return np.column_stack([x, y, -np.sin(3 * angle)])


@pytest.fixture
def build():
    """Models of a known shape, a trefoil by default, with each further curve `apart` along x."""

    def build(*records, shape=trefoil, apart=7.0, view=None, matches=(), **options):
        records = records or (Record("GATTACAC" * 15, "dna", "gene"),)
        settings = resolve(records, {"samples": 600, **options})
        tracks = space_knots(records, settings, spacing=2, least=24)
        parts = []
        for index, track in enumerate(tracks):
            turns = np.linspace(0, 1 if track.closed else 0.9, track.count, not track.closed)
            parts.append(shape(turns) + np.array([apart * index, 0, 0]))
        points = np.concatenate(parts)[:, : settings.dim].astype(np.float32)
        knots = Knots(points, tuple(track.count for track in tracks))
        return Model(records, settings, knots, matches, view or {})

    return build


@pytest.fixture
def pair():
    return Record("ACGTTGCA" * 12, "dna", "line"), Record(
        "GGATC" * 20, "dna", "loop", circular=True
    )
