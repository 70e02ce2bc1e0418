"""James X. Li's test of whether a map keeps the sizes of clusters: three spheres."""

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.writing.rows import Labels, format_table

RADII = (1, 2, 3)
_CENTRES = np.array([[-5, -3, 0], [3, -4, 0], [0, 4, 0]])


def three_spheres(n_points: int = 1200, rng: int | np.random.Generator = 0) -> tuple[Floats, Ints]:
    """(N, 3) float32 points, a third on each of three separate spheres, and each one's sphere."""
    sphere = np.arange(n_points) * len(RADII) // n_points
    directions = np.random.default_rng(rng).standard_normal((n_points, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    points = _CENTRES[sphere] + directions * np.take(RADII, sphere)[:, None]
    return points.astype(np.float32), sphere


def three_spheres_table() -> str:
    """The same as a CSV file with the columns x, y, z and sphere."""
    points, sphere = three_spheres()
    names = Labels(sphere, [f"radius {radius}" for radius in RADII])
    return format_table({**dict(zip("xyz", points.T, strict=True)), "sphere": names}, ",").decode()


def relative_sizes(coords: Floats, sphere: Ints) -> list[float]:
    """Each sphere's root mean square radius on a map, over that of the first."""
    radii = [np.sqrt(coords[sphere == index].var(axis=0).sum()) for index in range(len(RADII))]
    return [float(radius / radii[0]) for radius in radii]
