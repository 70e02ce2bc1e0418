import pytest

import gms_core as gms


def test_polyubiquitin_has_period_76(example):
    (match,) = gms.find_matches(example("ubiquitin"))
    assert (match.kind, match.period, match.length) == ("tandem", 76, 685)


def test_the_cag_tract_has_period_3(example):
    (record,) = example("huntingtin")
    match, proline = gms.find_matches(record)
    assert (match.consensus, proline.query.start >= match.target.end - 6) == ("CAG", True)
    tract = record.sequence.index("CAG" * 21)
    assert (match.period, match.query.start) == (3, tract)
    assert match.target.end >= tract + 63


@pytest.mark.parametrize("unit", ["A", "AT", "GGAAT", "TTAGGG"])
def test_a_million_bases_of_one_unit_are_one_match(unit):
    sequence = unit * (1_000_000 // len(unit))
    (match,) = matches = gms.find_matches(sequence)
    assert (match.period, match.length, matches.note) == (len(unit), len(sequence), "")


@pytest.mark.parametrize("period", [2, 7, 33, 171, 2000])
@pytest.mark.parametrize("divergence", [0.02, 0.09])
def test_a_mutated_array_keeps_its_period(make, assert_consistent, period, divergence):
    unit = "CA" if period == 2 else make.random(period)
    array = make.mutate(unit * (30_000 // period), divergence, divergence / 30)
    records = gms.parse(make.random(5000) + array + make.random(5000))
    (match,) = matches = gms.find_matches(records)
    assert match.period == pytest.approx(period, rel=0.01)
    assert match.length == pytest.approx(len(array), rel=0.01)
    assert_consistent(matches, records)


def test_a_repeat_inside_the_unit_is_reported_once(make):
    matches = gms.find_matches((make.random(140) + "CA" * 25) * 200)
    assert [match.period for match in matches] == [190, 2]


def test_microsatellites_do_not_match_each_other(make):
    matches = gms.find_matches("".join(make.random(800) + "CA" * 30 for _ in range(50)))
    assert [match.period for match in matches] == [2] * 50


def test_a_duplication_is_followed_through_the_array_in_it(make):
    region = make.random(500) + "CAG" * 200 + make.random(500)
    best, *arrays = gms.find_matches(region + make.random(900) + region)
    assert (best.kind, best.length) == ("direct", 1600)
    assert [match.period for match in arrays] == [3, 3]


def test_related_arrays_in_two_records_match_each_other(make):
    array = make.random(228) * 9
    matches = gms.find_matches([array, make.mutate(array, 0.08)])
    assert sorted((match.kind, match.period) for match in matches) == [
        ("direct", None),
        ("tandem", 228),
        ("tandem", 228),
    ]
    assert min(match.length for match in matches) > 2000


def arrays(sequence):
    found = gms.find_matches(gms.parse(sequence, alphabet="dna"))
    return sorted((match for match in found if match.period), key=lambda match: match.query)


def test_the_c9orf72_repeat(make):
    (match,) = arrays(make.random(295) + "ATATA" + "GGGGCC" * 60 + "ATATA" + make.random(295))
    assert (match.period, match.copies, match.identity, match.consensus) == (6, 60, 1, "GGGGCC")


@pytest.mark.parametrize("seed", range(40))
def test_a_perfect_array_has_its_shortest_period(maker, seed):
    make = maker(seed)
    motif = make.random(make.rng.integers(2, 15), shares=make.rng.dirichlet([1] * 4))
    flank = 300 * (seed % 2)
    (match,) = arrays(make.random(flank) + motif * 20 + make.random(flank))
    assert match.period == (motif * 2).find(motif, 1)
    assert match.query.start <= flank < flank + 20 * len(motif) <= match.target.end


@pytest.mark.parametrize("motifs", [("AAAAG", "AAGGG"), ("TTAGGG", "TCAGGG"), ("CAG", "CAA")])
def test_adjoining_motifs_are_two_arrays(make, motifs):
    one, other = motifs
    first, second = arrays(make.random(300) + one * 40 + other * 100 + make.random(300))
    assert first.consensus in one * 2
    assert second.consensus in other * 2
    assert (first.copies, second.copies) == pytest.approx((40, 100), abs=3)


@pytest.mark.parametrize("divergence", [0.03, 0.12, 0.2])
def test_a_higher_order_is_listed_beside_its_monomer(make, divergence):
    monomer = make.random(171)
    unit = "".join(make.mutate(monomer, divergence) for _ in range(6))
    found = arrays(make.mutate(unit * 12, 0.005))
    assert sorted((match.period, round(match.copies)) for match in found) == [(171, 72), (1026, 12)]


def test_a_noisy_read_of_a_higher_order_is_one_array(make, assert_consistent):
    monomer = make.random(171)
    unit = "".join(make.mutate(monomer, 0.18, 0.005) for _ in range(12))
    read = make.mutate(unit * 10, 0.03, 0.04)
    read += make.mutate(unit[80:] + unit * 10, 0.03, 0.04)
    found = arrays(read)
    assert sorted(match.period for match in found) == pytest.approx([171, len(unit)], rel=0.03)
    assert min(match.length for match in found) > 0.98 * len(read)
    assert_consistent(found, gms.parse(read))


def test_evenly_interspersed_copies_are_no_array(make):
    element = make.random(200)
    assert not arrays("".join(make.random(150) + element for _ in range(12)))


@pytest.mark.parametrize(("period", "copies"), [(42, 20), (6, 100)])
def test_an_array_matches_all_of_its_inverted_copy(make, period, copies):
    array = ("TTAGGG" if period == 6 else make.random(period)) * copies
    flipped = array[::-1].translate(str.maketrans("ACGT", "TGCA"))
    (match,) = [m for m in gms.find_matches(flipped + make.random(3000) + array) if not m.period]
    assert (match.kind, match.length >= len(array)) == ("inverted", True)


@pytest.mark.parametrize("copies", [3, 40])
def test_a_gene_matches_each_of_its_tandem_copies(make, copies):
    gene = make.random(900)
    locus = "".join(make.mutate(gene, 0.02) for _ in range(copies))
    matches = gms.find_matches([gene, make.random(500) + locus + make.random(500)])
    middles = sorted((m.target.start + m.target.end) // 2 for m in matches if not m.period)
    assert middles == pytest.approx([950 + 900 * n for n in range(copies)], abs=20)


def test_an_array_is_the_same_on_either_strand(make):
    sequence = make.random(400) + make.mutate(make.random(33) * 30, 0.08, 0.02) + make.random(200)
    (one,), (other,) = map(
        arrays, [sequence, sequence[::-1].translate(str.maketrans("ACGT", "TGCA"))]
    )
    assert (one.period, one.length, one.score) == (other.period, other.length, other.score)
    assert one.query.start == len(sequence) - other.target.end


def test_short_noisy_arrays_have_their_period_and_no_multiple(make):
    periods = [5, 6, 9, 13, 21] * 8
    arrays = (make.mutate((make.random(period) * 50)[:250], 0.2) for period in periods)
    matches = gms.find_matches("".join(make.random(750) + array for array in arrays))
    found = [(m.period, periods[m.query.start // 1000]) for m in matches if m.period]
    assert len(found) >= 37
    assert all(period <= planted for period, planted in found)


@pytest.mark.parametrize("seed", range(6))
def test_two_exact_copies_do_not_take_in_a_faint_third(maker, seed):
    make = maker(seed)
    unit = make.random(108)
    bases = make.random(300) + make.mutate(unit, 0.33) + unit * 2 + make.random(300)
    (match,) = (match for match in gms.find_matches(bases) if match.period)
    assert match.period == 108
    assert match.identity > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_a_recent_duplication_in_a_diverged_array_is_listed_beside_it(maker, seed):
    make = maker(seed)
    monomer = make.random(60)
    units = [make.mutate(monomer, 0.17) for _ in range(40)]
    units[20:23] *= 3
    matches = gms.find_matches(make.random(300) + "".join(units) + make.random(300))
    assert sorted(match.period for match in matches) == [60, 180]
