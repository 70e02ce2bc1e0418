import itertools

import numpy as np
import pytest

import gms_core as gms
from gms_core.bridge import pacing
from gms_core.models.default_view import LONGEST_PUBLISHED
from gms_core.options.choices import METHODS

VIEW = {"camera": None, "colouring": "symbol", "hidden": [], "names": {"0": "mine"}}


def test_a_run_gives_the_curve_of_the_library(page, dna):
    page.read(dna(200))
    frame = page.run({"scanSize": 8, "samples": 900})
    expected = gms.model(dna(200), scan_size=8, samples=900)
    np.testing.assert_array_equal(frame["shape"]["coords"], expected.coords)
    assert len(frame["colouring"]["indices"]) == 200
    assert "knots" not in frame


def test_the_records_are_sent_only_when_they_change(page, dna):
    page.read(dna(80))
    assert "subject" in page.run()
    assert "subject" not in page.run({"decay": 0}, origin="shown")
    assert page.run({"circular": True})["subject"]["sequences"]["circular"].all()
    page.read(dna(90))
    assert page.run()["subject"]["sequences"]["starts"].tolist() == [0, 90]


@pytest.mark.parametrize(
    ("length", "match", "in_format_1"),
    [(LONGEST_PUBLISHED, "phase", "phase"), (LONGEST_PUBLISHED + 1, "composition", "any")],
)
def test_a_setting_leaves_the_choice_of_view_to_the_input(page, dna, length, match, in_format_1):
    page.read(dna(length))
    frame = page.run({"scanSize": 100})
    assert frame["form"]["fields"][0]["value"] == match
    assert frame["details"].startswith("Shown as")
    frame = page.run({"scanSize": 100, "match": "by length"})
    assert frame["form"]["fields"][0]["value"] == in_format_1


def test_the_repeats_view_says_what_bends_its_curve(page, dna):
    page.read(dna(300))
    assert "No significant match" in page.run({"match": "any"})["remark"]
    page.read(dna(150) * 2)
    assert page.run({"match": "any"})["remark"].endswith("along its repeats: 1 tandem.")
    assert "within the limits" in page.run({"match": "any", "minLength": 1000})["remark"]
    page.read(f">a\n{dna(150)}\n>b\n{dna(150)}")
    assert page.run({"match": "any"})["remark"].startswith("Both records run together")
    assert page.run({"match": "phase"})["remark"].startswith("The curve runs from the first")


def test_the_knots_of_a_morphed_shape_bring_it_back(page, other_page, dna):
    page.read(dna(200))
    page.run({"scanSize": 4})
    morphed = page.run({"scanSize": 9}, origin="shown")
    other_page.read(dna(200))
    again = other_page.run({"scanSize": 9}, origin="saved", knots=morphed["knots"].ravel())
    np.testing.assert_array_equal(again["shape"]["coords"], morphed["shape"]["coords"])


def test_knots_that_do_not_fit_give_way_to_a_fresh_fold(page, dna):
    page.read(dna(100))
    stale = page.run(origin="saved", knots=np.zeros(7, np.float32))
    np.testing.assert_array_equal(stale["shape"]["coords"], gms.model(dna(100)).coords)


def test_a_refused_setting_loses_nothing(page, dna):
    page.read(dna(50))
    page.run()
    model = page.workspace.model
    page.read(dna(5))
    with pytest.raises(gms.InputError, match="scan size"):
        page.run({"scanSize": 40})
    assert page.workspace.model is model
    assert "subject" in page.run()


def test_a_region_remembers_its_place_in_its_record(page, dna):
    page.read(f">gene\n{dna(300)}")
    sequences = page.run(part=[{"record": 0, "start": 100, "end": 160}])["subject"]["sequences"]
    assert bytes(sequences["codes"]).decode() == dna(300)[100:160]
    assert sequences["origins"] == [{"name": "gene", "offset": 100, "period": None}]
    (hit,) = page.call("tracing.search", query="11..20", names={})[0]["hits"]
    assert (hit["start"], hit["end"]) == (10, 20)
    fasta = page.call("tracing.fasta", places=[hit], strand=1, names={})
    assert fasta.split() == [">gene:111-120", dna(300)[110:120]]


def test_a_region_outside_the_input_is_refused(page, dna):
    page.read(dna(50))
    with pytest.raises(gms.InputError, match="not in this input"):
        page.run(part=[{"record": 3, "start": 0, "end": 20}])


def test_a_gms_file_opens_as_it_was_saved(page, other_page, dna):
    page.read(dna(150))
    page.run(scheme="symbol")
    shown = page.run({"scanSize": 5}, origin="shown")
    data = page.call("exports.write", extension="gms", view=VIEW)
    saved = other_page.read(files={"renamed.bin": data})["saved"]
    assert saved["view"] == VIEW
    opened = other_page.run(saved["choices"], origin="saved")
    np.testing.assert_array_equal(opened["shape"]["coords"], shown["shape"]["coords"])


def test_a_colouring_that_does_not_apply_gives_way_to_the_default(page):
    page.read("one fish two fish red fish blue fish")
    assert page.run(scheme="gc")["colouring"]["scheme"] == "position"


def test_a_colouring_of_the_shape_is_measured_on_the_finished_curve(page, dna):
    page.read(dna(150))
    colouring = page.run(scheme="curvature")["colouring"]
    again = page.call("colours.recolour", scheme="curvature", names={}, track=None)
    np.testing.assert_array_equal(colouring["indices"], again["indices"])


def test_a_table_is_mapped_and_coloured_by_its_label(page, csv):
    summary = page.read(files=csv)
    assert [c["title"] for c in summary["layout"]["columns"] if c["role"] == "value"] == [*"xyz"]
    frame = page.run({"dim": 3})
    assert frame["shape"]["coords"].shape == (60, 3)
    assert frame["colouring"]["legend"]["title"] == "kind"
    exported = page.call("exports.write", extension="tsv", view=VIEW).decode()
    assert len([line for line in exported.splitlines() if not line.startswith("#")]) == 61


@pytest.mark.parametrize("method", METHODS)
def test_a_map_opens_from_its_gms_file_as_it_was_saved(page, other_page, csv, method):
    page.read(files=csv)
    shown = page.run({"method": method})
    view = {"colouring": "kind", "slide": [0.25, 0.5]}
    data = page.call("exports.write", extension="gms", view=view)
    summary = other_page.read(files={"points.gms": data})
    assert (summary["kind"], summary["saved"]["view"]) == ("table", view)
    opened = other_page.run(summary["saved"]["choices"], origin="saved")
    np.testing.assert_equal(opened["shape"], shown["shape"])
    np.testing.assert_equal(opened["subject"], shown["subject"])
    assert opened["form"] == shown["form"]


def test_a_map_follows_from_its_settings_so_a_link_needs_no_points(page, csv):
    page.read(files=csv)
    page.run()
    changed = page.run({"nNeighbors": 12}, origin="shown")
    assert "knots" not in changed
    np.testing.assert_equal(changed["shape"], page.run({"nNeighbors": 12})["shape"])


def test_every_format_in_the_menu_can_be_written(page, csv, dna):
    menus = []
    for source in ({"files": csv}, {"text": dna(60)}):
        page.read(**source)
        menus.append({each["extension"] for each in page.run()["subject"]["formats"]})
        assert all(page.call("exports.write", extension=each, view={}) for each in menus[-1])
    assert {"gms", "html", "glb"} <= menus[0]
    assert {"stl", "cif"} <= menus[1] - menus[0]


def test_previews_that_are_slow_to_sample_are_spaced_out(dna, monkeypatch):
    clock = itertools.count()  # each reading is a second later, so a preview takes one
    monkeypatch.setattr(pacing, "perf_counter", lambda: next(clock))
    folding = gms.fold(dna(300))
    monkeypatch.setattr(folding, "advance", lambda seconds: folding.step())
    *frames, last = (stage.frame for stage in pacing.stages(folding))
    shown = [index for index, frame in enumerate(frames) if frame["shape"]]
    assert len(shown) > 1
    assert min(np.diff(shown)) > 5
    np.testing.assert_array_equal(last["shape"]["coords"], gms.model(dna(300)).coords)
