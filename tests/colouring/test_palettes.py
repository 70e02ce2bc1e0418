"""The palettes under simulated colour blindness, and against the page's two backgrounds."""

from itertools import combinations

import numpy as np
import pytest

from gms_core.colouring import palettes

RAMPS = [palettes.POSITION, palettes.BRIGHTNESS, palettes.AMOUNT]
# Machado, Oliveira and Fernandes's matrices for linear RGB, at full severity.
VISIONS = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def xyz(colour, vision="normal"):
    srgb = np.array([*bytes.fromhex(colour[1:])]) / 255
    linear = np.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92)
    return TO_XYZ @ np.clip(VISIONS[vision] @ linear, 0, 1)


def lab(colour, vision):
    x, y, z = np.cbrt(xyz(colour, vision) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
def test_the_first_eight_colours_and_grey_stay_apart(vision):
    for first, second in combinations([*palettes.DISTINCT, palettes.NEUTRAL], 2):
        assert np.linalg.norm(lab(first, vision) - lab(second, vision)) > 12, (first, second)


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("ramp", RAMPS)
def test_ramps_grow_lighter(ramp, vision):
    assert (np.diff([lab(colour, vision)[0] for colour in ramp]) > 0).all()


@pytest.mark.parametrize("background", ["#ffffff", "#0f141b"])
def test_every_colour_shows_on_both_backgrounds(background):
    for colour in [*palettes.CATEGORIES, palettes.NEUTRAL, *np.concatenate(RAMPS)]:
        darker, lighter = sorted([xyz(colour)[1], xyz(background)[1]])
        assert (lighter + 0.05) / (darker + 0.05) > 1.85, colour
