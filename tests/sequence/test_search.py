import pytest
from Bio.Data.IUPACData import ambiguous_dna_values
from Bio.Seq import Seq
from hypothesis import given, settings
from hypothesis import strategies as st

from gms_core import Feature, Record, parse
from gms_core.sequence.record import Span
from gms_core.sequence.regions import region
from gms_core.sequence.search import search


def places(records, query, **options):
    return [hit[:4] for hit in search(records, query, **options).hits]


def by_loop(records, motif):
    other = str(Seq(motif).reverse_complement())
    for index, record in enumerate(records):
        ring = record.circular and len(motif) <= len(record)
        text = record.sequence * (2 if ring else 1)
        for start in range(min(len(record), len(text) - len(motif) + 1)):
            for strand, wanted in [(1, motif)] + [(-1, other)] * (other != motif):
                pairs = zip(text[start:], wanted, strict=False)
                if all(
                    set(ambiguous_dna_values[a]) <= set(ambiguous_dna_values[b]) for a, b in pairs
                ):
                    yield index, start, start + len(motif), strand


dna = st.builds(
    Record, st.text("ACGTACGTNR", min_size=1, max_size=300), st.just("dna"), circular=st.booleans()
)


@settings(max_examples=200)
@given(st.lists(dna, min_size=1, max_size=3), st.text("ACGTRYWBN", min_size=1, max_size=5))
def test_motifs_equal_a_literal_loop(records, motif):
    assert places(records, motif.lower(), limit=10_000) == list(by_loop(records, motif))


def test_motifs_in_rna_protein_and_text():
    assert places([Record("CCAUGG", "rna")], "AT G")[0] == (0, 1, 4, -1)
    assert places([Record("MNASNKT", "protein")], "BXS") == [(0, 1, 4, 1)]
    poem = parse("One fish, two Fish; one FISH", unit="word", keep_case=True)
    assert places(poem, "one fish!") == [(0, 0, 2, 1), (0, 4, 6, 1)]
    assert places(poem, "fis") == places(poem, " ") == places(poem, "?") == []


def test_the_limit_keeps_the_total():
    found = search([Record("A" * 100, "dna")], "AA", limit=3)
    assert (len(found.hits), found.total) == (3, 99)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("1,200", [(0, 1199, 1200, 1)]),
        ("3..5", [(0, 2, 5, 1), (1, 2, 5, 1)]),
        ("b:5-3", [(1, 2, 5, 1)]),
        ("1999-2", [(0, 1998, 2002, 1)]),
        ("0", []),
        ("2001", []),
    ],
)
def test_positions_count_from_one(query, expected):
    records = [Record("A" * 2000, "dna", "a", circular=True), Record("C" * 9, "dna", "b")]
    assert places(records, query) == expected


def test_a_region_is_searched_in_the_positions_of_its_record():
    part = region(Record("A" * 100, "dna", "ring", circular=True), 90, 110)
    assert places([part], "5-13") == places([part], "ring:95-3") == [(0, 4, 13, 1)]


def test_features_are_found_by_name_with_exact_names_first():
    features = (
        Feature("gene", "psbA2", (Span(10, 20),)),
        Feature("CDS", "x", (Span(0, 5, -1), Span(90, 100, -1)), {"gene": "psbA"}),
    )
    records = [Record("A" * 100, "dna", circular=True, features=features)]
    assert places(records, "PSBA") == [(0, 90, 105, -1), (0, 10, 20, 1)]


def test_a_name_wins_over_the_motif_that_it_spells():
    features = (Feature("gene", "matK", (Span(10, 20),)), Feature("x", "TATA box", (Span(0, 2),)))
    records = [Record("CATGTATACATT" * 5, "dna", features=features)]
    assert places(records, "matK") == places(records, "mat") == [(0, 10, 20, 1)]
    assert places(records, "matK", meaning="motif") == list(by_loop(records, "MATK"))
    assert places(records, "TATA") == list(by_loop(records, "TATA"))
    assert places(records, "TATA", meaning="name") == [(0, 0, 2, 1)]
