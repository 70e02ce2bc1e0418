import numpy as np

import gms_core as gms
from gms_core.analysis.diagonals import are_dense


def view(start, length):
    return {"start": start, "end": start + length}


def test_the_map_is_measured_again_for_a_view_and_for_a_new_input(page, dna):
    letters = dna(20_000) * 2
    page.read(letters)
    page.run({"samples": 100})
    whole = page.steps("plots.identities", x=view(0, 40_000), y=view(0, 40_000))[-1]["identities"]
    np.testing.assert_array_equal(whole["cells"], gms.identity(letters, window=120).matrix)
    square = {"x": view(100.5, 3000), "y": view(20_100.2, 3000)}
    part = page.steps("plots.identities", **square)[-1]["identities"]
    assert (part["window"], part["xs"][0], part["ys"][0]) == (30, 90, 20_100)
    assert (part["cells"].max(axis=1)[:-1] == 1).all()
    svg = page.call(
        "plots.write", plot="identity", extension="svg", names={"0": "mine"}, hidden=[], **square
    )
    assert b"<title>mine</title>" in svg

    page.read(dna(24_000, 1))
    page.run({"samples": 100})
    assert not page.steps("plots.identities", **square)[-1]["identities"]["cells"].any()


def test_identity_is_preferred_where_matches_are_dense_or_listed_in_part(page, dna):
    def prefers(text):
        page.read(text)
        page.run({"match": "any", "samples": 100})
        page.steps("finding.matches")
        return page.call("plots.prefers_identity")

    assert not prefers(dna(500) + dna(2000, 1) + dna(500))
    assert prefers(dna(2000) + dna(50, 1) * 200)
    relatives = "".join(f">r{n}\n{dna(20_000)}{dna(20, n + 1)}\n" for n in range(20))
    assert prefers(relatives)
    assert not are_dense(page.workspace.matches, page.workspace.records)
