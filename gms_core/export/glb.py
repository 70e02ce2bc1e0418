"""Binary glTF 2.0: a tube a curve, a bead a row or a sheet, in the model's coordinates."""

import json
import struct
from typing import Any

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring.colouring import Colouring
from gms_core.export.beads import beads
from gms_core.export.hidden import shown_legend
from gms_core.export.provenance import GENERATOR, provenance
from gms_core.export.strands import trace
from gms_core.export.surface_mesh import skin, surface_of
from gms_core.export.tube import Mesh, tubes
from gms_core.export.view import Camera, camera_of, record_names
from gms_core.models.model import Model

_LEAST_RADIUS = 0.0005
_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTICES, _INDICES = 34962, 34963
_POINTS = 0


class _Buffer:
    """The binary chunk, with the JSON that describes each array in it."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add_vectors(self, vectors: Floats) -> int:
        single = vectors.astype("<f4")
        bounds = {"min": single.min(axis=0).tolist(), "max": single.max(axis=0).tolist()}
        return self._add(single, _VERTICES, componentType=_FLOAT, type="VEC3", **bounds)

    def add_indices(self, indices: Ints) -> int:
        flat = indices.astype("<u4").ravel()
        return self._add(flat, _INDICES, componentType=_UNSIGNED_INT, type="SCALAR")

    def _add(self, array: Floats | Ints, target: int, **accessor: Any) -> int:
        index = len(self.views)
        extent = {"byteOffset": len(self.data), "byteLength": array.nbytes}
        self.views.append({"buffer": 0, "target": target, **extent})
        self.accessors.append({"bufferView": index, "count": len(array), **accessor})
        self.data += array.tobytes()
        return index


def to_glb(model: Model, colouring: Colouring) -> bytes:
    buffer, names, palette = _Buffer(), record_names(model), _linear(colouring.palette)
    meshes: list[dict[str, Any]] = []
    for solid in _solids(model, colouring):
        attributes = {
            "POSITION": buffer.add_vectors(solid.vertices),
            "NORMAL": buffer.add_vectors(solid.normals),
            "COLOR_0": buffer.add_vectors(palette[solid.colours]),
        }
        primitive: dict[str, Any] = {"attributes": attributes, "material": 0}
        if len(solid.triangles):
            primitive["indices"] = buffer.add_indices(solid.triangles)
        else:
            primitive["mode"] = _POINTS
        meshes.append({"name": names[solid.record], "primitives": [primitive]})
    nodes = [{"name": mesh["name"], "mesh": index} for index, mesh in enumerate(meshes)]
    extras = provenance(model) | {"legend": shown_legend(model, colouring).to_json()}
    document: dict[str, Any] = {
        "asset": {"version": "2.0", "generator": GENERATOR, "extras": extras},
        "nodes": nodes,
        "meshes": meshes,
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.45}}],
        "buffers": [{"byteLength": len(buffer.data)}],
        "bufferViews": buffer.views,
        "accessors": buffer.accessors,
    }
    if surface_of(model):
        document["materials"][0]["doubleSided"] = True
    if camera := camera_of(model):
        lens = {"yfov": camera.fov, "znear": camera.distance / 100}
        document["cameras"] = [{"type": "perspective", "perspective": lens}]
        nodes.append({"name": "View", "camera": 0, "matrix": _pose(camera)})
    document |= {"scene": 0, "scenes": [{"nodes": list(range(len(nodes)))}]}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = [struct.pack("<I4s", len(text), b"JSON"), text]
    chunks += [struct.pack("<I4s", len(buffer.data), b"BIN"), bytes(buffer.data)]
    return b"".join([struct.pack("<4sII", b"glTF", 2, 12 + sum(map(len, chunks))), *chunks])


def _solids(model: Model, colouring: Colouring) -> list[Mesh]:
    if sheet := surface_of(model):
        return [skin(sheet, colouring)]
    strands = trace(model, colouring)
    if not strands.joined.any():
        return [beads(strands)]
    return tubes(strands, colouring.palette, least_radius=_LEAST_RADIUS)


def _linear(palette: Ints) -> Floats:
    """sRGB bytes as the linear light that glTF's vertex colours are."""
    value = palette / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def _pose(camera: Camera) -> list[float]:
    """The camera's place in the scene, as a 4 × 4 matrix column by column."""
    columns = np.column_stack([np.vstack([camera.axes, camera.position]), [0, 0, 0, 1]])
    return list(columns.ravel())
