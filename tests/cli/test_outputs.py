"""Every command's outputs: nothing is lost, nothing is half written, and each -o is honoured."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.cli.main import main

LETTERS = random_sequence("dna", 300)
FASTA = f">g\n{LETTERS}\n>g\n{LETTERS[5:]}\n>g.2\n{LETTERS[9:]}\n>h\n{LETTERS[:280]}\n"
ENDINGS = {
    "info": ("tsv", "csv"),
    "model": ("tsv", "gms"),
    "matches": ("paf", "tsv"),
    "compare": ("tsv", "groups.tsv"),
    "distances": ("phy", "nwk"),
    "dotplot": ("svg", "tsv"),
    "embed": ("tsv", "npy"),
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


@pytest.fixture(autouse=True)
def genes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.fa").write_text(FASTA)


def shell(line, **variables):
    script = f'gms() {{ "{sys.executable}" -m gms_core "$@"; }}; {line}'
    environment = os.environ | variables
    return subprocess.run(["sh", "-c", script], capture_output=True, text=True, env=environment)


@pytest.mark.parametrize("command", ENDINGS)
def test_each_of_several_outputs_is_what_it_would_be_alone(command):
    one, other = ENDINGS[command]
    assert main([command, "in.fa", "-o", f"a.{one}", "-o", f"a.{other}"]) == 0
    for ending in one, other:
        assert main([command, "in.fa", "-o", f"b.{ending}"]) == 0
        assert Path(f"a.{ending}").read_bytes() == Path(f"b.{ending}").read_bytes()
    assert Path(f"a.{one}").read_bytes() != Path(f"a.{other}").read_bytes()


@posix
def test_a_batch_fills_each_folder_also_from_a_pipe():
    assert shell("cat in.fa | gms batch - -j 1 -o a -o b").returncode == 0
    assert Path("a/summary.tsv").read_text() == Path("b/summary.tsv").read_text()
    assert Path("b/summary.tsv").read_text().count("\tok\t") == 4
    assert main(["batch", "a/summary.tsv", "-o", "a"]) == 2


@pytest.mark.parametrize("command", ENDINGS)
def test_an_input_under_any_name_and_a_read_only_file_are_left_alone(command, monkeypatch, capsys):
    name = f"link.{ENDINGS[command][0]}"
    os.link("in.fa", name)
    with Path("in.fa").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert main([command, "-", "-o", name]) == 2
    assert "would be lost" in capsys.readouterr().err
    Path("copy.fa").write_text(FASTA)
    Path(name).chmod(0o444)
    assert main([command, "copy.fa", "-o", name]) == 2
    assert "read-only" in capsys.readouterr().err
    assert Path(name).read_text() == FASTA


@posix
def test_an_input_is_not_appended_to_and_a_log_is_not_replaced():
    assert shell("gms info in.fa >> in.fa").returncode == 2
    assert Path("in.fa").read_text() == FASTA
    assert shell("echo first > log; gms info in.fa -o /dev/stdout >> log").returncode == 0
    assert Path("log").read_text().startswith("first\nid\t")


@posix
@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_a_short_write_is_a_failure(unbuffered):
    done = shell("ulimit -f 1; gms model in.fa > out.tsv", PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("gms: ")


@posix
def test_a_pipe_that_does_not_block_gets_every_byte():
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    with subprocess.Popen([sys.executable, "-m", "gms_core", "model", "in.fa"], stdout=theirs):
        os.close(theirs)
        with os.fdopen(ours, "rb") as pipe:
            data = pipe.read()
    assert main(["model", "in.fa", "-o", "whole.tsv"]) == 0
    assert data == Path("whole.tsv").read_bytes()


@posix
@pytest.mark.parametrize("line", ["info in.fa >&-", "info - <&-", "--version >&-"])
def test_a_closed_stream_gives_one_message(line):
    done = shell(f"gms {line}")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "is closed" in done.stderr


@posix
@pytest.mark.parametrize("redirection", ["2>&-", "2</dev/null"])
def test_notes_that_cannot_be_written_do_not_touch_the_results(redirection):
    done = shell(f"gms info in.fa {redirection}")
    assert (done.returncode, done.stdout) == (0, shell("gms info in.fa").stdout)


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_within_a_write_leaves_the_old_file_and_no_other(name, monkeypatch):
    number = getattr(signal, name)
    earlier = signal.signal(number, signal.SIG_DFL)  # the tests may run under nohup
    Path("out.tsv").write_text("old")
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(number))
    assert main(["info", "in.fa", "-o", "out.tsv"]) == 128 + number
    assert signal.signal(number, earlier) == signal.SIG_DFL
    assert sorted(path.name for path in Path().iterdir()) == ["in.fa", "out.tsv"]
    assert Path("out.tsv").read_text() == "old"


def test_every_record_has_a_name_of_its_own_in_paf(capsys):
    assert main(["matches", "in.fa"]) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    lengths = {(row[at], row[at + 1]) for row in rows for at in (0, 5)}
    assert len(dict(lengths)) == len(lengths) == 4
    assert ("g.2", "291") in lengths


@pytest.mark.parametrize("more", [[], ["--region", "1-500"]])
def test_a_saved_model_keeps_its_settings_under_another_method(more):
    gms.model(LETTERS * 2, match="any", dim=2, scan_size=20, samples=300).save("saved.gms")
    assert main(["model", "saved.gms", "--method", "tsne", *more, "-o", "new.gms"]) == 0
    settings = gms.load("new.gms").settings
    assert (settings.method, settings.match, settings.dim) == ("tsne", "any", 2)
    assert (settings.scan_size, settings.samples) == (20, 300)


def test_a_region_of_a_saved_loop_is_a_line_in_finer_detail():
    loop = gms.model(random_sequence("dna", 6000), match="any", circular=True)
    loop.save("saved.gms")
    assert main(["model", "saved.gms", "--region", "1-500", "-o", "new.gms"]) == 0
    settings = gms.load("new.gms").settings
    assert (settings.match, settings.circular) == ("any", False)
    assert settings.scan_size < loop.settings.scan_size
