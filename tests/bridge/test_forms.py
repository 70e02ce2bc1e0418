import pytest

from gms_core.bridge.names import camel
from gms_core.options.choices import METHODS, VIEWS


def fields_of(frame):
    return {field["name"]: field for field in frame["form"]["fields"]}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("view", [*(view for view in VIEWS if view != "surface"), "table"])
def test_the_form_holds_exactly_the_settings_that_act(page, dna, csv, view, method):
    page.read(**{"files": csv} if view == "table" else {"text": dna(40) * 2})
    fields = fields_of(page.run({"method": method} | ({} if view == "table" else {"match": view})))
    shown = {name: each["value"] for name, each in fields.items() if each["place"] != "matches"}
    assert shown == {camel(k): v for k, v in page.workspace.model.settings.acting().items()}
    assert [choice["value"] for choice in fields["method"]["choices"]] == list(METHODS)
    assert fields["method"]["place"] == ("main" if view == "table" else "more")


def test_the_fields_follow_the_input_and_the_other_settings(page, dna):
    page.read(dna(40))
    fields = fields_of(page.run({"scanSize": 8}))
    assert fields["scanSize"]["slider"]["max"] == 40
    assert "every 200 bases" in fields["decay"]["hint"]
    assert not {"stretch", "rounds", "cloneDecay", "nNeighbors"} & set(fields)
    assert {"rounds", "cloneDecay"} <= set(fields_of(page.run({"circular": True, "clones": 2})))


def test_the_limits_of_matches_shape_only_the_repeats(page, dna):
    page.read(dna(80))
    published = page.run({"minIdentity": 0.9})
    assert fields_of(published)["minIdentity"]["place"] == "matches"
    assert published["form"]["matchLimits"]
    repeats = page.run({"match": "any"})
    identity = fields_of(repeats)["minIdentity"]
    assert (identity["place"], identity["scale"]) == ("more", 100)
    assert not repeats["form"]["matchLimits"]


def test_only_settings_that_act_can_be_swept(page, dna):
    page.read(dna(40))

    def swept(**choices):
        return [each["name"] for each in page.run(choices)["form"]["sweeps"]]

    assert swept() == ["scanSize", "decay"]
    assert swept(method="tsne") == ["scanSize", "stretch"]
    assert swept(method="tsne", match="any") == ["scanSize", "minShare"]
