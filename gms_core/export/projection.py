"""From model coordinates to a picture's: x to the right, y down, z towards the viewer."""

from dataclasses import dataclass, replace

import numpy as np

from gms_core.arrays import Bools, Floats
from gms_core.errors import InputError
from gms_core.export.view import FIELD_OF_VIEW, Camera, whole_view

_NEAR = 0.05  # of the distance to the camera's target
# Half the width and height of the camera's window, in half heights. Where its width is unknown, a
# shape may be very wide before it counts as zoomed in on, and is then cropped to a usual window.
_WHOLE = (4.0, 1.05)
_ZOOMED = (1.6, 1.0)


@dataclass(frozen=True, slots=True)
class Projection:
    """A camera's view, cropped to what it shows: `size` wide and high, from the origin."""

    camera: Camera
    size: tuple[float, float] = (0, 0)
    scale: float = 1
    centre: tuple[float, float] = (0, 0)

    def __call__(self, points: Floats) -> Floats:
        """(N, 3) points in the picture. At the target, z is 0 and has the scale of x and y."""
        camera = self.camera
        x, y, z = camera.axes.astype(np.float32) @ (points - camera.position.astype(np.float32)).T
        nearness = camera.distance / (-z).clip(min=_NEAR * camera.distance)
        unit = self.scale / self.half_height
        return np.column_stack(
            [
                x * nearness * unit + (self.size[0] / 2 - self.centre[0] * self.scale),
                y * nearness * -unit + (self.size[1] / 2 - self.centre[1] * self.scale),
                (z + camera.distance) * unit,
            ]
        )

    @property
    def half_height(self) -> float:
        """Half of what the camera sees at its target, in model units."""
        return self.camera.distance * float(np.tan(self.camera.fov / 2))

    def nearness(self, placed: Floats) -> Floats:
        """How much larger than at the target something looks at these points of the picture."""
        left = 1 - placed[:, 2] * (self.half_height / self.scale / self.camera.distance)
        magnified: Floats = 1 / left.clip(min=_NEAR / 2)
        return magnified

    def shows(self, placed: Floats, margin: float) -> Bools:
        offset = np.abs(placed[:, :2] - np.divide(self.size, 2)) - np.divide(self.size, 2)
        inside: Bools = (offset[:, 0] <= margin) & (offset[:, 1] <= margin)
        return inside & (self.nearness(placed) < 1 / _NEAR)


def frame(points: Floats, camera: Camera | None, room: tuple[float, float]) -> Projection:
    """Fit what `camera` shows of (N, 3) `points` into `room`, and give up the height not needed.

    A camera with an aspect keeps its whole window, so its pan and zoom show as they are.
    """
    plain = Projection(camera or _default_camera(points))
    if camera and camera.aspect:
        scale = min(room[0] / camera.aspect, room[1]) / 2
        return replace(plain, size=(room[0], 2 * scale), scale=scale)
    placed = plain(points)
    if camera and not (np.abs(placed[:, :2]) <= _WHOLE).all():
        placed = placed[(np.abs(placed[:, :2]) <= _ZOOMED).all(axis=1)]
    placed = placed[plain.nearness(placed) < 1 / _NEAR]
    if not len(placed):
        raise InputError("The view's camera looks away from the shape. Reset the view.")
    axes = placed[:, 0], placed[:, 1]
    low, high = np.array([[axis.min() for axis in axes], [axis.max() for axis in axes]], float)
    width, height = (high - low).clip(min=1e-3).tolist()
    scale = min(room[0] / width, room[1] / height)
    size = room[0], max(scale * height, room[1] / 4)
    return replace(plain, size=size, scale=scale, centre=tuple(((low + high) / 2).tolist()))


def _default_camera(points: Floats) -> Camera:
    """Looking down the z axis with y up."""
    target, distance = whole_view(points)
    return Camera(
        target + np.array([0, 0, distance]), np.eye(3), distance, np.radians(FIELD_OF_VIEW)
    )
