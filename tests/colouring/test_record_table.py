import pytest

import gms_core as gms
from gms_core.cli.main import main
from gms_core.colouring.schemes import colour
from gms_core.reading.tracks import parse_track
from gms_core.sequence.record import Record

RECORDS = [Record("GATTACAGGC" * 3 + "AC" * i, "dna", f"ref|NC_{i}.1|") for i in range(4)]
SHEET = "note,sample,host,site\nw,NC_2,pig,gut\nx,NC_0.1,cow,gut\ny,NC_1,pig,skin\nz,NC_9,hen,gut\n"


def labels(colouring, lengths):
    starts = [sum(lengths[:i]) for i in range(len(lengths))]
    return [colouring.legend.swatches[index].label for index in colouring.indices[starts]]


@pytest.mark.parametrize("separator", [",", "\t", ";"])
@pytest.mark.parametrize("match", ["any", "map"])
def test_records_take_the_colours_of_their_rows(separator, match):
    model, sheet = gms.model(RECORDS, match=match), SHEET.replace(",", separator)
    lengths = model.shape.lengths if model.records else [1] * 4
    by_host = colour(model, parse_track(sheet, RECORDS))
    assert by_host.legend.title == "host"
    assert labels(by_host, lengths) == ["cow", "pig", "pig", "no label"]
    by_site = colour(model, parse_track(sheet, RECORDS, column="site"))
    assert labels(by_site, lengths) == ["gut", "skin", "gut", "no label"]


@pytest.mark.parametrize("head", ["", "chrom\tstart\tend\tname\n"])
def test_bed_with_one_line_for_each_record_is_still_bed(head):
    track = parse_track(head + "".join(f"{r.id}\t1\t9\tgene\n" for r in RECORDS), RECORDS)
    assert [len(features) for features in track.features] == [1] * 4


@pytest.mark.parametrize("command", ["model", "embed"])
def test_the_flags_choose_a_column_and_a_saved_model_keeps_it(
    command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.fa").write_text("".join(f">{r.id}\n{r.sequence}\n" for r in RECORDS))
    (tmp_path / "s.csv").write_text(SHEET)
    flags = [command, "a.fa", "--track", "s.csv", "-o", "a.gms", "--column"]
    assert main([*flags, "site"]) == 0
    gms.load("a.gms").save("a.svg")
    assert ">skin<" in (tmp_path / "a.svg").read_text()
    assert main([*flags, "town"]) == 2
    assert "host" in capsys.readouterr().err
