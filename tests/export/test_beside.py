from dataclasses import replace

import numpy as np
import pytest

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.errors import InputError
from gms_core.export.colours import colouring_of
from gms_core.export.drawing import Box, Cells, Strokes, Text, text_width
from gms_core.export.figure import curve_drawing
from gms_core.export.figure_options import styled
from gms_core.export.formats import to_bytes
from gms_core.sequence.record import Record


def drawn(model, colouring=None, **options):
    return curve_drawing(styled(model, options), colouring_of(model, colouring))


def parts(drawing, kind):
    return [part for part in drawing.overlay if isinstance(part, kind)]


@pytest.fixture
def repeated():
    """Positions 0 to 1,000 come again at 3,000."""
    letters = random_sequence("dna", 3000, 0)
    return gms.model(letters + letters[:1000], match="any")


def test_each_copy_has_its_colour_on_the_curve_in_the_plot_and_on_the_bars(repeated):
    colouring = colouring_of(repeated, (np.arange(4000) >= 2000) * 1.0)
    early, late = (f"#{bytes(rgb).hex()}" for rgb in colouring.rgb[[0, -1]].tolist())
    drawing = drawn(repeated, colouring, beside="dotplot")
    first, right, second, _ = (box for box in parts(drawing, Box) if box.corner == 0)
    assert (first.colours, second.colours) == ((early,), (late,))
    side = second.x + second.width - first.x
    assert (second.x - first.x) / side == pytest.approx(0.5, abs=0.01)
    assert drawing.marks.points[:, 0].max() < first.x
    for colour, expected in (early, [0, 3000, 1000, 4000]), (late, [3000, 0, 4000, 1000]):
        bold = [s.lines for s in parts(drawing, Strokes) if (s.colour, s.width) == (colour, 2)]
        ends = (np.vstack(bold).reshape(-1, 2) - [first.x, right.y]) * 4000 / side
        assert [*ends.min(axis=0), *ends.max(axis=0)] == pytest.approx(expected, abs=20)


@pytest.mark.parametrize("plot", ["dotplot", "identity"])
@pytest.mark.parametrize("size", [None, 160, "180x90", "400x300"])
def test_all_of_it_lies_on_the_sheet(repeated, plot, size):
    drawing = drawn(repeated, beside=plot, size=size)
    assert len(parts(drawing, Cells)) == (plot == "identity")
    for text in parts(drawing, Text):
        width = text_width(text.text, text.size)
        left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        assert 0 <= left <= drawing.width - width
        assert text.size <= text.y <= drawing.height


@pytest.mark.parametrize("match", ["any", "phase"])
def test_a_hidden_record_is_in_neither_half(match):
    gene = random_sequence("dna", 400, 0)
    model = gms.model([Record(gene, "dna", name) for name in ("secret", "b", "c")], match=match)
    model = replace(model, view={"hidden": [0], "names": {"1": "mine"}})
    svg = to_bytes(model, "svg", beside="dotplot").decode()
    assert "secret" not in svg
    assert svg.count(">mine<") == 3  # in the legend, and on both axes


def test_what_cannot_be_drawn_is_refused(repeated):
    with pytest.raises(InputError, match="160 mm or more"):
        drawn(repeated, beside="dotplot", size=159)
    with pytest.raises(InputError, match="beside must be one of"):
        drawn(repeated, beside="tree")
