"""What the labels that have been placed so far take up."""

import numpy as np

from gms_core.arrays import Bools, Floats


class Room:
    """Boxes are given by their (..., 2) middles, and by half their width and height."""

    def __init__(self) -> None:
        self._boxes = np.zeros((0, 4))
        self._lines = np.zeros((0, 2))  # points along the leaders and the bands

    def take(self, middle: Floats, half: Floats, *lines: Floats) -> None:
        self._boxes = np.vstack([self._boxes, [*middle, *half]])
        self._lines = np.vstack([self._lines, *lines])

    def meets_text(self, middles: Floats, half: Floats) -> Bools:
        x, y, half_width, half_height = self._boxes.T
        across = np.abs(middles[..., :1] - x) < half_width + half[0]
        return np.asarray((across & (np.abs(middles[..., 1:] - y) < half_height + half[1])).any(-1))

    def meets_line(self, middles: Floats, half: Floats, *more: Floats) -> Bools:
        points, flat = np.vstack([self._lines, *more]), middles.reshape(-1, 2)
        low, high = flat.min(axis=0, initial=np.inf), flat.max(axis=0, initial=-np.inf)
        x, y = points[((points > low - half) & (points < high + half)).all(axis=1)].T
        across = np.abs(middles[..., :1] - x) < half[0]
        return np.asarray((across & (np.abs(middles[..., 1:] - y) < half[1])).any(axis=-1))
