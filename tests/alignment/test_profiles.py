import numpy as np
import pytest

import gms_core as gms
from gms_core.alignment.blosum import RESIDUE_FREQUENCIES
from gms_core.alignment.profiles.columns import RESIDUES, ColumnKinds
from gms_core.alignment.profiles.screen import PIECE
from gms_core.alignment.profiles.search import profile_arrays
from gms_core.alignment.scope import Scope
from gms_core.sequence.encoding import AMINO_ACIDS
from gms_core.stepping import complete

SHARES = RESIDUE_FREQUENCIES[:20] / RESIDUE_FREQUENCIES[:20].sum()


def residues(make, length):
    return make.random(length, AMINO_ACIDS[:20], SHARES)


def family(make, period, copies, kept=0.55):
    """Units that keep a share of one ancestor, with indels. At 0.55, two are about 35% alike."""
    ancestor, letters = residues(make, period), []
    for own in ancestor * copies:
        draw = make.rng.random()
        letters.append((own if make.rng.random() < kept else residues(make, 1)) * (draw > 0.015))
        letters.append(residues(make, 2) * (draw > 0.99))
    return "".join(letters)


def arrays(matches):
    return sorted((m for m in matches if m.period), key=lambda match: match.query)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("period", "copies"), [(24, 12), (42, 7), (90, 6), (280, 4)])
def test_diverged_units_are_one_array(maker, assert_consistent, seed, period, copies):
    make = maker(seed)
    array = family(make, period, copies)
    records = [gms.Record(residues(make, 120) + array + residues(make, 120), "protein")]
    (match,) = gms.find_matches(records)
    assert match.period == pytest.approx(period, rel=0.05)
    assert match.copies == pytest.approx(copies, abs=1)
    assert (match.query.start, match.target.end) == pytest.approx(
        (120, 120 + len(array)), abs=period
    )
    assert_consistent([match], records)


def test_unlike_domains_of_one_length_stay_apart(make):
    one, other = family(make, 41, 7, 0.65), family(make, 41, 6, 0.65)
    first, second = arrays(gms.find_matches(one + other))
    assert (first.target.end, second.query.start) == pytest.approx((len(one),) * 2, abs=20)


def test_a_recent_doubling_is_listed_beside_the_shortest_period(make):
    periods = [m.period for m in arrays(gms.find_matches(family(make, 40, 4, 0.65) * 3))]
    assert sorted(periods) == pytest.approx([40, 160], rel=0.06)


@pytest.mark.parametrize("start", [PIECE - 150, PIECE + 1, 2 * PIECE - 20])
def test_an_array_is_found_across_the_edge_of_a_piece(make, start):
    (match,) = gms.find_matches(residues(make, start) + family(make, 40, 8) + residues(make, 500))
    assert match.copies == pytest.approx(8, abs=1)


def test_arrays_follow_their_records_and_the_scope(make):
    texts = [residues(make, 300), family(make, 35, 8), family(make, 60, 6)]
    for order in (0, 1, 2), (2, 0, 1):
        found = gms.find_matches([texts[i] for i in order])
        assert sorted(order[m.query.record] for m in found) == [1, 2]
    assert [m.query.record for m in gms.find_matches(texts, reference=2)] == [2]


def test_evalues_hold_for_shuffled_repeats(make):
    letters = list(family(make, 30, 10))
    shuffles = [gms.Record("".join(make.rng.permutation(letters)), "protein") for _ in range(100)]
    evalues = [m.evalue for each in shuffles for m in complete(profile_arrays([each], Scope()))]
    assert evalues
    for limit in 0.005, 0.05, 0.5:
        assert sum(evalue <= limit for evalue in evalues) <= 1 + 100 * limit


def test_a_columns_evidence_is_the_sum_of_its_predictions(make):
    kinds = ColumnKinds(make.rng.integers(20, size=200))
    column = np.array([9, 10, 10, 19, 0])

    def profile(count):
        return kinds.profile(np.zeros(count, int), column[:count], 1)

    predicted = [profile(count).odds[0, code] for count, code in enumerate(column)]
    assert profile(5).bits == pytest.approx(np.log2(predicted).sum())
    assert profile(5).own_odds[0, column[-1]] == pytest.approx(predicted[-1])
    assert profile(0).odds[0, :RESIDUES] == pytest.approx(1)


@pytest.mark.parametrize("text", ["M", "X" * 200, "Q" * 300, "MKLV" * 7, "PEX" * 90])
def test_degenerate_proteins_give_at_most_their_own_short_period(text):
    assert all(m.period <= 4 for m in gms.find_matches(text, alphabet="protein"))


def test_two_diverged_units_are_listed_by_their_profile(maker):
    def is_found(make):
        letters = residues(make, 100) + family(make, 70, 2, 0.7) + residues(make, 100)
        found = complete(profile_arrays([gms.Record(letters, "protein")], Scope()))
        return any(match.evalue < 0.005 and abs(match.period - 70) < 5 for match in found)

    assert sum(is_found(maker(seed)) for seed in range(10)) >= 6
