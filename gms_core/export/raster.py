"""Marks as lit pixels. A tube is a row of overlapping spheres, and the nearest one shows."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.export.drawing import Marks
from gms_core.export.strands import directions, norms

_BAND_ROWS = 384
_CHUNK = 1 << 17  # pixels of spheres tried at once
_SHADED_AT_ONCE = 1 << 14
_LIGHT = directions(np.array([[-0.45, -0.6, 0.66]], np.float32))[0]
_GLINT = directions(_LIGHT + np.array([[0, 0, 1]], np.float32))[0]
_NOTCH = 0.2  # pixels
_SIZES = (
    4  # of stencils, for each pixel of radius; one that fits closely tries fewer pixels in vain
)


def render(
    marks: Marks, scale: float, width: int, rows: range, paper: str
) -> Iterator[tuple[int, Ints]]:
    """Bands of the picture at `scale` pixels a unit: each its first row, and 0xBBGGRR pixels."""
    centres, radii, rgb, tangents = _spheres(marks, scale)
    x, y = centres[:, 0], centres[:, 1]
    across = (x > -radii) & (x < width + radii)
    # One gather then fetches all that a pixel needs.
    table = np.vstack([x, y, 1 / radii, tangents.T, rgb.T], dtype=np.float32)
    blank = int.from_bytes(bytes.fromhex(paper[1:]), "little")
    for top in rows[::_BAND_ROWS]:
        height = min(_BAND_ROWS, rows.stop - top)
        (near,) = np.nonzero(across & (y > top - radii) & (y < top + height + radii))
        local = centres.T.take(near, axis=1).T - np.array([0, top, 0], np.float32)
        covered, owners = _nearest(local, radii[near], height, width)
        pixels = np.full(height * width, blank, "<u4")
        for start in range(0, len(covered), _SHADED_AT_ONCE):
            some = covered[start : start + _SHADED_AT_ONCE]
            seen = table.take(near.take(owners[start : start + _SHADED_AT_ONCE]), 1, mode="wrap")
            row = some // width
            places = np.array([some - row * width, row + top], np.float32)
            shades = _shade((places + 0.5 - seen[:2]) * seen[2], seen[3:6], seen[6:], marks.lit)
            red, green, blue = shades.astype(np.int32)
            pixels[some] = red | green << 8 | blue << 16
        yield top, pixels.reshape(height, width)


def _spheres(marks: Marks, scale: float) -> tuple[Floats, Floats, Floats, Floats]:
    """Centres, radii, colours and tangents, close enough along each tube to make it smooth."""
    points = (marks.points * scale).astype(np.float32)
    radii = (marks.radii * scale).clip(min=0.75).astype(np.float32)
    ahead = np.diff(points, axis=0, append=points[-1:]) * marks.joined[:, None]
    ways = directions(ahead)
    tangents = directions(ways + np.roll(ways, 1, axis=0))
    # Spheres s apart leave notches s²/8r deep between them.
    counts = 1 + (norms(ahead) / np.sqrt(8 * _NOTCH * radii)).astype(np.intp)
    bead = np.arange(len(points)).repeat(counts)
    shares = (np.arange(len(bead)) - (counts.cumsum() - counts)[bead]) / counts[bead]
    along = shares.astype(np.float32)
    following = bead + marks.joined[bead]
    # Axis by axis, NumPy's loops are long.
    here, there = tangents.T.take(bead, axis=1), tangents.T.take(following, axis=1)
    return (
        (points.T.take(bead, axis=1) + ahead.T.take(bead, axis=1) * along).T,
        radii[bead],
        marks.rgb.take(np.where(along < 0.5, bead, following), axis=0),
        directions((here * (1 - along) + there * along).T),
    )


def _nearest(centres: Floats, radii: Floats, height: int, width: int) -> tuple[Ints, Ints]:
    """The flat index of each covered pixel, and that of the sphere in front there."""
    reaches = np.ceil(radii * _SIZES).astype(np.intp)
    pad = 2 * int(np.ceil(radii.max(initial=0))) + 1
    stride = width + 2 * pad
    corner = np.floor(centres[:, :2]).astype(np.intp)
    x, y = (corner + 0.5 - centres[:, :2]).astype(np.float32).T
    middle = (corner[:, 1] + pad) * stride + corner[:, 0] + pad
    factors = np.column_stack([x, y, np.ones_like(x), radii**2 - x**2 - y**2])
    depth = centres[:, 2:] - centres[:, 2].min(initial=0) + 1
    # Positive floats order as their bits do. With the depth's bits above the sphere's index, one
    # maximum settles both.
    front = np.zeros((height + 2 * pad) * stride, np.int64)
    for reach in np.flatnonzero(np.bincount(reaches)).tolist():
        down, right, stencil = _disc(reach / _SIZES)
        disc = down * stride + right
        alike = np.flatnonzero(reaches == reach)
        for some in np.array_split(alike, 1 + len(alike) * len(disc) // _CHUNK):
            bulge = factors.take(some, axis=0) @ stencil
            hit = bulge > 0
            np.sqrt(np.abs(bulge, out=bulge), out=bulge)
            bulge += depth[some]
            bulge *= hit
            tried = bulge.view(np.int32).astype(np.int64)
            tried <<= 32
            tried += some[:, None]
            np.maximum.at(front, (middle[some, None] + disc).ravel(), tried.ravel())
    inside = front.reshape(-1, stride)[pad:-pad, pad:-pad]
    covered = inside >= 1 << 32
    return np.flatnonzero(covered), inside[covered] & 0xFFFFFFFF


@cache
def _disc(reach: float) -> tuple[Ints, Ints, Floats]:
    """The rows and columns that a sphere may cover, from its centre's pixel, and their stencil.

    |pixel - centre|² is linear in the stencil's rows, so a matrix product finds it for all pairs.
    """
    span = np.arange(-math.ceil(reach), math.ceil(reach) + 1)
    rows, columns = np.nonzero(np.hypot(span[:, None], span) < reach + 0.71)
    down, right = span[rows], span[columns]
    stencil = [-2 * right, -2 * down, -(right**2) - down**2, np.ones_like(down)]
    return down, right, np.array(stencil, np.float32)


def _shade(offsets: Floats, tangents: Floats, rgb: Floats, lit: bool) -> Floats:
    """(3, n) colours at (2, n) `offsets` from the centres of spheres of radius 1."""
    facing = np.sqrt((1 - offsets[0] ** 2 - offsets[1] ** 2).clip(min=0))
    if not lit:
        flat: Floats = rgb * np.where(facing < 0.5, 0.75, 1)
        return flat
    normals = np.vstack([offsets, facing])
    # Without its part along the curve, a sphere's normal is the tube's, and no beads show.
    normals -= tangents * (normals * tangents).sum(axis=0)
    normals /= np.sqrt((normals**2).sum(axis=0)) + 1e-6
    brightness = (0.66 + 0.42 * (_LIGHT @ normals)) * (0.55 + normals[2]).clip(0.55, 1)
    glint = 0.3 * (_GLINT @ normals).clip(min=0.5) ** 24
    shaded: Floats = (rgb * brightness + 255 * glint).clip(0, 255)
    return shaded
