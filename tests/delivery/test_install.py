"""Installs the project as users do, away from the clone, and uses every part of it."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from gms_core.cli.main import COMMANDS
from gms_core.export.formats import FORMATS
from tooling.browsers import seconds_until
from tooling.paths import PACKAGE, ROOT, TOOLING

GENE, OTHER, PROTEIN = "cd8a_human_cds.fasta", "hbb_rat_cds.fasta", "ubc_human_protein.fasta"
# Each command, where its result goes (None for standard output), and something that it holds.
USES = [
    (f"info {GENE}", None, b"dna"),
    (f"model {GENE} -o curve.tsv", "curve.tsv", b"record\tposition\tsymbol\tx\ty\tz"),
    (f"model {GENE} -o curve.png", "curve.png", b"\x89PNG"),
    (f"model {GENE} -o curve.html", "curve.html", b"three.js"),
    (f"matches {PROTEIN} -o matches.paf", "matches.paf", b"\t+\t"),
    (f"stretches {GENE} -o odd.tsv", "odd.tsv", b"contrast"),
    (f"dotplot {PROTEIN} -o dots.svg", "dots.svg", b"significant match"),
    (f"dotplot {GENE} --identity -o identity.png", "identity.png", b"\x89PNG"),
    (f"compare {GENE} {OTHER} -o found.bed", "found.bed", b":unrelated"),
    ("embed table.csv -o map.tsv", "map.tsv", b"x\ty"),
    ("embed table.csv --method tsne -o map.png", "map.png", b"\x89PNG"),
    (f"distances {GENE} {OTHER} -o tree.nwk", "tree.nwk", b");"),
    (f"embed {GENE} {OTHER} -o genes.tsv", "genes.tsv", b"record\tdescription"),
    (f"surface {PROTEIN} -o sheet.svg", "sheet.svg", b"<svg"),
    ("evolve ring --generations 1 -o ring.fasta", "ring.fasta", b"--match phase"),
    (f"batch {GENE} {PROTEIN} -o set", "set/summary.tsv", b"protein"),
]
LIBRARY = f"""
import sys, gms_core as gms
from gms_core.assets import read_asset
from gms_core.examples.catalogue import EXAMPLES
from gms_core.export.formats import FORMATS
assert gms.__file__.startswith(sys.prefix) and read_asset("widget.js")
assert all(getattr(gms, name) for name in gms.__all__)
assert all(example.text() for example in EXAMPLES)
model = gms.model(gms.read("{GENE}"), samples=500)
for extension in FORMATS:
    model.save(f"gene.{{extension}}")
print(gms.load("gene.gms").coords.shape)
"""


def run(*command, cwd):
    return subprocess.check_output(command, cwd=cwd)


def installed(home, program):
    return home / "env" / ("Scripts" if os.name == "nt" else "bin") / program


def commit_a_copy(folder):
    """A new repository with the clone's present files, and nothing built or installed."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.decode().split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (
        ["init", "-q"],
        ["add", "."],
        [*identity, "commit", "--no-gpg-sign", "-qm", "Copy"],
    ):
        run("git", *step, cwd=folder)
    return folder


def build_wheel(source, folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def home(request, tmp_path_factory):
    """A folder with some inputs and a new environment, `env`, where GMS is installed."""
    folder, source = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("source")
    from_git = request.param == "git"
    wanted = f"git+{commit_a_copy(source).as_uri()}" if from_git else build_wheel(ROOT, source)
    venv.create(folder / "env", symlinks=os.name != "nt")
    pins = TOOLING / "constraints.txt"
    pip = (sys.executable, "-m", "pip", "--python", folder / "env", "install", "--no-compile")
    run(*pip, "--constraint", pins, "--build-constraint", pins, wanted, cwd=folder)
    shutil.rmtree(source)
    for name in (GENE, OTHER, PROTEIN):
        shutil.copy(PACKAGE / "examples" / name, folder)
    rows = "".join(f"{row % 7},{row % 11},{row / 8}\n" for row in range(60))
    (folder / "table.csv").write_text(f"a,b,c\n{rows}")
    return folder


def test_every_subcommand_is_tried_here():
    assert {words.split()[0] for words, _, _ in USES} | {"app"} == set(COMMANDS)


def test_the_library_works(home):
    assert run(installed(home, "python"), "-c", LIBRARY, cwd=home).strip() == b"(500, 3)"
    assert all((home / f"gene.{extension}").stat().st_size for extension in FORMATS)


def test_the_package_runs_as_a_module(home):
    assert b"dna" in run(installed(home, "python"), "-m", "gms_core", "info", GENE, cwd=home)


@pytest.mark.parametrize(("words", "output", "expected"), USES, ids=[use[0] for use in USES])
def test_the_command_works(home, words, output, expected):
    printed = run(installed(home, "gms"), *words.split(), cwd=home)
    assert expected in ((home / output).read_bytes() if output else printed)


@pytest.mark.browser
def test_the_page_folds_its_example(home):
    command = [installed(home, "gms"), "app", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if "://" in word)
            assert seconds_until(address) > 0
        finally:
            server.terminate()


def test_without_node_the_wheel_has_the_library_but_no_page(tmp_path, monkeypatch):
    source = commit_a_copy(tmp_path / "source")
    monkeypatch.setenv("PATH", str(tmp_path))
    with zipfile.ZipFile(build_wheel(source, tmp_path)) as wheel:
        assert "gms_core/cli/model.py" in wheel.namelist()
        assert "gms_core/static/gms.html" not in wheel.namelist()
