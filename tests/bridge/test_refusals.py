import pytest


def refused(page, choices, optional=None):
    optional = [*choices] if optional is None else optional
    return page.call("runs.refused", choices=choices, part=None, optional=optional)


@pytest.mark.parametrize(
    ("choices", "names"),
    [
        ({"scanSize": 200, "decay": 0.1}, {"scanSize"}),
        ({"scanSize": 200, "dim": 1, "rounds": 3, "circular": True}, {"scanSize", "dim"}),
        ({"rounds": 3, "clones": 2}, {"rounds"}),
        ({"perplexity": 0, "minLength": -1, "scanSize": 7}, {"perplexity", "minLength"}),
        ({"scanSize": 7, "fromALaterVersion": 1}, set()),
    ],
)
def test_only_the_choices_that_stand_in_the_way_are_given_up(page, dna, choices, names):
    page.read(dna(60))
    assert set(refused(page, choices)["names"]) == names
    assert page.run({name: choices[name] for name in choices.keys() - names})["done"]


def test_the_note_names_the_settings_as_the_page_does(page, dna):
    page.read(dna(60))
    assert refused(page, {"scanSize": 200})["note"].endswith(": Scan size.")


def test_nothing_sound_is_given_up_for_a_fault_that_lies_elsewhere(page, dna):
    page.read(dna(60))
    choices = {"scanSize": 200, "clones": 2, "perplexity": 0}
    assert refused(page, choices, ["clones", "perplexity"])["names"] == ["perplexity"]
    page.read("A")
    assert refused(page, {"scanSize": 5})["names"] == []
