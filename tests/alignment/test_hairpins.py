import pytest

import gms_core as gms

PARTNERS = str.maketrans("ACGU", "UGCA")
WOBBLY = str.maketrans("ACGU", "UGUG")


def hairpin(make, flank):
    """A stem of 36 pairs, where every G and U in a third of the places pairs with the other."""
    arm = make.random(36, "ACGU")
    back = [base.translate(WOBBLY if i % 3 == 1 else PARTNERS) for i, base in enumerate(arm)]
    sides = make.random(flank, "ACGU"), make.random(flank, "ACGU")
    return sides[0] + arm + "AACAACAA" + "".join(back)[::-1] + sides[1]


@pytest.mark.parametrize("seed", range(8))
def test_a_stem_runs_through_its_wobble_pairs(maker, assert_consistent, seed):
    records = [gms.Record(hairpin(maker(seed), 20), "rna")]
    (match,) = gms.find_matches(records)
    assert match.kind == "inverted"
    assert match.query.start <= 20
    assert match.query.end >= 56
    marks = match.aligned(records).marks
    assert "+" in marks
    assert marks.count("+") + marks.count("|") >= 36
    assert_consistent([match], records)
    as_dna = gms.find_matches(records[0].sequence.replace("U", "T"))
    assert all(other.score < match.score for other in as_dna)


def test_g_does_not_pass_for_a_in_a_direct_match(make):
    one = make.random(300, "ACGU")
    exchanged = one.translate(str.maketrans("ACGU", "GUAC"))
    assert not gms.find_matches([one, exchanged], alphabet="rna")


def test_random_rna_has_no_hairpins(make):
    assert sum(bool(gms.find_matches(make.random(200, "ACGU"))) for _ in range(100)) <= 1


def test_a_stem_is_surer_with_a_short_loop_than_with_a_long_one(make):
    arm, rest = make.random(30, "ACGU"), "A" + make.random(2000, "ACGU") + "A"
    back = arm.translate(PARTNERS)[::-1]
    (near,) = gms.find_matches(arm + "AACAACAA" + back + rest, alphabet="rna")
    (far,) = gms.find_matches(arm + rest + back, alphabet="rna")
    assert near.evalue * 2**near.score < far.evalue * 2**far.score / 10
