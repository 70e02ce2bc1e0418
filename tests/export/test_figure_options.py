import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import gms_core as gms
from gms_core.cli.main import main
from gms_core.export.formats import to_bytes
from gms_core.export.view import camera_of

SVG = "{http://www.w3.org/2000/svg}"


def svg_of(model, **options):
    return ElementTree.fromstring(to_bytes(model, "svg", **options))


def png_of(model, **options):
    return Image.open(io.BytesIO(to_bytes(model, "png", resolution=50, **options)))


@pytest.mark.parametrize("size", [89, (180, 120), "89x150", 400])
def test_a_figure_has_its_size_and_legible_text(build, size):
    root, image = svg_of(build(), size=size), png_of(build(), size=size)
    asked = np.array(size.split("x") if isinstance(size, str) else size, float).ravel()
    printed = [float(root.get(side).removesuffix("mm")) for side in ("width", "height")]
    assert printed[: len(asked)] == pytest.approx(asked)
    assert image.size == pytest.approx(np.array(printed) / 25.4 * 50, abs=1.5)
    assert image.info["dpi"] == pytest.approx((50, 50), abs=0.1)
    width, height = map(float, root.get("viewBox").split()[2:])
    for text in root.iter(f"{SVG}text"):
        assert float(text.get("font-size")) * printed[0] / width / 25.4 * 72 >= 5
        assert 0 < float(text.get("x")) < width
        assert 0 < float(text.get("y")) < height


def test_a_transparent_figure_laid_on_white_is_the_white_one(build):
    clear, white = png_of(build(), background="transparent"), png_of(build())
    assert clear.getchannel("A").getextrema() == (0, 255)
    laid = Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB")
    assert np.abs(np.asarray(laid, int) - np.asarray(white)).max() <= 3
    assert svg_of(build(), background="transparent").find("*[@id='background']") is None


def test_a_dark_figure_has_light_text(build):
    assert max(png_of(build(), background="dark").getpixel((0, 0))) < 40
    fills = {text.get("fill") for text in svg_of(build(), background="dark").iter(f"{SVG}text")}
    assert min(min(bytes.fromhex(fill[1:])) for fill in fills) > 140


@pytest.mark.parametrize(
    ("camera", "back"),
    [("right", (1, 0, 0)), ("top", (0, 1, 0)), ("back", (0, 0, -1)), ((90, 30), (0.866, 0.5, 0))],
)
def test_a_camera_looks_from_the_side_that_it_names(build, camera, back):
    saved = gms.load(to_bytes(build(), "gms", camera=camera))
    assert camera_of(saved).axes[2] == pytest.approx(back, abs=1e-3)
    assert to_bytes(saved, "svg") == to_bytes(build(), "svg", camera=saved.view["camera"])
    assert to_bytes(saved, "svg", camera="best") == to_bytes(build(), "svg")


def test_flags_are_kept_in_the_view_and_another_file_lends_its_camera(build, tmp_path):
    plain, kept, out = (str(tmp_path / name) for name in ("a.gms", "b.gms", "c.svg"))
    build().save(plain)
    flags = ["--title", "A <knot>", "--size", "89", "--background", "dark"]
    assert main(["model", plain, *flags, "--camera=-30,20", "-o", kept]) == 0
    assert main(["model", plain, *flags, "--camera", kept, "-o", out]) == 0
    assert (tmp_path / "c.svg").read_bytes() == to_bytes(gms.load(kept), "svg")
    assert "A <knot>" in [text.text for text in ElementTree.parse(out).iter(f"{SVG}text")]
    assert main(["model", plain, "--camera", plain, "-o", out]) == 2


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ({"size": 3.5}, "millimetres"),
        ({"size": "wide"}, "180x120"),
        ({"size": (89, 25)}, r"at least \d+ mm"),
        ({"size": 2000, "resolution": 2400}, "PDF or SVG"),
        ({"resolution": float("nan")}, "dpi"),
        ({"camera": "above"}, "top"),
        ({"camera": (0, 120)}, "-90 to 90"),
        ({"background": "black"}, "dark"),
        ({"title": 3}, "text"),
    ],
)
def test_a_bad_option_is_refused_with_its_fix(build, options, fix):
    with pytest.raises(gms.InputError, match=fix):
        to_bytes(build(), "png", **options)
