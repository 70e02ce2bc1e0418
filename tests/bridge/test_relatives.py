"""What the page is told of related records: branches, colours, lanes and the list's note."""

import numpy as np
import pytest

import gms_core as gms
from gms_core.examples.haplotypes import simulated_haplotypes
from gms_core.export.archive import dump

HAPLOTYPES = simulated_haplotypes()
RECORDS = gms.parse(HAPLOTYPES)


def carriers(trait):
    return [number for number, record in enumerate(RECORDS) if trait in record.description]


def branches_along(page, record, length):
    replies = [
        page.call("branches.branch", record=record, position=position)
        for position in range(0, length, 50)
    ]
    return [
        {**reply, "groups": {g["title"]: g["records"] for g in reply["groups"]}}
        for reply in replies
    ]


@pytest.fixture
def locus(page):
    page.read(HAPLOTYPES)
    return page.run()


def test_each_variant_of_the_example_names_its_carriers(page, locus):
    groups = [branch["groups"] for branch in branches_along(page, 0, len(RECORDS[0]))]
    assert any(each.get("Without it") == carriers("deletion") for each in groups)
    assert any(each.get("Run once, the other way") == carriers("inversion") for each in groups)
    by_copies = {"Run once": 1, "Run twice": 2, "Run 3 times": 3}
    assert {title: carriers(f"{n} cop") for title, n in by_copies.items()} in groups
    assert not any("both ways" in title for each in groups for title in each)


def test_an_insertion_is_measured_and_lit_in_every_carrier(page, locus):
    inserted = carriers("insertion")
    along = branches_along(page, inserted[0], len(RECORDS[inserted[0]]))
    branch = next(each for each in along if each["groups"].get("Run once") == inserted)
    about, length, rest = branch["summary"].split(" ", 2)
    assert (about, rest) == ("About", "bases, in 6 of 24 records")
    assert int(length) == pytest.approx(420, abs=50)
    assert [place["record"] for place in branch["places"]] == inserted
    for place in branch["places"]:
        record = RECORDS[place["record"]]
        middle = len(record) - 470 if "other strand" in record.description else 470
        assert (place["start"] + place["end"]) / 2 == pytest.approx(middle, abs=50)


@pytest.mark.parametrize("origin", [0, 4000])
def test_a_loop_is_measured_whole_wherever_a_circle_begins(page, dna, origin):
    stem = dna(3000, 1)
    other_strand = stem[::-1].translate(str.maketrans("ACGT", "TGCA"))
    circle = dna(8000) + stem + dna(2000, 2) + other_strand
    page.read(circle[origin:] + circle[:origin])
    page.run({"circular": True})
    loop, arm = (
        page.call("branches.branch", record=0, position=at)["summary"]
        for at in (1000, 9500 - origin)
    )
    assert [float(each.split()[1]) for each in (loop, arm)] == pytest.approx([8, 3], abs=0.2)
    assert loop.endswith("kb, run once")
    assert arm.endswith("kb, run twice, both ways")


@pytest.mark.parametrize("view", ["phase", "any"])
def test_there_is_no_branch_without_a_graph(page, dna, view):
    page.read(dna(300))
    assert page.run({"match": view})["shape"]["laneGap"] is None
    assert page.call("branches.branch", record=0, position=10) is None


def test_the_default_colouring_follows_the_view(page, dna):
    left, middle, right = (dna(400, seed) for seed in range(3))
    inverted = middle[::-1].translate(str.maketrans("ACGT", "TGCA"))
    page.read(f">a\n{left}{middle}{right}\n>b\n{left}{inverted}{right}\n")
    schemes = [
        page.run({"match": view})["colouring"]["scheme"] for view in ("phase", "any", "phase")
    ]
    assert schemes == ["record", "strand", "record"]


@pytest.mark.parametrize("scheme", ["identity", "strand", "parting"])
def test_colours_of_relatives_reach_the_control_and_a_saved_file(page, other_page, dna, scheme):
    page.read(f">a\n{dna(900)}\n>b\n{dna(400)}{dna(200, 1)}{dna(900)[400:]}\n")
    colouring = page.run(scheme=scheme)["colouring"]
    assert colouring["scheme"] == scheme
    page.steps("trials.control")
    control = page.call("trials.colour_control")
    assert control["scheme"] == scheme
    assert len(np.unique(control["indices"])) == 1 < len(np.unique(colouring["indices"]))
    other_page.read(files={"saved.gms": dump(page.workspace.model)})
    restored = other_page.run(origin="saved", scheme=scheme)["colouring"]
    np.testing.assert_array_equal(restored["indices"], colouring["indices"])


def test_the_lane_gap_is_the_distance_between_two_strands_and_is_saved(page, other_page, dna):
    page.read(f">a\n{dna(3000)}\n>b\n{dna(3000)}\n")
    shape = page.run()["shape"]
    one, other = (page.workspace.model.at(1500, record) for record in (0, 1))
    assert shape["laneGap"] == pytest.approx(np.linalg.norm(one - other), rel=0.5)
    other_page.read(files={"saved.gms": dump(page.workspace.model)})
    assert other_page.run(origin="saved")["shape"]["laneGap"] == pytest.approx(shape["laneGap"])


def test_the_list_of_matches_says_that_it_holds_not_every_pair(page, dna):
    page.read("".join(f">r{number}\n{dna(5000)}\n" for number in range(30)))
    page.run()
    assert "against one of them" in page.steps("finding.matches")[-1]["note"]


def test_a_sweep_of_the_weakest_match_draws_links_into_the_shape(page, dna):
    slight, strong = dna(150, 1), dna(3000, 2)
    parts = slight, strong, strong, slight
    page.read("".join(part + dna(3000, seed) for seed, part in enumerate(parts, 3)))
    page.run()
    steps = page.steps("sweeps.sweep", setting="minShare")
    shapes = {step["value"]: step["shape"] for step in steps if step["shape"]}
    assert shapes[0.5]["links"]["records"].tolist() == [0, 0]
    assert shapes[0]["links"] is None
    assert len({shape["coords"].shape for shape in shapes.values()}) == 1
