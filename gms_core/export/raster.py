"""Marks as lit pixels. A tube is a row of overlapping spheres, and the nearest one shows."""

import math
from collections.abc import Iterator

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.export.drawing import Marks
from gms_core.export.strands import directions, norms

_BAND_ROWS = 192
_CHUNK = 1 << 17  # pixels of spheres tried at once
_LIGHT = directions(np.array([[-0.45, -0.6, 0.66]], np.float32))[0]
_GLINT = directions(_LIGHT + np.array([[0, 0, 1]], np.float32))[0]
_DEPTH_STEPS = 64  # to a pixel
_ID_BITS = 28


def render(marks: Marks, scale: float, width: int, rows: range) -> Iterator[tuple[int, Ints]]:
    """Bands of the picture at `scale` pixels a unit: each its first row, and its RGBX pixels."""
    centres, radii, rgb, tangents = _spheres(marks, scale)
    reach = math.ceil(radii.max())
    for top in rows[::_BAND_ROWS]:
        height = min(_BAND_ROWS, rows.stop - top)
        x, y = centres[:, 0], centres[:, 1] - top
        (near,) = np.nonzero(
            (y > -reach) & (y < height + reach) & (x > -reach) & (x < width + reach)
        )
        local = centres[near] - np.array([0, top, 0], np.float32)
        owners = _nearest(local, radii[near], reach, height, width).ravel()
        (covered,) = np.nonzero(owners >= 0)
        owner = owners[covered]
        row, column = np.divmod(covered, width)
        offsets = np.column_stack([column, row]).astype(np.float32) + 0.5 - local[owner, :2]
        sphere = near[owner]
        offsets /= radii[sphere, None]
        pixels = np.full((height * width, 4), 255, np.uint8)
        pixels[covered, :3] = _shade(offsets, tangents[sphere], rgb[sphere], marks.lit)
        yield top, pixels.reshape(height, width, 4)


def _spheres(marks: Marks, scale: float) -> tuple[Floats, Floats, Floats, Floats]:
    """Centres, radii, colours and tangents, close enough along each tube to make it smooth."""
    points = (marks.points * scale).astype(np.float32)
    radii = (marks.radii * scale).clip(min=0.75).astype(np.float32)
    ahead = np.diff(points, axis=0, append=points[-1:]) * marks.joined[:, None]
    tangents = directions(directions(ahead) + np.roll(directions(ahead), 1, axis=0))
    counts = 1 + (norms(ahead) / (radii / 2.5).clip(min=1)).astype(np.intp)
    bead = np.arange(len(points)).repeat(counts)
    along = (np.arange(len(bead)) - (counts.cumsum() - counts)[bead]) / counts[bead]
    along = along.astype(np.float32)[:, None]
    following = bead + marks.joined[bead]
    return (
        points[bead] + ahead[bead] * along,
        radii[bead],
        marks.rgb[np.where(along[:, 0] < 0.5, bead, following)],
        directions(tangents[bead] * (1 - along) + tangents[following] * along),
    )


def _nearest(centres: Floats, radii: Floats, reach: int, height: int, width: int) -> Ints:
    """For each pixel the index of the sphere in front, or -1."""
    pad = 2 * reach + 1
    stride = width + 2 * pad
    # Depth in the high bits and the sphere in the low ones: one maximum settles both.
    front = np.full((height + 2 * pad) * stride, -1, np.int64)
    steps = np.arange(-reach, reach + 1)
    square = steps[:, None] * stride + steps
    corner = np.floor(centres[:, :2]).astype(np.intp)
    within = (corner + 0.5 - centres[:, :2]).astype(np.float32)
    middle = (corner[:, 1] + pad) * stride + corner[:, 0] + pad
    depth = ((centres[:, 2] - centres[:, 2].min(initial=0)) * _DEPTH_STEPS).astype(np.int64)
    keys = depth << _ID_BITS | np.arange(len(centres))
    count = max(1, _CHUNK // square.size)
    for first in range(0, len(centres), count):
        some = slice(first, first + count)
        dx, dy = (within[some, axis, None] + steps.astype(np.float32) for axis in (0, 1))
        bulge = (radii[some, None] ** 2 - dy**2)[:, :, None] - (dx**2)[:, None, :]
        rise = (np.sqrt(np.abs(bulge)) * _DEPTH_STEPS).astype(np.int64) << _ID_BITS
        tried = np.where(bulge > 0, keys[some, None, None] + rise, -1)
        np.maximum.at(front, (middle[some, None, None] + square).ravel(), tried.ravel())
    inside = front.reshape(-1, stride)[pad:-pad, pad:-pad]
    return np.where(inside < 0, -1, inside & ((1 << _ID_BITS) - 1))


def _shade(offsets: Floats, tangents: Floats, rgb: Floats, lit: bool) -> Floats:
    """The colour at (n, 2) `offsets` from the centres of spheres of radius 1."""
    facing = np.sqrt((1 - norms(offsets) ** 2).clip(min=0))
    if not lit:
        flat: Floats = rgb * np.where(facing < 0.5, 0.75, 1)[:, None]
        return flat
    normals = np.column_stack([offsets, facing])
    # Without its part along the curve, a sphere's normal is the tube's, and no beads show.
    normals = directions(normals - tangents * np.einsum("ij,ij->i", normals, tangents)[:, None])
    brightness = (0.66 + 0.42 * (normals @ _LIGHT)) * (0.55 + facing).clip(max=1)
    glint = 0.3 * (normals @ _GLINT).clip(min=0) ** 24
    shaded: Floats = (rgb * brightness[:, None] + 255 * glint[:, None]).clip(0, 255)
    return shaded
