import numpy as np
import pytest

from benchmarks.planted import random_bases, spell
from gms_core import InputError


@pytest.fixture
def locus(page):
    rng = np.random.default_rng(0)
    left, extra, right = (spell(random_bases(rng, n)) for n in (299, 98, 300))
    plain, long = f"{left}AT{right}", f"{left}AG{extra}CT{right}"
    page.read(f">a\n{plain}\n>b\n{long}\n>c\n{long}\n")
    page.run()
    return page


def test_an_event_is_placed_in_the_reference_and_in_each_record(locus):
    found = locus.steps("comparing.compare", reference=0)[-1]["comparison"]
    (event,) = found["events"]
    assert (event["title"], event["where"], event["records"]) == (
        "insertion of 100",
        "after 300",
        [1, 2],
    )
    assert [tuple(place.values()) for place in event["places"]] == [
        (0, 299, 300),
        (1, 300, 400),
        (2, 300, 400),
    ]
    for form in found["formats"]:
        lines = locus.call("comparing.difference_file", name=form["name"]).splitlines()
        assert len(lines) == {"tsv": 3, "bed": 2, "groups": 4}[form["name"]]


def test_callouts_arrive_though_the_camera_turns_at_every_step(locus, monkeypatch):
    monkeypatch.setattr("gms_core.bridge.pacing._FIRST_SECONDS", 0)
    sight = {"view": {}, "width": 800, "height": 600, "radius": 3, "earlier": []}
    replies = (locus.call("labels.labels", **sight) for _ in range(50))
    assert not next(replies)["done"]
    placed = next(reply["labels"] for reply in replies if reply["done"])
    assert "Insertion, 100 bases, in 2 of 3" in [
        one["caption"]["text"] for one in placed if one["caption"]
    ]


def test_the_groups_keep_their_colours_for_any_reference(locus):
    def colour():
        legend = locus.call("colours.recolour", scheme="group", names={}, track=None)["legend"]
        return legend["swatches"]

    before = colour()
    for reference in 0, 1:
        groups = locus.steps("comparing.compare", reference=reference)[-1]["comparison"]["groups"]
        assert [group["records"] for group in groups] == [[1, 2], [0]]
        assert [group["colour"] for group in groups] == [swatch["colour"] for swatch in before]
        assert colour() == before


def test_another_input_has_no_differences_to_save(locus):
    locus.steps("comparing.compare", reference=0)
    locus.read(">x\nACGTTGCATTGACCAGTA\n>y\nACGTTGCATTGACCAGTT\n")
    locus.run()
    with pytest.raises(InputError, match="not been compared"):
        locus.call("comparing.difference_file", name="tsv")
