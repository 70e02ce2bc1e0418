import numpy as np
import pytest

import gms_core as gms
from gms_core.examples.catalogue import EXAMPLES


def test_several_files_are_read_as_one_input(page):
    summary = page.read(files={"a.fa": b">a\nACGTACGT\n", "b.fa": b">b\nACGTT\n"})
    assert summary["records"] == 2
    assert [line[:20] for line in summary["note"].split("\n")] == [
        "a.fa: FASTA: 8 bases",
        "b.fa: FASTA: 5 bases",
    ]


def test_a_bad_file_among_several_is_named(page):
    with pytest.raises(gms.InputError, match=r"^b\.fa: "):
        page.read(files={"a.fa": b">a\nACGTACGT\n", "b.fa": b">b\n"})


@pytest.mark.parametrize("match", ["phase", "any"])
def test_both_views_list_the_same_repeat(page, dna, match):
    page.read(dna(120) + dna(77, seed=1) + dna(120))
    page.run({"match": match})
    (found,) = page.steps("finding.matches")[-1]["matches"]
    assert found["target"]["start"] - found["query"]["start"] == 197
    assert len(page.workspace.matches) == 1


def test_the_control_is_another_order_of_the_same_symbols(page, dna):
    page.read(dna(150))
    page.run(scheme="symbol")
    control = page.steps("trials.control")[-1]
    (shuffled,) = page.workspace.control.records
    assert shuffled.sequence != dna(150)
    assert sorted(shuffled.sequence) == sorted(dna(150))
    assert 0 < control["fit"] < 1
    indices = page.call("trials.colour_control")["indices"]
    assert len(set(zip(shuffled.sequence, indices.tolist(), strict=True))) == 4


def test_a_control_without_matches_offers_no_weaker_ones(page, dna):
    page.read(dna(60) * 3)
    page.run({"match": "any"})
    remark = page.steps("trials.control")[-1]["remark"]
    assert page.workspace.control.problem.matches.weaker
    assert remark.startswith("Nothing bends the curve")
    assert "E-value" not in remark


def test_agreement_ends_with_a_value_for_each_symbol(page, dna):
    page.read(dna(100))
    page.run()
    last = page.steps("trials.agreement")[-1]
    assert len(last["profile"]) == 100
    assert 0 < last["overall"] <= 1


def test_a_sweep_gives_shapes_that_can_be_blended_and_leaves_the_model(page, dna):
    page.read(dna(10))
    page.run()
    model = page.workspace.model
    frames = [step for step in page.steps("sweeps.sweep", setting="scanSize") if step["shape"]]
    assert sorted(frame["value"] for frame in frames) == [3, 4, 5, 6, 8, 10]
    assert page.workspace.swept[frames[0]["value"]] is model
    assert len({frame["shape"]["coords"].shape for frame in frames}) == 1
    assert page.workspace.model is model


def test_an_export_during_a_sweep_is_of_the_swept_shape(page, other_page, dna):
    page.read(dna(30))
    page.run()
    page.steps("sweeps.sweep", setting="decay")
    assert (
        "decay 0.07" in page.call("exports.footer", legend=None, view={}, swept=0.07).notes[0].text
    )
    assert (
        "decay 0.04" in page.call("exports.footer", legend=None, view={}, swept=None).notes[0].text
    )
    data = page.call("exports.write", extension="gms", view={}, swept=0)
    assert other_page.read(files={"swept.gms": data})["saved"]["choices"]["decay"] == 0


def test_the_opening_holds_the_first_example_ready_to_draw(page):
    opening = page.call("opening.opening")
    assert [example["key"] for example in opening["examples"]] == [e.key for e in EXAMPLES]
    assert len(opening["frame"]["colouring"]["indices"]) == 708
    assert np.isfinite(opening["frame"]["shape"]["coords"]).all()
    for example in opening["examples"]:
        files = None if example["gzipped"] is None else {"input.gz": example["gzipped"].tobytes()}
        summary = page.read(example["text"], files, **example["reading"])
        assert (summary["kind"] == "table") == example["key"].startswith("spheres")


def test_a_saved_model_brings_back_the_colours_of_its_track(page, other_page, dna):
    page.read(f">gene\n{dna(100)}")
    track = {"name": "exons.bed", "data": b"gene\t10\t40\tfirst\ngene\t60\t90\tsecond\n"}
    before = page.run(scheme="track", track=track)["colouring"]
    data = page.call("exports.write", extension="gms", view={"colouring": "track"})

    saved = other_page.read(files={"gene.gms": data})["saved"]
    assert saved["view"] == {"colouring": "track"}
    shown = other_page.run(saved["choices"], origin="saved", scheme="track")
    assert shown["subject"]["schemes"][-1] == ("track", before["legend"]["title"])
    assert shown["colouring"]["legend"] == before["legend"]
    assert np.array_equal(shown["colouring"]["indices"], before["indices"])

    part = other_page.run(part=[{"record": 0, "start": 0, "end": 50}], scheme="track")
    assert part["colouring"]["scheme"] == "position"


def test_a_track_for_a_whole_file_finds_its_place_on_a_chosen_part(page, dna):
    page.read(f">first\n{dna(100)}\n>second\n{dna(100, 1)}")
    track = {"name": "values.txt", "data": b"0\n" * 150 + b"1\n" * 50}
    shown = page.run(part=[{"record": 1, "start": 20, "end": 80}], scheme="track", track=track)
    assert np.flatnonzero(np.diff(shown["colouring"]["indices"])).tolist() == [29]


def test_a_track_of_another_sequence_costs_its_colours_and_not_the_run(page, dna):
    page.read(f">chr1\n{dna(300)}\n")
    track = {"name": "a.bed", "data": b"chr2\t0\t9\n"}
    colouring = page.run({"samples": 100}, scheme="track", track=track)["colouring"]
    assert colouring["scheme"] == "position"
    assert "names other sequences" in colouring["note"]
