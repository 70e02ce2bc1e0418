import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import KDTree

import gms_core as gms
from gms_core.colouring.schemes import colour
from gms_core.export.colours import colouring_of
from gms_core.export.drawing import text_width
from gms_core.export.figure import curve_drawing
from gms_core.export.formats import to_bytes
from gms_core.export.layout import footer
from gms_core.export.png import draw_png, thumbnail
from gms_core.export.svg import draw_svg
from gms_core.sequence.categories import Categories
from gms_core.sequence.record import Record
from gms_core.shapes.points import Points

SVG = "{http://www.w3.org/2000/svg}"


def camera(z, target=(0, 0, 0)):
    return {"position": [*target[:2], z], "target": target, "up": [0, 1, 0], "fov": 30}


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data))).astype(int)


def texts(data):
    return [text.text for text in ElementTree.fromstring(data).iter(f"{SVG}text")]


def beads(data):
    paths = ElementTree.fromstring(data).iter(f"{SVG}path")
    return np.array([re.split("[MQ ]", path.get("d"))[3:5] for path in paths], float)


def test_svg_is_vector_art_with_title_legend_and_notice(build, pair):
    data = to_bytes(build(*pair), "svg", colouring="symbol")
    assert not list(ElementTree.fromstring(data).iter(f"{SVG}image"))
    assert {"line and loop", "A", "C", "G", "T"} <= set(texts(data))
    assert "not a physical fold" in texts(data)[-1]


def test_users_text_stays_text(build):
    record = Record("<b>\n&\n]]>\n\x01", "text", "<script>&\x1b", unit="word")
    assert {r"<script>&\x1b", "<b>", "&", "]]>"} <= set(texts(to_bytes(build(record), "svg")))


def test_png_and_svg_put_the_curve_in_the_same_place(build):
    model = build(view={"unlabelled": ["ticks", "arrows"]})
    drawing = curve_drawing(model, colour(model, "position"))
    top, bottom = int(drawing.marks.top), int(drawing.marks.bottom)
    inked = (pixels(draw_png(drawing, 800)) < 245).any(axis=2)
    centres = beads(draw_svg(drawing))
    assert inked[centres[:, 1].astype(int), centres[:, 0].astype(int)].mean() > 0.95
    distances, _ = KDTree(centres).query(np.argwhere(inked[top:bottom])[:, ::-1] + [0, top])
    assert distances.max() < 20


def test_png_is_high_resolution_and_says_how_it_was_made(build):
    image = Image.open(io.BytesIO(to_bytes(build(), "png")))
    assert image.width == 2400
    assert image.info["dpi"][0] == pytest.approx(300, abs=0.1)
    assert "scan_size=12" in image.text["Description"]


@pytest.mark.parametrize(("z", "front"), [(20, 0), (-20, 1)])
def test_the_nearer_curve_hides_the_farther(build, pair, z, front):
    rods = iter([([1, 1, 0], 1), ([1, -1, 0], -1)])

    def crossing(turn):
        way, depth = next(rods)
        return np.outer(np.linspace(-3, 3, len(turn)), way) + np.array([0, 0, depth])

    model = build(pair[0], pair[0], shape=crossing, apart=0, view={"camera": camera(z)})
    colouring = colour(model, "record")
    drawing = curve_drawing(model, colouring)
    middle = 400, (drawing.marks.top + drawing.marks.bottom) / 2
    paths = ElementTree.fromstring(draw_svg(drawing)).findall(f".//{SVG}path")
    crossed = np.flatnonzero(np.linalg.norm(beads(draw_svg(drawing)) - middle, axis=1) < 10)
    body = list(bytes.fromhex(paths[crossed[-2]].get("stroke")[1:]))
    for seen in (pixels(draw_png(drawing, 800))[int(middle[1]), 400], body):
        assert np.linalg.norm(colouring.rgb[[0, -1]] - np.array(seen), axis=1).argmin() == front


def test_a_zoomed_camera_crops(build, pair):
    close = build(*pair, view={"camera": camera(6, (0, -1, 0)), "colouring": "record"})
    marks = curve_drawing(close, colour(close, "record")).marks
    assert len(marks.points) > 10
    assert np.count_nonzero(~marks.joined) > 2


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (camera(0), "no direction"),
        ({"position": [1, 2]}, "cannot be used"),
        (camera(50, (0, 0, 60)), "looks away"),
    ],
)
def test_a_useless_camera_is_refused(build, saved, reason):
    with pytest.raises(gms.InputError, match=reason):
        to_bytes(build(view={"camera": saved}), "svg")


def test_thumbnail_is_a_square_that_the_curve_fills(build):
    inked = np.argwhere((pixels(thumbnail(build(), 120)) < 245).any(axis=2))
    assert inked.min() > 0
    assert inked.max() < 119
    assert np.ptp(inked, axis=0).max() > 105


@pytest.mark.parametrize("dim", [2, 3])
def test_points_are_dots_with_a_legend(dim):
    groups = np.arange(60, dtype=np.int32) % 2
    coords = np.random.default_rng(0).normal(size=(60, dim)) + 9 * np.outer(groups, np.eye(dim)[0])
    table = gms.Table(coords, labels={"kind": Categories(groups, ("cat", "dog"))}, name="pets")
    model = gms.Model(Points(table, coords.astype(np.float32)), gms.Settings(dim=dim))
    drawing = curve_drawing(model, colouring_of(model))
    assert {"pets", "kind", "cat", "dog"} <= set(texts(draw_svg(drawing)))
    dots = ElementTree.fromstring(draw_svg(drawing)).findall(f".//{SVG}circle")
    assert sum(float(dot.get("cx")) < 400 for dot in dots) == 30
    image = pixels(draw_png(drawing, 800))
    assert all(image[int(float(d.get("cy"))), int(float(d.get("cx")))].min() < 245 for d in dots)


def test_a_long_caption_wraps_within_the_page_and_loses_no_word():
    caption = ", ".join(f"setting {number}" for number in range(60))
    short, long = footer(None, "AE"), footer(None, caption)
    assert " ".join(line.text for line in long.notes) == caption
    assert all(line.x + text_width(line.text, line.size) < long.width for line in long.notes)
    assert long.bottom - long.notes[-1].y == pytest.approx(short.bottom - short.notes[0].y, abs=1)
