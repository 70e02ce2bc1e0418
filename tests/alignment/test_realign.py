import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gms_core.alignment.profiles.realign import realign


@given(st.integers(8, 30), st.integers(3, 12), st.integers(0, 200), st.integers(0, 200), st.data())
def test_a_planted_array_is_found_to_its_last_column(width, units, before, after, data):
    """However the last unit is cut short, and however much follows it."""
    length = units * width + data.draw(st.integers(3, width))
    scores = np.full((width, before + length + after), -3.0)
    scores[np.arange(length) % width, before + np.arange(length)] = 2
    stack = realign(scores, np.full(width, 0.01))
    assert stack.positions.tolist() == list(range(before, before + length))
    assert stack.cells.tolist() == list(range(length))


def test_nothing_is_found_where_nothing_scores():
    assert realign(np.full((10, 100), -1.0), np.full(10, 0.01)) is None
