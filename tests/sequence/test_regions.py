import numpy as np
import pytest
from Bio.Seq import Seq
from hypothesis import given
from hypothesis import strategies as st

from gms_core import Feature, InputError, Record, parse
from gms_core.sequence.record import Span
from gms_core.sequence.regions import extract, region, region_named, to_fasta
from gms_core.sequence.strands import BASES_OF, reverse_complement

GENE = Feature("CDS", "g", (Span(7, 11, -1), Span(1, 3, -1)))
RING = Record("AACCGGTTACGT", "dna", "ring", "a ring", circular=True, features=(GENE,))


@given(st.text("".join(BASES_OF)))
def test_reverse_complement_equals_biopythons(sequence):
    assert reverse_complement(sequence) == Seq(sequence).reverse_complement()


@given(st.integers(0, 11), st.integers(1, 12))
def test_a_regions_features_cover_the_same_bases(start, length):
    part = region(RING, start, start + length)
    assert part.sequence == (RING.sequence * 2)[start : start + length]
    covered = {(start + p) % 12 for f in part.features for s in f.spans for p in range(*s[:2])}
    assert covered == {1, 2, 7, 8, 9, 10} & {p % 12 for p in range(start, start + length)}


def test_a_feature_keeps_its_reading_order_across_the_origin():
    part = region(RING, np.int64(9), np.int64(9 + 12))
    assert extract(part, part.features[0]) == extract(RING, GENE)
    assert extract(RING, GENE).sequence == "CGTAGT"


def test_a_region_of_a_region_is_named_in_the_whole():
    assert region(region(RING, 2, 10), 1, 3).id == "ring:4-5"
    assert region(region(RING, 9, 4), 2, 5).id == "ring:12-2"


def test_words_are_cut_whole():
    (poem,) = parse("one fish two fish", unit="word")
    assert region(poem, 1, 3).symbols == ["FISH", "TWO"]


@pytest.mark.parametrize(("start", "end"), [(-1, 2), (2, 2), (3, 1), (0, 5), (4, 5)])
def test_a_range_outside_a_linear_record_is_refused(start, end):
    with pytest.raises(InputError, match="within 1 to 4"):
        region(Record("ACGT", "dna"), start, end)


def test_a_region_is_found_by_name():
    records = [RING, Record("GGGA", "dna", "b")]
    assert region_named(records, "b:3-4").sequence == "GA"
    assert region_named(records, "11..2").sequence == "GTAA"
    for name, cause in [("1-2", "fits 2 records"), ("b:3-9", "no range"), ("gene", "no range")]:
        with pytest.raises(InputError, match=cause):
            region_named(records, name)


def test_fasta_reads_back():
    records = [RING, Record("ACGTT" * 40, "dna", "long")]
    again = parse(to_fasta(parse(to_fasta(records))))
    assert [(r.id, r.sequence, r.circular) for r in again] == [
        (r.id, r.sequence, r.circular) for r in records
    ]
    assert again[0].description == "a ring [topology=circular]"
