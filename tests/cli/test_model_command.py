import subprocess
import sys

import numpy as np
import pytest

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.cli.main import main


@pytest.fixture
def gene(tmp_path, cd8a, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gene.fasta").write_text(f">gene\n{cd8a}\n")
    return "gene.fasta"


def table(text):
    header, *rows = (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
    return header, np.array(rows)


def test_the_command_gives_the_librarys_curve(gene, cd8a, tmp_path):
    assert (
        main(["model", gene, "--scan-size", "9", "--samples", "500", "-o", "a.tsv", "-o", "a.gms"])
        == 0
    )
    header, rows = table((tmp_path / "a.tsv").read_text())
    expected = gms.model(cd8a, scan_size=9, samples=500)
    assert header == ["record", "position", "symbol", "x", "y", "z"]
    np.testing.assert_allclose(rows[:, 1].astype(float), expected.positions + 1, atol=1e-2)
    np.testing.assert_allclose(rows[:, 3:].astype(float), expected.coords, atol=1e-3)
    assert np.array_equal(gms.load("a.gms").coords, expected.coords)


def test_standard_input_goes_to_standard_output():
    command = [sys.executable, "-m", "gms_core", "model", "-", "--dim", "2", "--samples", "30"]
    done = subprocess.run(command, input="ACGTTGCAAGGT", capture_output=True, text=True, check=True)
    assert table(done.stdout)[1].shape == (30, 5)
    assert "%" not in done.stderr


def test_a_terminal_gets_a_progress_bar(tmp_path, monkeypatch, capsys):
    (tmp_path / "long.txt").write_text(random_sequence("dna", 5_000))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("gms_core.cli.progress._QUIET_SECONDS", 0)
    assert main(["model", str(tmp_path / "long.txt"), "-o", str(tmp_path / "long.gms")]) == 0
    shown = capsys.readouterr().err
    assert "Folding" in shown
    assert "%|" in shown


def test_a_saved_model_is_converted_as_it_is_or_refolded_on_request(gene, cd8a):
    saved = gms.model(cd8a, scan_size=20, rng=3, samples=400)
    saved.save("saved.gms")
    assert main(["model", "saved.gms", "-o", "same.gms"]) == 0
    assert np.array_equal(gms.load("same.gms").coords, saved.coords)
    assert main(["model", "saved.gms", "--decay", "0.08", "-o", "new.gms"]) == 0
    settings = gms.load("new.gms").settings
    assert (settings.scan_size, settings.decay) == (20, 0.08)


def test_a_region_is_modelled_alone(gene, cd8a):
    assert main(["model", gene, "--region", "101-300", "-o", "part.gms"]) == 0
    assert gms.load("part.gms").records[0].sequence == cd8a[100:300]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--decay", "nan"], "decay must be"),
        (["--scan-size", "5000"], "fewer than the scan size"),
        (["-o", "curve.xyz"], "names no format"),
        (["-o", "missing/curve.tsv"], "does not exist"),
        (["--colouring", "plaid", "-o", "curve.svg"], "plaid"),
        (["--region", "900-950"], "708"),
        (["absent.fasta"], "absent.fasta"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(gene, capsys, words, cause):
    assert main(["model", gene, *words]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err.splitlines()[-1]
    assert not printed.out


def test_an_input_is_never_overwritten(tmp_path, capsys):
    path = tmp_path / "words.csv"
    path.write_text("one fish, two fish")
    assert main(["model", str(path), "-o", str(path)]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert path.read_text() == "one fish, two fish"


def test_importing_the_package_and_folding_loads_nothing_optional():
    code = "import sys, gms_core; gms_core.model('ACGTTGCA'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    optional = {
        "numpy.random",
        "anywidget",
        "matplotlib",
        "pandas",
        "joblib",
        "distributed",
        "scipy",
        "PIL",
        "tqdm",
    }
    assert not loaded & optional


def test_every_public_name_loads():
    assert all(getattr(gms, name).__doc__ for name in gms.__all__)


def test_a_track_marks_the_same_bases_in_a_region_and_in_its_saved_model(gene, tmp_path):
    (tmp_path / "a.bed").write_text("CD8A\t0\t63\tsignal\nCD8A\t100\t110\tloop\n")
    assert main(["model", gene, "--region", "51-300", "--track", "a.bed", "-o", "a.gms"]) == 0
    assert main(["model", "a.gms", "--track", "a.bed", "-o", "b.gms"]) == 0
    for saved in ("a.gms", "b.gms"):
        colouring = gms.colour(gms.load(saved), "track")
        labels = [colouring.legend.swatches[index].label for index in colouring.indices]
        assert labels == ["signal"] * 13 + ["none"] * 37 + ["loop"] * 10 + ["none"] * 190


def test_a_saved_model_among_sequences_is_named_as_one(gene):
    gms.model(gms.read(gene)).save("a.gms")
    with pytest.raises(gms.InputError, match=r"saved GMS model \(\.gms\).*gms\.load"):
        gms.read("a.gms")


@pytest.mark.parametrize("line", ["gene\t0\t63\tsignal\n", "gene\t0\t63\t0.5\n"])
def test_a_track_that_misses_the_region_leaves_it_grey(gene, tmp_path, capsys, line):
    (tmp_path / "a.bed").write_text(line)
    assert main(["model", gene, "--region", "101-300", "--track", "a.bed", "-o", "a.gms"]) == 0
    assert "Nothing in the track lies within" in capsys.readouterr().err
    assert [s.label for s in gms.colour(gms.load("a.gms"), "track").legend.swatches] == ["none"]
