import io
import re

import numpy as np
import pytest
from PIL import Image

import gms_core as gms
from gms_core.colouring.legend import Legend, Swatch
from gms_core.colouring.places import by_place
from gms_core.export import archive
from gms_core.export.formats import to_bytes

COPIES = Legend("Match", (Swatch("Copy 1", "#ff0000"), Swatch("Copy 2", "#0000ff")))
HIGHLIGHT = {
    "places": [{"record": 0, "start": 0, "end": 20}, {"record": 0, "start": 50, "end": 70}],
    "legend": COPIES.to_json(),
}


def test_places_take_their_swatches_in_any_record_and_across_an_origin():
    red, _, blue = (by_place([3, 5], [(0, 1, 3), (1, 4, 7)], COPIES).rgb == 255).T
    assert np.flatnonzero(red).tolist() == [1, 2]
    assert np.flatnonzero(blue).tolist() == [3, 4, 7]


def test_a_chosen_match_colours_pictures_and_leaves_the_saved_model_alone(page, dna):
    page.read(dna(100))
    page.run()

    def write(extension, highlight):
        return page.call("exports.write", extension=extension, view={}, highlight=highlight)

    assert b">Copy 2<" in write("svg", HIGHLIGHT)
    assert write("html", HIGHLIGHT) != write("html", None)
    assert write("gms", HIGHLIGHT) == write("gms", None)


def test_the_pages_png_has_the_provenance_of_the_librarys(page, dna):
    page.read(f">gène\n{dna(100)}")
    page.run()
    drawn = io.BytesIO()
    Image.new("RGB", (3, 2), "red").save(drawn, "PNG")
    png = {"name": "", "data": drawn.getvalue()}
    signed = Image.open(io.BytesIO(page.call("exports.signed", png=png, view={}, swept=None)))
    library = Image.open(io.BytesIO(to_bytes(gms.model(f">gène\n{dna(100)}"), "png")))
    assert signed.text == library.text
    assert signed.getpixel((2, 1)) == (255, 0, 0)


def test_a_flat_map_is_drawn_where_the_window_shows_it(page, csv):
    page.read(files=csv)
    side = float(np.abs(page.run()["shape"]["coords"]).max())

    def columns(pan, distance):
        pose = {"position": [pan, 0, distance], "target": [pan, 0, 0], "up": [0, 1, 0]}
        view = {"camera": pose | {"fov": 90, "aspect": 2}}
        svg = page.call("exports.write", extension="svg", view=view).decode()
        return np.array(re.findall(r'<circle cx="([^"]+)', svg), float)

    near, far, panned = columns(0, 2 * side), columns(0, 4 * side), columns(side, 2 * side)
    assert np.ptp(far) == pytest.approx(np.ptp(near) / 2, rel=0.01)
    assert near.min() - panned.min() == pytest.approx(near.max() - panned.max(), abs=0.1)
    assert near.min() - panned.min() > 50


@pytest.mark.parametrize(("limit", "is_offered"), [(1_000, False), (100_000, True)])
def test_a_table_too_large_for_a_file_is_not_offered_one(page, csv, monkeypatch, limit, is_offered):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", limit)
    page.read(files=csv)
    formats = page.run()["subject"]["formats"]
    assert ("gms" in [each["extension"] for each in formats]) == is_offered
