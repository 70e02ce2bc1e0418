"""A picture's many colours as a few, so that pixels can be equal."""

import numpy as np

from gms_core.arrays import Floats, Ints

COLOURS = 6
_LEAST_SPREAD = 12  # of 255: a group of pixels with less is one colour with noise
_ROUNDS = 8


def few_colours(pixels: Floats) -> tuple[Ints, Ints]:
    """Each of (N, 3) `pixels` as an index into a uint8 palette of at most `COLOURS`.

    The widest group is halved until there are enough, and k-means then settles the borders.
    """
    groups = [pixels]
    while len(groups) < COLOURS:
        errors = [len(g) * s**2 * (s > _LEAST_SPREAD) for g in groups for s in [g.std(0).max()]]
        if not max(errors):
            break
        group = groups.pop(int(np.argmax(errors)))
        channel = group[:, group.std(axis=0).argmax()]
        groups += [group[channel <= channel.mean()], group[channel > channel.mean()]]
    centres = np.array([group.mean(axis=0) for group in groups])
    for _ in range(_ROUNDS):
        nearest = ((centres**2).sum(axis=1) - 2 * pixels @ centres.T).argmin(axis=1)
        used, indices = np.unique(nearest, return_inverse=True)
        centres = np.array([pixels[nearest == centre].mean(axis=0) for centre in used])
    return indices, centres.round().astype(np.uint8)
