from collections import Counter
from itertools import pairwise, permutations

from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from gms_core import Record, parse
from gms_core.sequence.shuffle import shuffled


@given(st.text("ACGTN", min_size=1), st.integers(0, 99))
def test_dna_keeps_its_dinucleotides_and_ends(sequence, seed):
    control = shuffled(Record(sequence, "dna"), seed).sequence
    assert Counter(pairwise(f"^{control}$")) == Counter(pairwise(f"^{sequence}$"))


def test_every_such_sequence_is_equally_likely():
    record = Record("ACAGCCAG", "dna")
    pairs = Counter(pairwise(f"^{record.sequence}"))
    possible = {
        "".join(p)
        for p in set(permutations(record.sequence))
        if Counter(pairwise(("^", *p))) == pairs
    }
    drawn = Counter(shuffled(record, seed).sequence for seed in range(1500))
    assert set(drawn) == possible
    assert chisquare(list(drawn.values())).pvalue > 0.01


def test_the_seed_decides(cd8a):
    record = Record(cd8a, "dna")
    assert shuffled(record, 1) == shuffled(record, 1) != shuffled(record, 2)


def test_words_are_permuted_whole():
    (poem,) = parse("one fish two fish red fish blue fish", unit="word")
    control = shuffled(poem)
    assert control.symbols != poem.symbols
    assert sorted(control.symbols) == sorted(poem.symbols)
