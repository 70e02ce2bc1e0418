import gzip
import io

import numpy as np
import pytest
from scipy.spatial import procrustes

import gms_core as gms
from gms_core.cli.main import main
from gms_core.evolution.files import parse_target
from gms_core.export.formats import to_bytes

POINTS = np.c_[np.arange(1, 31), np.arange(30) ** 2 % 7, np.arange(30) % 4]
LETTERS = "".join(np.random.default_rng(0).choice(list("ACGT"), 120))


def lines(points, separator, header=""):
    return (header + "".join(separator.join(map(str, row)) + "\n" for row in points)).encode()


def npy(points):
    np.save(buffer := io.BytesIO(), points)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "axes"),
    [
        (lines(POINTS, " "), 3),
        (lines(POINTS[:, :2], ","), 2),
        (lines(POINTS[:, ::-1], ",", "Z,Y,X\n"), 3),
        (lines(POINTS[:, [2, 0, 1]], "\t", "time\tx\ty\n"), 2),
        (gzip.compress(lines(POINTS, ",", "a,b,c\n")), 3),
        (npy(POINTS), 3),
    ],
    ids=["spaces", "two axes", "titles", "other columns", "compressed", "npy"],
)
def test_points_are_read_from_tables(data, axes):
    assert np.array_equal(parse_target(data), POINTS[:, :axes])


def test_models_and_sequences_are_targets():
    model = gms.model(LETTERS, scan_size=8, samples=300)
    assert np.allclose(parse_target(to_bytes(model, "tsv")), model.coords, atol=1e-4)
    assert np.allclose(parse_target(to_bytes(model, "gms")).coords, model.coords)
    assert parse_target(f">a\n{LETTERS}\n".encode()).sequence == LETTERS
    with pytest.raises(gms.InputError, match="one sequence, not 2"):
        parse_target(f">a\n{LETTERS}\n>b\n{LETTERS}\n".encode())


def test_the_flags_in_the_title_of_the_fasta_fold_it_again(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "line.csv").write_bytes(lines(POINTS, ","))
    (tmp_path / "gene.fa").write_text(f">gene\n{LETTERS}\n")
    words = "evolve line.csv --start gene.fa --locked 1-20 --generations 2 --jobs 1"
    assert main([*words.split(), "-o", "best.fasta", "-o", "best.gms"]) == 0
    assert "Distance 0." in capsys.readouterr().err
    (best,) = gms.read("best.fasta")
    assert best.sequence[:20] == LETTERS[:20]
    assert best.sequence != LETTERS
    assert main(["model", "best.fasta", *best.description.split(), "-o", "again.gms"]) == 0
    assert procrustes(gms.load("again.gms").coords, gms.load("best.gms").coords)[2] < 1e-9
    assert main([*words.split(), "-o", "gene.fa"]) == 2
    assert main(["evolve", "no-such-shape"]) == 2
    assert "trefoil" in capsys.readouterr().err
