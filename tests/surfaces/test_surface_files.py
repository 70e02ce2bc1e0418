"""A sheet in every format, and through the command."""

import io
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import trimesh
from PIL import Image
from pypdf import PdfReader

import gms_core as gms
from benchmarks.grids import rows_of
from gms_core.cli.main import main
from gms_core.colouring.schemes import schemes_for
from gms_core.export.formats import formats_for, to_bytes
from gms_core.export.stl import SIZE_MM, THICKNESS_MM
from gms_core.export.view import direction_of
from gms_core.shapes.surface import Surface

ROWS = rows_of(np.random.default_rng(0).integers(0, 4, (12, 30)))
ROWS[2] = f"--{ROWS[2][2:]}"
FASTA = "".join(f">s{number}\n{row}\n" for number, row in enumerate(ROWS))


@pytest.fixture(scope="module")
def model():
    return gms.surface(gms.parse(FASTA), samples=1500)


@pytest.mark.parametrize("extension", formats_for(Surface))
def test_every_format_is_the_same_after_a_round_trip(model, extension):
    assert to_bytes(gms.load(to_bytes(model, "gms")), extension) == to_bytes(model, extension)


def test_a_grid_of_one_row_is_written_as_a_curve():
    row = gms.load(to_bytes(gms.surface(ROWS[:1]), "gms"))
    assert row.coords.shape == (1, 25_000, 3)
    assert b"Q" in to_bytes(row, "svg")
    assert trimesh.load(io.BytesIO(to_bytes(row, "stl")), "stl").is_watertight


def test_the_table_names_each_sample_s_record_row_column_and_symbol(model):
    table = pd.read_csv(io.BytesIO(to_bytes(model, "tsv")), sep="\t", comment="#")
    assert [*table] == ["record", "row", "column", "symbol", "x", "y", "z"]
    np.testing.assert_allclose(table[["x", "y", "z"]], model.coords.reshape(-1, 3), atol=1e-4)
    np.testing.assert_allclose(table.row.unique(), model.rows + 1, atol=1e-3)
    letters = [
        ROWS[int(r[1:])][round(c - 1)] for r, c in zip(table.record, table.column, strict=True)
    ]
    assert [symbol[-1] for symbol in table.symbol] == letters


@pytest.mark.parametrize(("rows", "columns", "euler"), [(0, 0, 2), (0, 1, 0), (1, 0, 0), (1, 1, 0)])
def test_stl_is_a_closed_slab_of_the_stated_thickness(rows, columns, euler):
    sheet = gms.surface(ROWS, decay=1.5, close_rows=rows, close_columns=columns)
    solid = trimesh.load(io.BytesIO(to_bytes(sheet, "stl")), "stl")
    assert solid.is_watertight
    assert solid.is_winding_consistent
    assert solid.euler_number == euler
    assert solid.extents.max() == pytest.approx(SIZE_MM)
    assert 2 * solid.volume / solid.area == pytest.approx(THICKNESS_MM, rel=0.15)


def test_glb_is_two_sided_and_lies_where_the_sheet_does(model):
    data = to_bytes(model, "glb")
    assert b'"doubleSided":true' in data
    points = model.coords.reshape(-1, 3)
    bounds = trimesh.load(io.BytesIO(data), "glb").bounds
    np.testing.assert_allclose(bounds, [points.min(axis=0), points.max(axis=0)], atol=0.15)


def test_pictures_show_the_cells_where_they_are():
    pixels = np.zeros((16, 32, 3), np.uint8)
    pixels[:8, :, 0] = pixels[8:, :, 2] = 255
    flag = gms.surface(pixels)
    drawn = np.array(Image.open(io.BytesIO(to_bytes(flag, "png"))), int)
    red, blue = (np.nonzero(drawn[..., c] - drawn[..., 1] > 90)[0] for c in (0, 2))
    assert 0.5 < len(red) / len(blue) < 2
    assert np.median(red) + 100 < np.median(blue)
    paths = ElementTree.fromstring(to_bytes(flag, "svg")).findall(".//{*}g/{*}g/{*}path")
    counts = Counter(path.get("fill").endswith("0000") for path in paths)
    assert counts[True] == counts[False] > 1000


def test_a_pdf_has_every_face_of_the_svg(model):
    content = PdfReader(io.BytesIO(to_bytes(model, "pdf"))).pages[0].get_contents().get_data()
    assert content.count(b" l b") == to_bytes(model, "svg").count(b'z" fill=') > 1000


def test_a_tube_is_first_seen_from_a_little_above_its_end():
    tube = gms.surface(ROWS, close_columns=True)
    assert direction_of(tube)[1] > 0.3
    assert to_bytes(tube, "svg") != to_bytes(tube, "svg", camera=(0, 0))


def test_every_colouring_has_a_colour_for_each_cell(model):
    drawn = [gms.colour(model, scheme).rgb for scheme in schemes_for(model.shape)]
    assert {rgb.shape for rgb in drawn} == {(360, 3)}
    assert len({rgb.tobytes() for rgb in drawn}) == len(drawn)


def test_a_notebook_gets_a_plot_and_a_data_frame(model):
    assert len(model.plot().axes[0].collections[0].get_paths()) > 1000
    assert model.to_dataframe().row.max() == 11


def test_the_command_folds_files_and_refolds_its_own(tmp_path, capsys):
    fasta, lines, saved, again = (tmp_path / n for n in ("a.fa", "a.txt", "a.gms", "b.gms"))
    fasta.write_text(FASTA)
    lines.write_text("ab cd\nef gh\nij kl\n")
    assert main(["surface", str(fasta), "--scan-size", "4x6", "-o", str(saved)]) == 0
    expected = gms.surface(gms.parse(FASTA), scan_size=(4, 6))
    np.testing.assert_array_equal(gms.load(saved).coords, expected.coords)
    assert main(["surface", str(saved), "--close-rows", "-o", str(again)]) == 0
    assert (gms.load(again).shape.closed, gms.load(again).settings.scan_rows) == ((True, False), 4)
    assert main(["surface", str(lines), "-o", str(saved)]) == 0
    assert gms.load(saved).shape.grid.size == (3, 5)
    assert main(["batch", str(fasta), "--match", "surface", "-o", str(tmp_path / "all")]) == 2
    fasta.write_text(">a\nACGTACGT\n>b\nACGT\n")
    assert main(["surface", str(fasta)]) == 2
    assert "must be equally long" in capsys.readouterr().err
