"""Binary STL: closed tubes or a slab, sized in millimetres for a 3D printer."""

import struct
from textwrap import shorten

import numpy as np

from gms_core.export.provenance import GENERATOR, provenance
from gms_core.export.strands import directions, trace
from gms_core.export.surface_mesh import slab, surface_of
from gms_core.export.tube import tubes
from gms_core.models.model import Model

SIZE_MM = 100
_LEAST_RADIUS_MM = 0.8
THICKNESS_MM = 1.2  # of a sheet: three lines of a common nozzle
_HEADER_BYTES, _HASH_BYTES = 80, 24
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])


def to_stl(model: Model) -> bytes:
    """What is shown, `SIZE_MM` long on its longest side, with one corner at the origin."""
    if sheet := surface_of(model):
        solids = [slab(sheet, THICKNESS_MM / SIZE_MM)]
    else:
        solids = tubes(trace(model), None, least_radius=_LEAST_RADIUS_MM / SIZE_MM)
    vertices = np.concatenate([tube.vertices for tube in solids])
    low, scale = vertices.min(axis=0), SIZE_MM / np.ptp(vertices, axis=0).max()
    corners = np.concatenate(
        [((t.vertices - low) * scale).astype(np.float32).take(t.triangles, axis=0) for t in solids]
    )
    facets = np.zeros(len(corners), _FACET)
    facets["corners"] = corners
    a, b, c = corners.swapaxes(0, 1)
    facets["normal"] = directions(np.cross(b - a, c - a))
    return _header(model) + struct.pack("<I", len(facets)) + facets.tobytes()


def _header(model: Model) -> bytes:
    """As much provenance as the format has room for: the first shown record's hash, cut short."""
    settings = " ".join(f"{name}={value}" for name, value in model.settings.acting().items())
    text = shorten(f"{GENERATOR} {settings}", _HEADER_BYTES - _HASH_BYTES, placeholder="")
    return f"{text} sha256={provenance(model)['records'][0]['sha256']}".encode()[:_HEADER_BYTES]
