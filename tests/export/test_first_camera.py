import numpy as np
import pytest

from gms_core.analysis.best_side import FRONT, axes_at, best_side
from gms_core.export.colours import colouring_of
from gms_core.export.exhibit import exhibit
from gms_core.export.figure import curve_drawing


def flower_facing(azimuth, elevation):
    def flower(turn):
        radius, angle = 2 + np.cos(10 * np.pi * turn), 2 * np.pi * turn
        flat = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        return flat @ axes_at(azimuth, elevation)[:2]

    return flower


@pytest.mark.parametrize("side", [(90, 0), (-80, 20), (10, 88), (70, -50)])
def test_a_shape_that_is_edge_on_is_seen_face_on_in_every_picture(build, side):
    model = build(shape=flower_facing(*side))
    direction = axes_at(*best_side(model))[2]
    assert abs(direction @ axes_at(*side)[2]) > 0.75
    assert exhibit(model, colouring_of(model))["side"] == pytest.approx(direction)
    marks = curve_drawing(model, colouring_of(model)).marks
    assert marks.joined[:-1].all()  # nothing is cut off
    assert np.ptp(marks.points[:, :2], axis=0).min() > 350


def test_a_shape_that_faces_the_front_stays(build):
    assert best_side(build(shape=flower_facing(5, 5))) == FRONT
    assert best_side(build(shape=flower_facing(90, 0), match="composition")) == FRONT
