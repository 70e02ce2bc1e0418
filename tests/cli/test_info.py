import gzip
import io
import sys

from gms_core.cli.main import main

FASTA = b">=cmd() \x1b[2J [topology=circular]\nAC-GTACGTACGT\n>p\nMKLEF\n"


def test_info_lists_each_record_and_reports_what_it_dropped(tmp_path, capsys):
    path = tmp_path / "two.fasta"
    path.write_bytes(FASTA)
    assert main(["info", str(path)]) == 0
    out, err = capsys.readouterr()
    assert [line.split("\t") for line in out.splitlines()] == [
        ["id", "length", "alphabet", "topology", "features", "description"],
        ["'=cmd()", "12", "dna", "circular", "0", r"\x1b[2J [topology=circular]"],
        ["p", "5", "protein", "linear", "0", ""],
    ]
    assert "Dropped 1 alignment gap" in err


def test_standard_input_takes_the_reading_flags(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"a cat a tag"))))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["info", "-", "--unit", "word", "--circular"]) == 0
    assert (
        capsys.readouterr().out.splitlines()[1].startswith("sequence  4       text      circular")
    )


def test_bad_input_gives_one_message_and_status_2(tmp_path, capsys):
    assert main(["info", str(tmp_path)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


def test_an_encoding_can_be_named_and_is_reported(tmp_path, capsys):
    (path := tmp_path / "gene.fa").write_bytes(">ген\nACGT\n".encode("cp866"))
    assert main(["info", str(path), "--encoding", "cp866"]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines()[1].startswith("ген\t")
    assert "Decoded as cp866." in err
