import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

import gms_core as gms
from benchmarks.generated import random_sequence
from benchmarks.islands import species
from gms_core.options.choices import METHODS


def width(model):
    spread = np.linalg.svd(model.coords[::50] - model.coords.mean(axis=0))[1]
    return spread[1] / spread[0]


def test_shuffled_letters_stay_a_line_and_say_so():
    model = gms.model(random_sequence("dna", 30_000), match="composition")
    assert width(model) < 0.01
    assert model.problem.remark(model.names).startswith("Nothing bends the curve")


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"rpm"}))
def test_islands_from_one_donor_meet_and_one_from_another_does_not(method):
    rng = np.random.default_rng(3)
    host, donor, other = species(rng, 90_000), species(rng, 10_000), species(rng, 5000)
    parts = host[:20_000], donor[:5000], host[20_000:45_000], other, host[45_000:70_000]
    model = gms.model(
        "".join([*parts, donor[5000:], host[70_000:]]), match="composition", method=method
    )
    first, stranger, second = model.at([22_500, 52_500, 82_500])
    rest = model.at(np.r_[0:15_000:500, 30_000:45_000:500, 60_000:75_000:500])
    apart = np.linalg.norm(first - second)
    assert apart < cdist([first, second], rest).min()
    assert 2 * apart < np.linalg.norm(first - stranger)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("turns", [4, 7])
def test_the_like_parts_of_a_text_from_two_sources_come_together(seed, turns):
    rng = np.random.default_rng(seed)
    common = 1 / np.arange(1, 1501)
    sources = [common * rng.gamma(2, size=len(common)) for _ in range(2)]
    parts = [rng.choice(1500, 1200, p=sources[n % 2] / sources[n % 2].sum()) for n in range(turns)]
    words = "\n".join(f"w{number}" for number in np.concatenate(parts))
    model = gms.model(gms.Record(words, "text", unit="word"))
    middles = model.at(600 + 1200 * np.arange(turns))
    apart = cdist(middles, middles) + np.diag(np.full(turns, np.inf))
    assert model.settings.match == "composition"
    np.testing.assert_array_equal(apart.argmin(axis=1) % 2, np.arange(turns) % 2)


def test_contigs_of_one_origin_lie_together_whatever_their_strand():
    rng = np.random.default_rng(0)
    genomes = [species(rng, 30_000) for _ in range(3)]
    contigs = [
        genome[start : start + 10_000] for start in (0, 10_000, 20_000) for genome in genomes
    ]
    contigs[3:6] = [c.translate(str.maketrans("ACGT", "TGCA"))[::-1] for c in contigs[3:6]]
    model = gms.model(contigs, match="composition")
    middles = np.array([model.coords[curve].mean(axis=0) for curve in model.curves])
    are_kin = pdist(np.arange(9)[:, None] % 3) == 0
    assert 2 * pdist(middles)[are_kin].max() < pdist(middles)[~are_kin].min()


def test_two_replichores_part_on_a_closed_curve_unless_strands_count_alike():
    rng = np.random.default_rng(0)
    skews = [0.25, 0.23, 0.27, 0.25], [0.25, 0.27, 0.23, 0.25]
    bases = "".join("".join(rng.choice(list("ACGT"), 150_000, p=skew)) for skew in skews)
    model = gms.model(bases, circular=True)
    np.testing.assert_allclose(model.coords[0], model.coords[-1], atol=1e-4)
    for both_strands in False, True:
        found = gms.stretches(bases, circular=True, both_strands=both_strands)
        assert any(each.end - each.start > 100_000 for each in found) != both_strands
    levels = gms.colour(model, "skew").indices
    assert levels[10_000:140_000].min() > 127 > levels[160_000:290_000].max()


def test_a_saved_model_opens_with_its_view_and_its_stretches(tmp_path):
    rng = np.random.default_rng(0)
    model = gms.model(species(rng, 20_000) + species(rng, 4000), word_length=2)
    model.save(tmp_path / "a.gms")
    loaded = gms.load(tmp_path / "a.gms")
    assert loaded.settings == model.settings
    np.testing.assert_array_equal(loaded.coords, model.coords)
    colours = [gms.colour(each, "stretch") for each in (loaded, model)]
    assert colours[0].legend == colours[1].legend
    assert colours[0].indices[22_000] != colours[0].indices[10_000]
