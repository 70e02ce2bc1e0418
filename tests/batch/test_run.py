import io
import shutil
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

import gms_core as gms
from gms_core.batch.folder import Folder
from gms_core.batch.run import run_batch
from gms_core.cli.main import main

HOSTILE = [
    "../../out",
    "/etc/x",
    "twin",
    "twin",
    "TWIN",
    "CON",
    "=1+1",
    "<script>alert(1)",
    "x" * 400,
]


@pytest.fixture(scope="module")
def finished(tmp_path_factory, genes):
    root = tmp_path_factory.mktemp("finished")
    (root / "genes.fasta").write_text(genes(5))
    assert run_batch(root / "genes.fasta", root / "out", jobs=2).modelled == 5
    return root


@pytest.fixture
def out(finished, tmp_path):
    """A finished batch of five genes to run again."""
    return shutil.copytree(finished / "out", tmp_path / "out")


@pytest.fixture
def fasta(finished):
    return finished / "genes.fasta"


def test_each_model_is_what_the_library_gives(out, fasta, summary):
    rows, matrix = summary(out), np.load(out / "profiles.npy")
    assert matrix.shape == (5, 1000)
    table = np.loadtxt(out / "profiles.tsv", skiprows=1, usecols=range(1, 1001))
    np.testing.assert_allclose(table, matrix, rtol=1e-4)
    for row, record, profile in zip(rows, gms.read(fasta), matrix, strict=True):
        model = gms.load(out / row["model"])
        assert (row["id"], row["status"], model.records) == (record.id, "ok", (record,))
        np.testing.assert_allclose(model.coords, gms.model(record).coords, atol=1e-3)
        assert profile.mean() == pytest.approx(gms.curvature(model).mean(), rel=1e-4)
        assert row["model"] in (out / "index.html").read_text(encoding="utf-8")
    with Image.open(out / "heatmap.png") as picture:
        assert len(picture.getcolors(1 << 20)) > 100


def test_the_number_of_workers_changes_no_byte(out, fasta, tmp_path, contents):
    run_batch(fasta, tmp_path / "one", jobs=1)
    assert contents(tmp_path / "one") == contents(out)


def test_a_reference_gives_the_columns(fasta, tmp_path, summary):
    reference, *partners = gms.read(fasta)[:3]
    batch = run_batch(partners, tmp_path, reference=reference, formats=["tsv"], jobs=1)
    assert batch.profiles.shape == (2, len(reference))
    assert not np.allclose(*batch.profiles)
    path = tmp_path / summary(tmp_path)[0]["model"]
    model = gms.load(path)
    assert (model.records, model.settings.match) == ((reference, partners[0]), "phase")
    np.testing.assert_array_equal(batch.profiles[0], gms.curvature(model)[: len(reference)])
    assert path.with_suffix(".tsv").exists()


def test_running_again_restores_only_what_is_missing(out, fasta, contents):
    before = contents(out)
    next(out.glob("models/gene_3*.gms")).unlink()
    (out / "models/.gms-0123.partial").write_text("half")
    batch = run_batch(fasta, out, jobs=1)
    assert (batch.modelled, batch.reused) == (1, 4)
    assert contents(out) == before


def test_reports_are_written_again_only_if_they_would_differ(out, fasta, contents):
    before, file = contents(out), (out / "index.html").stat().st_ino
    run_batch(fasta, out)
    assert (out / "index.html").stat().st_ino == file

    run_batch(gms.read(fasta)[::-1], out)
    other_summary = (out / "summary.tsv").read_bytes()
    assert other_summary != before["summary.tsv"]
    run_batch(fasta, out)
    assert contents(out) == before

    (out / "summary.tsv").write_bytes(other_summary)  # as a kill between two reports leaves it
    run_batch(fasta, out)
    assert contents(out) == before

    (out / "heatmap.png").unlink()
    run_batch(fasta, out)
    assert contents(out) == before


def test_a_changed_input_reuses_its_unchanged_records(out, fasta, summary):
    first, _, *rest = gms.read(fasta)
    changed = gms.Record(first.sequence[::-1], "dna", first.id)
    batch = run_batch([*rest, changed], out, jobs=1)
    assert (batch.modelled, batch.reused, batch.unlisted) == (1, 3, 2)
    assert gms.load(out / summary(out)[-1]["model"]).records == (changed,)


@pytest.mark.parametrize(
    "other", [{"scan_size": 6}, {"window": 40}, {"reference": gms.Record("ACGT" * 9, "dna")}]
)
def test_other_settings_are_refused(out, fasta, contents, other):
    before = contents(out)
    with pytest.raises(gms.InputError, match=f"other settings .{next(iter(other))} was"):
        run_batch(fasta, out, **other)
    assert contents(out) == before


@pytest.mark.parametrize("name", ["summary.tsv", "index.html", "journal.sqlite"])
def test_a_file_of_the_user_is_never_replaced(fasta, tmp_path, name):
    (tmp_path / name).write_text("my notes, which are long enough to be no empty database")
    with pytest.raises(gms.InputError, match=name):
        run_batch(fasta, tmp_path)
    assert (tmp_path / name).read_text().startswith("my notes")


def test_an_edited_model_is_kept_and_reported(out, fasta, summary):
    edited = out / summary(out)[1]["model"]
    edited.write_text("edited")
    assert run_batch(fasta, out).failed == 1
    assert edited.read_text() == "edited"
    assert "changed since" in summary(out)[1]["message"]


def test_two_runs_cannot_share_a_folder(out, fasta):
    with closing(Folder(out)), pytest.raises(gms.InputError, match="Another batch"):
        run_batch(fasta, out)


def test_ids_neither_escape_nor_collide_nor_run(tmp_path, summary):
    out = tmp_path / "deep" / "out"
    run_batch([gms.Record("ACGTTGCATGCAAC", "dna", name) for name in HOSTILE], out, jobs=1)
    models = list(tmp_path.rglob("*.gms"))
    assert {path.parent for path in models} == {out / "models"}
    assert len({path.name.lower() for path in models}) == len(HOSTILE)
    assert "'=1+1" in [row["id"] for row in summary(out)]
    assert "<script>alert" not in (out / "index.html").read_text(encoding="utf-8")


def test_the_input_is_read_only_as_it_is_needed(tmp_path):
    read, leads = [], []

    def records():
        for number in range(12):
            read.append(number)
            yield gms.Record("ACGTTGCATGCAAC", "dna", f"r{number}")

    run_batch(
        records(), tmp_path, jobs=1, progress=lambda b, _: leads.append(len(read) - b.modelled)
    )
    assert len(leads) == 12
    assert max(leads) <= 3


def test_bad_records_cost_no_other(tmp_path, genes, summary, monkeypatch, capsys):
    text = ">empty\n" + genes(2) + ">short\nACG\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["batch", "-", "-o", str(tmp_path), "--scan-size", "12", "-j", "1"]) == 1
    rows = summary(tmp_path)
    assert [row["status"] for row in rows] == ["failed", "ok", "ok", "failed"]
    assert "fewer than the scan size" in rows[3]["message"]
    assert "2 modelled, 2 failed" in capsys.readouterr().err


def test_settings_that_gave_nothing_can_be_changed(fasta, tmp_path):
    assert run_batch(fasta, tmp_path, scan_size=5000, jobs=1).failed == 5
    assert run_batch(fasta, tmp_path, jobs=1).modelled == 5


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["missing.fasta"], "no file"),
        (["--decay", "-1"], "decay"),
        (["--jobs", "0"], "jobs"),
        (["--formats", "xlsx"], "names no format"),
        (["--cds"], "no CDS"),
        (["--reference", "genes.fasta"], "several records"),
    ],
)
def test_bad_requests_name_their_cause(fasta, tmp_path, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(fasta.parent)
    assert main(["batch", "genes.fasta", *flags, "-o", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err


def test_no_report_holds_an_absolute_path(tmp_path, genes):
    folder = tmp_path / "private"
    folder.mkdir()
    (folder / "genes.fa").write_text(genes(2) + ">bad\nAC!T\n")
    (folder / "empty.fa").write_text("")
    run_batch([folder / "genes.fa", folder / "empty.fa"], folder / "out", jobs=1)
    next(folder.glob("out/models/*.gms")).write_text("mine")
    assert run_batch([folder / "genes.fa", folder / "empty.fa"], folder / "out", jobs=1).failed > 1
    assert "\tgenes.fa\t" in (folder / "out/summary.tsv").read_text()
    for name in "summary.tsv", "index.html", "settings.json":
        assert str(folder) not in (folder / "out" / name).read_text()
