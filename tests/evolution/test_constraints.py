import re

import numpy as np
import pytest
from Bio.Seq import Seq

import gms_core as gms
from gms_core.evolution.annealing import Annealer
from gms_core.evolution.genome import genome_of, parse_locks, random_genome
from gms_core.scanner.scan import expand, take_scan


def bases(seed, length, letters="ACGT"):
    return "".join(np.random.default_rng(seed).choice(list(letters), length))


def protein(letters):
    return Seq(letters[: len(letters) // 3 * 3]).translate()


@pytest.mark.parametrize(
    ("seed", "length", "letters", "scan_size"),
    [
        (0, 300, "ACGT", None),
        (1, 121, "ACGU", 3),
        (2, 200, "ACGT" * 6 + "N", 7),
        (3, 90, "TCAG", 4),
    ],
)
def test_no_candidate_changes_the_translation_or_a_locked_base(seed, length, letters, scan_size):
    start, seen = bases(seed, length, letters), []

    def changes(model):
        seen.append(model.records[0].sequence)
        return -sum(a != b for a, b in zip(start, seen[-1], strict=True))

    locks = {"start": start, "locked": [range(10, 32), 50], "synonymous": True}
    best = gms.evolve(changes, scan_size=scan_size, generations=4, rng=seed, jobs=1, **locks)
    assert best.distance < -length / 10
    for each in seen:
        assert protein(each) == protein(start)
        assert (each[:3], each[10:32], each[50]) == (start[:3], start[10:32], start[50])


def test_random_changes_reach_every_synonym_and_no_other_codon():
    genome = genome_of(gms.Record("ATGTCA", "dna"), [], synonymous=True)
    rng = np.random.default_rng(0)
    reached = {genome.spell(genome.mutated(genome.first, 1, rng))[3:] for _ in range(200)}
    assert reached == {"TCA", "TCC", "TCG", "TCT", "AGC", "AGT"}


def test_synonymous_codons_alone_move_the_shape_toward_the_target():
    best = gms.evolve("ring", start=bases(4, 720), synonymous=True, generations=3, jobs=1)
    assert best.distance < best.scores[0] / 2


def test_a_gene_in_another_frame_is_refused():
    gene = gms.Feature("CDS", "g", (gms.Span(4, 40),))
    with pytest.raises(gms.InputError, match="the CDS 'g'"):
        gms.evolve("ring", start=gms.Record(bases(0, 60), "dna", features=(gene,)), synonymous=True)


def test_a_text_keeps_its_punctuation_and_reads_back_the_same():
    start = "One fish, two fish, red fish, blue fish. " * 4
    best = gms.evolve("wave", start=start, generations=2, jobs=1)
    assert re.sub("[A-Z]", "x", best.sequence) == re.sub("[A-Za-z]", "x", start.replace(" ", ""))
    assert gms.model(best.sequence, **best.options).records[0].sequence == best.sequence


def test_locks_count_from_one():
    assert parse_locks(" 2-4,9 11\N{EN DASH}12") == [range(1, 4), range(8, 9), range(10, 12)]
    for text in "4-2", "a", "1-2-3", "-3":
        with pytest.raises(gms.InputError, match="no position or range"):
            parse_locks(text)


@pytest.mark.parametrize(("length", "size"), [(60, 6), (67, 9), (13, 6)])
def test_a_cold_sweep_lowers_the_error_of_the_scanners_own_affinity(length, size):
    rng = np.random.default_rng(length)
    genome = random_genome("dna", length, rng)
    annealer = Annealer(genome, gms.Settings(scan_size=size, decay=0.1))
    times = np.linspace(0, length - 1, annealer.count)

    def affinity(codes):
        vectors = expand(take_scan(codes, 4, times, scan_size=size), 4)
        return vectors @ vectors.T * 2 ** (-0.1 * abs(times[:, None] - times) / size)

    wanted, codes = affinity(rng.integers(4, size=length)), genome.first.copy()
    shortfall = (wanted - annealer.affinity(codes)).astype(np.float32)
    errors = [np.square(wanted - affinity(codes)).sum()]
    for slot in range(size):
        annealer.sweep(codes, shortfall, [slot], 0, rng)
        errors.append(np.square(wanted - affinity(codes)).sum())
    assert np.allclose(shortfall, wanted - affinity(codes), atol=1e-5)
    assert (np.diff(errors) < 1e-5).all()
    assert errors[-1] < errors[0]
