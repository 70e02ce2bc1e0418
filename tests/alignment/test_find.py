from itertools import combinations, islice

import numpy as np
import pytest
from Bio.Align import substitution_matrices
from hypothesis import given
from hypothesis import strategies as st

import gms_core as gms
from gms_core.alignment.blosum import BLOSUM62
from gms_core.alignment.find import search_matches
from gms_core.alignment.match import Limits
from gms_core.sequence.encoding import AMINO_ACIDS
from gms_core.sequence.strands import reverse_complement

RESIDUES = AMINO_ACIDS[:20]
POEM = """The ferry leaves the harbour in the rain
And no one stays to wave it out of sight
We count the lamps and count them all again
A gull goes over, grey against the grain
Of clouds that have been gathering all night
The ferry leaves the harbour in the rain
Somebody hums a half-forgotten strain
While engines mutter somewhere to the right
We count the lamps and count them all again"""


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("indels", [0, 0.02])
def test_planted_repeats_are_found_once_and_whole(make, assert_consistent, inverted, indels):
    for length in np.geomspace(150, 2000, 8).astype(int):
        unit, lead, gap = make.random(length), *make.rng.integers(100, 3000, 2)
        copy = make.mutate(unit, 0.12, indels)
        copy = reverse_complement(copy) if inverted else copy
        records = gms.parse(make.random(lead) + unit + make.random(gap) + copy + make.random(200))
        (match,) = matches = gms.find_matches(records)
        assert match.kind == ("inverted" if inverted else "direct")
        assert match.query[1:] == pytest.approx((lead, lead + length), abs=45)
        start = lead + length + gap
        assert match.target[1:] == pytest.approx((start, start + len(copy)), abs=45)
        assert_consistent(matches, records)


@pytest.mark.parametrize(
    ("letters", "shares"),
    [("ACGT", None), ("ACGT", [0.35, 0.15, 0.15, 0.35]), ("AG", None), (RESIDUES, None)],
)
def test_chance_draws_almost_nothing(make, letters, shares):
    drawn = [bool(gms.find_matches(make.random(2000, letters, shares))) for _ in range(60)]
    assert sum(drawn) <= 2


def test_regions_of_biased_composition_do_not_match_each_other(make):
    islands = [make.random(400, shares=[0.47, 0.03, 0.03, 0.47]) for _ in range(12)]
    matches = gms.find_matches("".join(make.random(3000) + island for island in islands))
    assert [match for match in matches if match.kind != "tandem"] == []


def test_blosum62_is_the_published_table():
    table = substitution_matrices.load("BLOSUM62")
    assert BLOSUM62[:20, :20].tolist() == [[table[a][b] for b in RESIDUES] for a in RESIDUES]


def test_protein_alignments_score_as_smith_waterman_does(make, shortfall):
    for _ in range(10):
        one = make.random(300, RESIDUES)
        other = "".join(make.random(1, RESIDUES) if make.rng.random() < 0.4 else r for r in one)
        other = other[:80] + other[87:200] + make.random(11, RESIDUES) + other[200:]
        (match,) = gms.find_matches([one, other])
        assert shortfall(match, one, other) == 0


def test_the_halves_of_calmodulin_match(example):
    hands, match = gms.find_matches(example("calmodulin"))
    assert (hands.period, round(hands.copies), match.period) == (36, 4, 73)
    assert match.query.start < 12 < 68 < match.query.end
    assert match.target.start < 85 < 141 < match.target.end


@pytest.mark.parametrize("deleted", [0, 1])
def test_orthologs_match_throughout(example, deleted):
    human, rat = (record.sequence for record in example("hbb"))
    (match,) = gms.find_matches([human, rat[:200] + rat[200 + deleted :]])
    assert (match.query, match.target) == ((0, 0, 444), (1, 0, 444 - deleted))


def test_a_palindrome_is_one_hairpin(make):
    arm = make.random(300)
    (match,) = gms.find_matches(arm + reverse_complement(arm))
    assert (match.kind, match.query, match.target) == ("inverted", (0, 0, 300), (0, 300, 600))


def test_no_match_runs_from_one_record_into_the_next(make):
    left, right = make.random(200), make.random(200)
    matches = gms.find_matches([left, right, left + right])
    assert sorted((match.query, match.target) for match in matches) == [
        ((0, 0, 200), (2, 0, 200)),
        ((1, 0, 200), (2, 200, 400)),
    ]


def test_runs_of_unknown_symbols_match_nothing(make):
    assert gms.find_matches("N" * 5000 + make.random(300) + "N" * 5000) == []
    assert gms.find_matches("X" * 500 + make.random(200, RESIDUES) + "X" * 500) == []


def test_rna_matches_dna(make):
    gene = make.random(200)
    (match,) = gms.find_matches([gene, gene.replace("T", "U")])
    assert match.identity == 1


@pytest.mark.parametrize("unit", ["line", "word", "character"])
def test_a_refrain_is_found_by_any_unit(assert_consistent, unit):
    records = gms.parse(POEM, unit=unit)
    matches = gms.find_matches(records)
    symbols = records[0].symbols
    paired = ["".join(symbols[q : q + n]) for match in matches for q, _, n in match.blocks]
    for refrain in "theferryleavestheharbourintherain", "wecountthelampsandcountthemallagain":
        assert any(refrain in "".join(text.lower().split()) for text in paired)
    assert len(matches) <= 2
    assert_consistent(matches, records)


def test_every_pair_of_forty_orthologs_is_listed(make):
    gene = make.random(600)
    matches = gms.find_matches([make.mutate(gene, 0.05, 0.003) for _ in range(40)])
    assert len({(match.query.record, match.target.record) for match in matches}) == 780
    assert (len(matches), matches.note) == (780, "")


def test_a_large_family_is_thinned_openly_and_stays_connected(make):
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    element, copies = make.random(200), 1000
    genome = "".join(make.random(200) + make.mutate(element, 0.02) for _ in range(copies))
    matches = gms.find_matches(genome)
    assert len(matches) < 10 * copies
    assert "too many copies" in matches.note
    links = np.array([(m.query.end - 50, m.target.end - 50) for m in matches]).T // 400
    assert connected_components(coo_array((np.ones(len(matches)), links), (copies,) * 2))[0] == 1


def test_least_length_and_identity_filter(make):
    short, long = make.random(100), make.random(600)
    parts = [short, long, make.mutate(long, 0.12), short]
    sequence = "".join(part + make.random(150) for part in parts)
    assert [m.length > 500 for m in gms.find_matches(sequence)] == [True, False]
    assert [m.length > 500 for m in gms.find_matches(sequence, min_length=300)] == [True]
    assert [m.length > 500 for m in gms.find_matches(sequence, min_identity=0.93)] == [False]


@pytest.mark.parametrize(
    "limits",
    [{"min_length": -1}, {"min_length": 2.5}, {"min_identity": 90}, {"min_identity": np.nan}],
)
def test_bad_limits_are_refused(limits):
    with pytest.raises(gms.InputError, match=next(iter(limits))):
        gms.find_matches("ACGT", **limits)


def test_progress_rises_within_bounds(example):
    steps = [progress for progress, _ in search_matches(example("hbb"), Limits())]
    assert 0 <= min(steps) == steps[0] < steps[-1] == max(steps) <= 1


@given(
    st.lists(
        st.lists(
            st.tuples(st.text("ACGTN", min_size=1, max_size=30), st.integers(1, 12)),
            min_size=1,
            max_size=4,
        ),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(["dna", "protein", "text"]),
    st.booleans(),
)
def test_any_repetitive_input_gives_consistent_matches(assert_consistent, runs, alphabet, circular):
    records = [
        gms.Record("".join(unit * copies for unit, copies in parts), alphabet, circular=circular)
        for parts in runs
    ]
    assert_consistent(gms.find_matches(records), records)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("longest", [14, 40], ids=["even", "uneven"])
def test_a_chorus_between_short_verses_is_no_tandem_repeat(assert_consistent, longest, seed):
    rng = np.random.default_rng(seed)
    words = (f"w{number}" for number in range(10**6))
    chorus, song, starts = list(islice(words, 15)), [], []
    for length in rng.integers(14, longest + 1, 4):
        song += islice(words, length)
        starts.append(len(song))
        song += chorus
    records = gms.parse(" ".join(song), alphabet="text", unit="word")
    matches = gms.find_matches(records)
    assert {place.start for m in matches for place in (m.query, m.target)} == set(starts)
    assert {(match.kind, match.length) for match in matches} == {("direct", 15)}
    assert_consistent(matches, records)


@pytest.mark.parametrize("letters", [12, 30, 200])
@pytest.mark.parametrize("size", [4, 150])
def test_choruses_do_not_bridge_the_verses_between_them(size, letters):
    lines = (f"{number:0{letters}}" for number in range(10**6))
    chorus, first, second = (list(islice(lines, count)) for count in (size, 5 * size, 7 * size))
    varied = [*chorus[:2], next(lines), *chorus[2:]] if size > 4 else chorus
    song = "\n".join([next(lines), *chorus, *first, *chorus, *second, *varied])
    starts = [1, 1 + 6 * size, 1 + 14 * size]
    matches = gms.find_matches(gms.parse(song, alphabet="text", unit="line"))
    assert sorted((m.query.start, m.target.start) for m in matches) == list(combinations(starts, 2))
    assert min(match.identity for match in matches) > 0.99
