import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_score

import gms_core as gms
from gms_core.cli.main import main
from gms_core.mapping.spheres import three_spheres

POINTS, SPHERE = three_spheres(150)
POINTS = POINTS.astype(float).round(3)
FRAME = pd.DataFrame(POINTS, columns=list("abc")).assign(
    name=[f"p{row}" for row in range(150)], kind=np.array(["small", "=1+1", "<large>"])[SPHERE]
)


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FRAME.to_csv("table.csv", index=False)


def embed(words):
    return main(["embed", *words.split()])


def read(path, separator="\t"):
    return pd.read_csv(path, sep=separator, comment="#")


def test_writes_the_librarys_map_beside_the_labels():
    assert embed("table.csv --method tsne --dim 3 --perplexity 9 -o map.tsv -o map.npy") == 0
    expected = gms.TSNE(3, perplexity=9).fit_transform(POINTS)
    np.testing.assert_array_equal(np.load("map.npy"), expected)
    written = read("map.tsv")
    assert list(written) == ["row", "name", "kind", "x", "y", "z"]
    np.testing.assert_allclose(written[["x", "y", "z"]], expected, atol=1e-4)
    assert written["row"].tolist() == list(range(1, 151))
    assert not written["kind"].str.startswith("=").any()
    assert "# method=tsne\n# perplexity=9.0\n" in Path("map.tsv").read_text()


def test_a_european_sheet_on_standard_input_gives_the_same_map(monkeypatch, capsys):
    embed("table.csv -o clean.tsv")
    sheet = "My measurements;;;;\n\n" + FRAME.to_csv(index=False, sep=";", decimal=",") + ";;;;\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(sheet.encode("utf-8-sig"))))
    assert embed("-") == 0
    assert capsys.readouterr().out == Path("clean.tsv").read_text().replace("table.csv", "stdin")


def test_pictures_are_coloured_by_the_label_that_groups_the_rows():
    assert embed("table.csv -o map.svg -o map.png") == 0
    assert "&lt;large&gt;" in Path("map.svg").read_text(encoding="utf-8")
    with Image.open("map.png") as picture:
        assert picture.format == "PNG"


def test_a_numeric_label_is_left_out_of_the_map_and_never_takes_an_axis_title():
    FRAME[list("abc")].assign(x=np.arange(150) % 2 * 1000).to_csv("table.csv", index=False)
    assert embed("table.csv --label x -o map.csv") == 0
    written = read("map.csv", ",")
    assert list(written) == ["row", "x (label)", "x", "y"]
    assert silhouette_score(written[["x", "y"]], SPHERE) > 0.4


def test_a_distance_matrix_with_row_names():
    pd.DataFrame(cdist(POINTS, POINTS), FRAME["name"], FRAME["name"]).to_csv("distances.csv")
    assert embed("distances.csv --metric precomputed -o map.tsv") == 0
    assert silhouette_score(read("map.tsv")[["x", "y"]], SPHERE) > 0.4


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("table.csv -o map.xlsx", ".png, .svg, .pdf, .html, .gms, .tsv"),
        ("table.csv -o map.cif", "mmCIF holds curves of sequences"),
        ("table.csv -o table.csv", "is an input too"),
        ("table.csv -o missing/map.tsv", "does not exist"),
        ("table.csv --perplexity 5", "--perplexity has no meaning for --method ae"),
        ("table.csv --n-neighbors 0", "n_neighbors must be"),
        ("table.csv --label colour", "no column"),
        ("table.csv --metric precomputed", "its shape is (150, 3)"),
    ],
)
def test_a_slip_costs_one_message_and_no_file(words, message, capsys):
    before = Path("table.csv").read_bytes()
    assert embed(words) == 2
    assert message in capsys.readouterr().err
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"table.csv": before}


def test_a_question_names_the_flags_that_answer_it(capsys):
    FRAME.assign(code=np.arange(150) * 977 + 10_000).to_csv("table.csv", index=False)
    assert embed("table.csv -o map.tsv") == 2
    assert "--name, --label, --ignore, --value, followed by code" in capsys.readouterr().err
    assert embed("table.csv --ignore c-d,code") == 2
    assert embed("table.csv --ignore 3- --label kind --name code --list-columns") == 0
    listed = pd.read_csv(io.StringIO(capsys.readouterr().out), sep="\t")
    assert listed["role"].tolist() == ["value", "value", "ignored", "ignored", "label", "name"]
    assert embed("table.csv --ignore name --name code -o map.tsv") == 0
    assert list(read("map.tsv")) == ["row", "kind", "code", "x", "y"]
