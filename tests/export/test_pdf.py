import io

import numpy as np
import pytest
from pypdf import PdfReader

import gms_core as gms
from gms_core.export import pdf_fonts
from gms_core.export.formats import to_bytes
from gms_core.sequence.table import Table


def page_of(model, **options):
    (page,) = PdfReader(io.BytesIO(to_bytes(model, "pdf", **options)), strict=True).pages
    return page


@pytest.fixture(params=["installed fonts", "no fonts, as in the page"])
def fonts(request, monkeypatch):
    if request.param != "installed fonts":
        monkeypatch.setattr(pdf_fonts, "_installed", lambda bold: ())
    pdf_fonts._font_for.cache_clear()
    yield
    pdf_fonts._font_for.cache_clear()


@pytest.mark.usefixtures("fonts")
@pytest.mark.parametrize(
    "words",
    [
        "a (b)) \\ <c> & 5%",
        "Müller, 26 kb",
        "\N{GREEK SMALL LETTER BETA}-globin",
        "Плазмида",
        "葉緑体",
    ],
)
def test_users_text_stays_text(build, pair, words):
    page = page_of(build(*pair, view={"names": {0: f"name {words}"}}), title=f"title {words}")
    shown = [piece for piece in ("title", "name") if f"{piece} {words}" in readable(page)]
    assert shown == ["title", "name"]


def readable(page):
    return page.extract_text().replace("\n", " ")


def test_a_letter_that_no_font_has_is_marked_and_kept(build):
    page = page_of(build(), title="a\U00013000b")
    assert "a?b" in readable(page)
    assert "a\U00013000b".encode("utf-16-be").hex().encode() in page.get_contents().get_data()


def test_the_page_has_the_size_and_the_same_model_gives_the_same_bytes(build):
    box = page_of(build(), size=(120, 100)).mediabox
    assert np.array([box.width, box.height]) / 72 * 25.4 == pytest.approx([120, 100], abs=0.01)
    assert to_bytes(build(), "pdf") == to_bytes(build(), "pdf")


@pytest.mark.parametrize("shape", ["curve", "map"])
def test_it_has_a_path_for_each_of_the_svg_s(build, shape):
    rows = Table(np.random.default_rng(0).normal(size=(40, 3)))
    model = build() if shape == "curve" else gms.model(rows)
    operators = [operator for _, operator in page_of(model).get_contents().operations]
    svg = to_bytes(model, "svg").split(b'<g id="labels">')[0]
    assert operators.count(b"S") >= svg.count(b"<path") + 2 * svg.count(b"<circle") > 70
