"""The shape of related records is their graph."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist, squareform

import gms_core as gms
from benchmarks.generated import random_sequence
from benchmarks.loci import clades, haplotypes
from benchmarks.planted import mutate, random_bases, spell
from benchmarks.quality import closeness, disparity
from gms_core.alignment.match import Matches
from gms_core.colouring.schemes import default_scheme
from gms_core.export.formats import to_bytes
from gms_core.graph import sequence_graph
from gms_core.graph.agreement import swelling
from gms_core.graph.branches import branch_at
from gms_core.sequence.strands import reverse_complement

SCALE = 300


def dna(length, seed):
    return random_sequence("dna", length, seed)


def along(model, record=0, count=200):
    return model.at(np.linspace(0, len(model.records[record]) - 1, count), record)


def loops(model):
    """The independent cycles of a connected graph that are longer than a junction's own."""
    graph = model.problem.graph
    ends, paths = graph.edges.ends, model.problem.paths.lengths
    depth = paths[graph.termini[0, 0]]
    farthest = [n for n in range(graph.count) if (depth[ends[::-1][ends == n]] <= depth[n]).all()]
    peaks = [n for n in farthest if depth[n] >= depth[paths[n] < 4].max()]
    return len({tuple(paths[n, peaks] < 4) for n in peaks}) - 1


# Eight haplotypes are all compared with each other, and sixteen are past that.
@pytest.mark.parametrize("count", [8, 16, 60])
def test_haplotypes_are_a_ring_with_flanks_and_a_loop(count):
    sequences, origins = haplotypes(count, seed=count, scale=SCALE)
    model, rng = gms.model(sequences), np.random.default_rng(0)
    assert loops(model) == 2
    records = rng.integers(count, size=400)
    places = [rng.integers(len(origins[record])) for record in records]
    points = np.concatenate([model.at(p, r) for p, r in zip(places, records, strict=True)])
    homologous = pdist([[origins[r][p]] for p, r in zip(places, records, strict=True)]) < SCALE / 4
    assert np.median(pdist(points)[homologous]) < 0.1 * np.median(pdist(points))
    assert np.flatnonzero(model.problem.graph.turned).tolist() == [*range(2, count, 3)]


@pytest.mark.parametrize("count", [3, 8, 16])
def test_order_and_strand_do_not_change_the_shape(count):
    sequences, _ = haplotypes(count, seed=1, scale=SCALE)
    order = np.random.default_rng(count).permutation(count)
    others = [reverse_complement(sequences[r]) if r % 2 else sequences[r] for r in order]
    one, other = gms.model(sequences), gms.model(others)
    before = np.concatenate([along(one, r)[:: -1 if r % 2 else 1] for r in order])
    assert disparity(before, np.concatenate([along(other, r) for r in range(count)])) < 1e-3


@pytest.mark.parametrize(("count", "length"), [(12, 3000), (120, 1000)])
def test_kin_lie_together_and_no_two_strands_meet(count, length):
    sequences, clade = clades(count, length, seed=2)
    model = gms.model(sequences)
    apart = squareform(pdist([along(model, r).ravel() for r in range(count)]))
    assert (clade[apart.argsort(axis=1)[:, 1:3]] == clade[:, None]).mean() > 0.95
    assert np.sort(apart, axis=1)[:, 1].min() > 0.01 * apart.max()


def test_an_inversion_is_a_loop_in_the_colour_of_the_other_strand():
    left, middle, right = dna(5000, 1), dna(2000, 2), dna(4000, 3)
    turned = reverse_complement(left + reverse_complement(middle) + right)
    model = gms.model([left + middle + right, turned])
    assert loops(model) == 1
    assert default_scheme(model) == "strand"
    colouring = gms.colour(model, "strand")
    inverted = [swatch.label for swatch in colouring.legend.swatches].index("inverted")
    found = np.flatnonzero(colouring.indices == inverted) - 11_000
    assert found[[0, -1]] == pytest.approx([4000, 6000], abs=100)
    assert len(found) == pytest.approx(2000, abs=150)
    assert "strand: sequence_2" in model.problem.remark(model.names)


def test_a_branch_says_who_takes_it_and_how_long_it_is():
    left, extra, right = dna(6000, 1), dna(1500, 2), dna(6000, 3)
    model = gms.model([left + extra * has + right for has in (0, 1, 0, 1, 1)])
    branch = branch_at(model.problem.graph, 3, 6700)
    assert branch.records == [1, 3, 4]
    assert (branch.start, branch.end) == pytest.approx((6000, 7500), abs=model.settings.scan_size)
    assert branch_at(model.problem.graph, 0, 100).records == [0, 1, 2, 3, 4]


def test_slight_matches_are_links_until_they_are_admitted():
    large, small = dna(4000, 1), dna(200, 2)
    parts = [dna(3000, 3), large, dna(4000, 4), small, dna(5000, 5), large, dna(3000, 6)]
    plain = gms.model("".join([*parts, dna(200, 7), dna(500, 8)]), match="any")
    sequence = "".join([*parts, small, dna(500, 8)])
    model, admitted = (
        gms.model(sequence, match="any"),
        gms.model(sequence, match="any", min_share=0),
    )
    assert len(model.matches) == 2
    assert disparity(along(plain), along(model)) < 0.01
    assert "1 slight or short match" in to_bytes(model, "svg").decode()
    ends = np.array([11_100, 23_300])
    for shown in model, gms.load(to_bytes(model, "gms")):
        link = shown.shape.geometry.links["coords"][[0, -1]]
        assert cdist(link, model.at(ends)).min(axis=1).max() < 0.01 * np.ptp(model.coords)
    assert admitted.shape.geometry.links is None
    assert closeness(admitted.at(ends[:1]), admitted.at(ends[1:]), admitted.coords) < 0.1


def test_a_small_array_is_a_ring_run_once_for_each_copy():
    model = gms.model(dna(30_000, 1) + dna(1500, 2) * 20 + dna(30_000, 3), match="any")
    places = np.linspace(32_000, 55_000, 200)
    whole, half = (
        np.linalg.norm(model.at(places) - model.at(places + lag), axis=1) for lag in (1500, 750)
    )
    assert np.median(whole) < 0.2 * np.median(half)
    assert np.median(half) > 0.03 * np.ptp(model.coords)


def test_two_records_that_only_match_a_third_are_glued_too():
    gene = dna(2000, 1)
    model = gms.model([gene + dna(300, 2), gene + dna(200, 3), gene])
    through_third = Matches(m for m in model.matches if m.target.record == 2)
    assert len(through_third) == 2
    again = gms.Folding(model.records, model.settings, matches=through_third).result()
    places = np.arange(1900.0)
    assert closeness(again.at(places, 0), again.at(places, 1), again.coords) < 0.1


def test_a_circle_that_is_opened_at_other_places_is_one_ring_without_tails():
    circle = dna(20_000, 5)
    model = gms.model([circle[cut:] + circle[:cut] for cut in (0, 700, 9000, 19_400)])
    graph = model.problem.graph
    assert not graph.left_out
    assert np.bincount(graph.edges.ends.ravel()).min() == 2


def test_unrelated_families_do_not_share_a_colour():
    sequences = [s for seed in range(3) for s in clades(10, 600, seed)[0]]
    model = gms.model([*sequences, dna(600, 99)])
    assert model.problem.remark(model.names) == "30 records run in 3 bundles, and 1 alone."
    shades = gms.colour(model, "record").indices[:-600:600].reshape(3, 10)
    assert sum(len(set(family)) for family in shades.tolist()) == len(np.unique(shades))


def test_unrelated_records_are_not_called_alike():
    legend = gms.colour(gms.model([dna(300, seed) for seed in range(30)]), "record").legend
    assert not any("like" in swatch.label for swatch in legend.swatches)
    assert legend.swatches[-1].label == "6 others"


def test_evenly_spread_changes_do_not_swell_a_bundle():
    rng = np.random.default_rng(0)
    root = random_bases(rng, 1500)
    model = gms.model([spell(mutate(rng, root, 0.1)) for _ in range(20)])
    assert swelling(model.records, model.problem.graph).max() < 1.3


def test_a_graph_past_the_most_steps_keeps_its_shape(monkeypatch):
    sequences, _ = haplotypes(6, scale=SCALE)
    whole = gms.model(sequences)
    monkeypatch.setattr(sequence_graph, "MOST_STEPS", 45)
    coarse = gms.model(sequences)
    assert coarse.problem.graph.count < 0.7 * whole.problem.graph.count
    assert loops(coarse) == loops(whole) == 2


PARTS = [dna(size, size) for size in (7, 40, 90, 200, 450)] + ["N" * 60, "A" * 50, "CAG" * 30]


@settings(max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.lists(st.tuples(st.sampled_from(PARTS), st.booleans()), min_size=1, max_size=6),
            st.booleans(),
        ),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([{}, {"dim": 2}, {"clones": 2}, {"min_share": 0}, {"scan_size": 2}]),
)
def test_any_arrangement_of_parts_gives_unbroken_curves(plans, options):
    records = []
    for parts, circular in plans:
        letters = "".join(reverse_complement(part) if turned else part for part, turned in parts)
        records.append(replace(gms.Record(letters, "dna"), circular=circular))
    model = gms.model(records, match="any", **options)
    assert np.isfinite(model.coords).all()
    assert 0 <= gms.fit(model).min() <= 1
    for scheme in ("parting", "identity", "strand") if len(records) > 1 else ():
        assert len(gms.colour(model, scheme).indices) == sum(map(len, records))
    for spline in model.shape.splines:
        steps = np.linalg.norm(np.diff(model.shape.points[spline.knots], axis=0), axis=1)
        assert steps.max() <= 0.5 * np.ptp(model.coords, axis=0).max()
