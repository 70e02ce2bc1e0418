"""A closed tube of triangles around each curve."""

from dataclasses import dataclass, replace

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.export.strands import Strands, directions, norms, steps, thin

_MAX_RINGS = 60_000
_FEW_RINGS = 15_000  # up to here a ring has 12 sides, and then 6
# Repeats can retrace a path exactly. A taper this slight keeps their vertices apart, so that a
# reader that merges equal vertices still finds each tube closed.
_TAPER = 0.02


@dataclass(frozen=True, slots=True)
class Mesh:
    """Vertices with their normals and palette indexes, and (T, 3) triangles facing outwards."""

    record: int
    vertices: Floats
    normals: Floats
    colours: Ints
    triangles: Ints


def tubes(strands: Strands, palette: Ints | None, *, least_radius: float) -> list[Mesh]:
    """One tube for each curve. `least_radius` is a share of the size of them all."""
    size = float(np.ptp(strands.points, axis=0).max()) or 1.0
    length = float(norms(steps(strands)).sum())
    radius = size * max(least_radius, min(0.012, 0.25 * size / max(length, size)))
    strands = thin(strands, palette, error=radius / 16, longest=size / 30, budget=_MAX_RINGS)
    sides = 12 if len(strands.points) <= _FEW_RINGS else 6
    strands = replace(strands, points=strands.points.astype(np.float64))
    runs = strands.runs
    edges = radius * np.linspace(1, 1 - _TAPER, len(runs) + 1)
    return [
        _tube(strands.take(run), (edges[index], edges[index + 1]), sides)
        for index, run in enumerate(runs)
    ]


def _tube(strand: Strands, radii: tuple[float, float], sides: int) -> Mesh:
    strand = _moving(strand, radii[0] / 50)
    closed = len(strand.points) > 3 and bool((strand.points[0] == strand.points[-1]).all())
    tangents = _tangents(strand.points, closed)
    across = _untwisted_normals(tangents, closed)
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None]
    rings = len(tangents) - closed
    normals = (
        across[:rings, None] * np.cos(angles)
        + np.cross(tangents, across)[:rings, None] * np.sin(angles)
    ).reshape(-1, 3)
    centres = np.arange(rings).repeat(sides)

    corner = np.arange((len(tangents) - 1) * sides).reshape(-1, sides)
    beside = np.roll(corner, -1, axis=1)
    quads = [corner, beside, beside + sides, corner, beside + sides, corner + sides]
    triangles = np.stack(quads, axis=-1).reshape(-1, 3) % len(normals)
    if not closed:  # each end closes on a tip
        tip, last = np.full(sides, len(normals)), len(normals) - sides
        caps = [[tip, beside[0], corner[0]], [tip + 1, corner[0] + last, beside[0] + last]]
        triangles = np.concatenate([triangles, *(np.stack(cap, axis=1) for cap in caps)])
        normals = np.concatenate([normals, [-tangents[0], tangents[-1]]])
        centres = np.append(centres, [0, rings - 1])
    vertices = strand.points[centres] + normals * np.linspace(*radii, rings)[centres, None]
    return Mesh(int(strand.records[0]), vertices, normals, strand.colours[centres], triangles)


def _moving(strand: Strands, least: float) -> Strands:
    """Without steps much shorter than `least`. A curve that stands still becomes a short stub."""
    travelled = np.append([0], norms(np.diff(strand.points, axis=0)).cumsum())
    if travelled[-1] < 2 * least:
        stub = strand.take(np.array([0, -1]))
        return replace(stub, points=stub.points + np.array([[-25, 0, 0], [25, 0, 0]]) * least)
    kept = np.flatnonzero(np.diff(travelled // least, prepend=-1))
    kept[-1] = -1
    return strand.take(kept)


def _tangents(points: Floats, closed: bool) -> Floats:
    chords = directions(np.diff(points, axis=0))
    padded = np.pad(chords, [(1, 1), (0, 0)], "wrap" if closed else "edge")
    tangents = padded[:-1] + padded[1:]
    tangents[norms(tangents) < 1e-6] = (0, 0, 1)  # where the curve turns straight back
    return directions(tangents)


def _untwisted_normals(tangents: Floats, closed: bool) -> Floats:
    """Normals carried along the curve without turning about it, which would pinch the tube."""
    first = directions(np.cross(tangents, np.eye(3)[np.abs(tangents).argmin(axis=1)]))
    second = np.cross(tangents, first)
    # Mirroring in the plane between two tangents carries a normal from one to the other.
    mirror = directions(tangents[:-1] + tangents[1:])
    carried = first[:-1] - 2 * (first[:-1] * mirror).sum(axis=1, keepdims=True) * mirror
    turns = np.arctan2((carried * second[1:]).sum(axis=1), (carried * first[1:]).sum(axis=1))
    angle = np.append([0], turns.cumsum())
    if closed:  # what is left over after one round is spread along the loop
        angle -= np.linspace(0, (angle[-1] + np.pi) % (2 * np.pi) - np.pi, len(angle))
    normals: Floats = first * np.cos(angle)[:, None] + second * np.sin(angle)[:, None]
    return normals
