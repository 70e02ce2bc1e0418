from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial import procrustes

import gms_core as gms
from gms_core.evolution.named import along, radius

U = np.linspace(0, 2 * np.pi, 200)
QUICK = {"generations": 3, "jobs": 1}


def doodle(seed):
    rng = np.random.default_rng(seed)
    bends = (np.outer(np.cos(k * U / 2 + rng.uniform(0, 6)), rng.normal(size=3)) for k in (1, 2, 4))
    return sum(bends)


@pytest.mark.parametrize("alphabet", ["dna", "rna", "protein", "text"])
def test_the_pasted_result_has_the_target_shape_and_the_stated_distance(alphabet):
    target = doodle(len(alphabet))
    best = gms.evolve(target, alphabet=alphabet, **QUICK)
    again = gms.model(best.sequence, **best.options)
    assert np.array_equal(again.coords, best.model.coords)
    assert procrustes(target, along(again))[2] == pytest.approx(best.distance, abs=1e-6)
    assert best.distance < 0.1 < 0.4 < best.scores[0]
    assert again.records[0].alphabet == alphabet


def test_later_generations_improve_on_the_annealed_founders():
    scores = gms.evolve("trefoil", generations=6, jobs=1).scores
    assert len(scores) == 7
    assert all(later <= earlier for earlier, later in pairwise(scores))
    assert scores[-1] < scores[1]


def test_a_seed_fixes_the_result_on_any_number_of_cores():
    one, two, other = (
        gms.evolve("star", length=240, generations=3, rng=seed, jobs=jobs)
        for seed, jobs in [(5, 1), (5, 2), (6, 1)]
    )
    assert (one.sequence, one.scores) == (two.sequence, two.scores)
    assert one.sequence != other.sequence


def test_every_step_has_a_result_and_pausing_changes_nothing():
    evolution = gms.Evolution("ring", length=120, **QUICK)
    evolution.step(5)
    early = evolution.state
    assert 0 < evolution.progress < 1
    assert np.array_equal(gms.model(early.sequence, **early.options).coords, early.model.coords)
    assert evolution.outcome().sequence == gms.evolve("ring", length=120, **QUICK).sequence


def test_a_restored_search_goes_on_as_if_it_had_not_stopped():
    early, whole = (gms.evolve("star", length=240, generations=n, jobs=1) for n in (3, 6))
    later = gms.Evolution("star", length=240, **QUICK)
    later.restore(early.sequence, early.options, early.scores)
    assert (later.outcome().sequence, later.outcome().scores) == (whole.sequence, whole.scores)
    with pytest.raises(gms.InputError, match="do not fit"):
        gms.Evolution("star", length=240).restore("ACGT", early.options, early.scores)


def test_what_is_given_is_kept_and_the_rest_suits_the_target():
    best = gms.evolve("ring", length=200, scan_size=10, decay=0.01, amplifier="hann", **QUICK)
    assert len(best.sequence) == 200
    assert best.options == {
        "match": "phase", "scan_size": 10, "decay": 0.01, "amplifier": "hann", "alphabet": "dna",
    }  # fmt: skip
    plain, knotted = (len(gms.Evolution(name).genome.first) for name in ("ring", "trefoil"))
    assert plain < knotted


def test_a_target_may_lie_anywhere_at_any_size():
    flat = np.c_[np.cos(U), np.sin(2 * U)]
    near, far = (gms.Evolution(points).goal.points for points in (flat, 1e6 + flat * 1e-3))
    assert np.allclose(near, far, atol=1e-5)


def test_another_sequence_takes_the_shape_of_a_model():
    letters = "".join(np.random.default_rng(1).choice(list("ACGT"), 240))
    target = gms.model(letters, scan_size=16)
    best = gms.evolve(target, **QUICK)
    assert len(best.sequence) == 240
    assert np.mean([a == b for a, b in zip(letters, best.sequence, strict=True)]) < 0.5
    assert procrustes(along(target), along(best.model))[2] < 0.1


def test_functions_are_lowered():
    compact, spread = (gms.evolve(name, length=240, **QUICK) for name in ("compact", "open"))
    assert radius(along(compact.model)) == compact.distance < radius(along(spread.model)) / 1.5
    rich = gms.evolve(lambda model: -model.records[0].sequence.count("G"), length=60, **QUICK)
    assert rich.distance == -rich.sequence.count("G") < rich.scores[0]
    assert rich.target is None


def test_the_overlay_lies_on_the_target_and_is_plotted():
    pytest.importorskip("matplotlib").use("agg")
    best = gms.evolve("heart", **QUICK)
    curve = best.overlay()
    assert np.square(curve - best.goal.at(len(curve))).sum(axis=1).mean() < 0.1
    shape, scores = (figure := best.plot()).axes
    assert np.allclose(shape.lines[0].get_xydata(), best.target[:, :2])
    assert tuple(scores.lines[0].get_ydata()) == best.scores
    pytest.importorskip("matplotlib.pyplot").close(figure)
    assert "image/png" in best._repr_mimebundle_()


@pytest.mark.parametrize(
    ("target", "options", "words"),
    [
        ("hart", {}, "neither a file nor a named target"),
        ("ACGT" * 2000, {}, "neither a file nor a named target"),
        (np.zeros((5, 4)), {}, "2 or 3 columns"),
        ([[0, 1], [2]], {}, "2 or 3 columns"),
        (None, {}, "2 or 3 columns"),
        (np.ones((5, 3)), {}, "are the same"),
        ([[0, 1], [np.nan, 2]], {}, "missing or infinite"),
        (lambda model: "low", {}, "Return one number"),
        (lambda model: np.nan, {}, "Return one number"),
        ("ring", {"length": 11}, "12 to 10,000"),
        ("ring", {"length": 10_001}, "12 to 10,000"),
        ("ring", {"length": 1000, "scan_size": 4}, "from 5 to 500"),
        ("ring", {"alphabet": "greek"}, "no alphabet"),
        ("ring", {"generations": 0}, "generations"),
        ("ring", {"decay": -1}, "decay"),
        ("ring", {"synonymous": True}, "need a sequence to start from"),
        ("ring", {"locked": [3]}, "need a sequence to start from"),
        ("ring", {"start": "ACGT" * 9, "length": 50}, "Leave the length out"),
        ("ring", {"start": ["ACGT" * 9] * 2}, "one sequence"),
        ("ring", {"start": "ACGT" * 9, "locked": [36]}, "outside the start"),
        ("ring", {"start": "ACGT" * 9, "locked": "1-3"}, "whole positions"),
        ("ring", {"start": "ACGT" * 9, "locked": [range(36)]}, "No position is free"),
        ("ring", {"start": "MKVLEPQW" * 9, "synonymous": True}, "Only DNA and RNA"),
    ],
    ids=lambda value: str(value)[:24] if isinstance(value, str | dict) else "",
)
def test_bad_input_is_refused_with_its_cause(target, options, words):
    with pytest.raises(gms.InputError, match=words):
        gms.evolve(target, **{**QUICK, **options})
