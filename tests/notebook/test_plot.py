import sys
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pytest

from gms_core.colouring.schemes import colour, schemes_for


@pytest.fixture(autouse=True)
def _without_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def pixels(figure):
    figure.canvas.draw()
    return np.asarray(figure.canvas.buffer_rgba())[..., :3].astype(np.int32)


def shows(figure, rgb):
    return (np.abs(pixels(figure) - rgb).sum(axis=2) < 40).sum() > 50


def test_each_record_is_drawn_in_its_colour_unless_hidden(pair):
    first, second = colour(pair, "record").palette[:2]
    both = pair.plot(colouring="record", legend=False)
    assert shows(both, first)
    assert shows(both, second)
    one = replace(pair, view={"hidden": [0]}).plot(colouring="record", legend=False)
    assert not shows(one, first)
    assert shows(one, second)


def test_names_stay_text_in_the_title_and_the_legend(pair):
    figure = pair.plot(colouring="record")
    figure.canvas.draw()  # as a formula, the first name would not parse
    names = [record.id for record in pair.records]
    assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()] == names
    assert figure.axes[0].get_title(loc="left") == " and ".join(names)


def test_every_colouring_has_its_legend(pair):
    for scheme in set(schemes_for(pair.shape)) - {"track"}:
        legend = colour(pair, scheme).legend
        figure = pair.plot(colouring=scheme)
        written = {text.get_text() for text in figure.findobj(plt.Text)}
        ends = (legend.ramp.low, legend.ramp.high) if legend.ramp else ()
        assert {legend.title, *ends, *(swatch.label for swatch in legend.swatches)} <= written


def test_it_draws_into_given_axes(pair):
    figure, (left, right) = plt.subplots(1, 2)
    assert pair.plot(ax=right) is figure
    assert (len(left.collections), len(right.collections)) == (0, 1)


def test_without_matplotlib_the_message_gives_the_install_command(pair, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "matplotlib.pyplot", None)
        with pytest.raises(ImportError, match=r"pip install .*\[plot\]"):
            pair.plot()
