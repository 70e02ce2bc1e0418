"""The first shape of a sheet: flat, a tube or a torus, with a ripple."""

import numpy as np

from gms_core.arrays import Floats
from gms_core.options.settings import Settings
from gms_core.scanner.grid_scan import Axis

_LEAST_HOLE = 1.5  # a torus's radius over its tube's


def fresh_parts(axes: tuple[Axis, Axis], settings: Settings) -> list[Floats]:
    """The smooth sheet and its ripple, each (M, 3). Columns run along x, and rows down y."""
    down, across = np.meshgrid(*(axis.times / axis.scan_size for axis in axes), indexing="ij")
    smooth = _smooth(axes, down, across)
    # Nothing would lift a flat start out of its plane. Snapshots a window apart are most alike.
    waves = np.cos(2 * np.pi * down) + np.cos(2 * np.pi * across)
    if settings.rng is not None:
        waves = settings.generator().standard_normal(waves.shape)
    normals = np.cross(*np.gradient(smooth, axis=(0, 1)))
    ripple = normals * (waves / np.linalg.norm(normals, axis=2))[..., None]
    return [
        part.reshape(-1, 3).astype(np.float32) for part in (smooth - smooth.mean((0, 1)), ripple)
    ]


def _smooth(axes: tuple[Axis, Axis], down: Floats, across: Floats) -> Floats:
    """(R, C, 3), with a unit of length for each window."""
    tall, wide = (axis.cells / axis.scan_size / (2 * np.pi) for axis in axes)
    x, y, z = across, -down, np.zeros_like(down)
    if axes[0].closed and axes[1].closed:
        (tube, short), (ring, long) = sorted([(tall, down), (wide, across)], key=lambda a: a[0])
        radius = max(ring, _LEAST_HOLE * tube) + tube * np.cos(short / tube)
        x, y = radius * np.sin(long / ring), radius * np.cos(long / ring)
        z = tube * np.sin(short / tube)
    elif axes[0].closed:
        y, z = tall * np.cos(down / tall), tall * np.sin(down / tall)
    elif axes[1].closed:
        x, z = -wide * np.cos(across / wide), wide * np.sin(across / wide)
    return np.stack([x, y, z], axis=-1)
