import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gms_core as gms
from gms_core.batch.items import Selection, Unusable
from gms_core.sequence.record import Span

GENBANK = """LOCUS       ring                      30 bp    DNA     circular
FEATURES             Location/Qualifiers
     CDS             join(1..6,10..15)
                     /gene="first"
     CDS             complement(19..30)
                     /gene="second"
ORIGIN
        1 atgaaaccct tttaagggtt acccgggcat
//
"""


def contents(selection, *inputs):
    return [item.content for item in selection.items(inputs)]


def test_coding_sequences_are_spliced_and_turned():
    first, second = Selection(cds=True).items([io.StringIO(GENBANK)])
    assert (first.content.id, first.content.sequence) == ("first", "ATGAAATTTTAA")
    assert (second.source, second.content.sequence) == ("ring:19-30", "ATGCCCGGGTAA")


@given(st.integers(2, 60), st.integers(2, 20), st.integers(1, 20), st.booleans())
def test_windows_are_equal_and_cover_the_record(length, window, step, circular):
    letters = "".join(chr(0x4E00 + n) for n in range(length))
    selection = Selection(window=window, step=min(step, window), circular=circular)
    windows = contents(selection, gms.Record(letters, "text"))
    assert {len(one) for one in windows} == {min(window, length)}
    assert set("".join(one.sequence for one in windows)) == set(letters)
    assert len({one.id for one in windows}) == len(windows)


def test_a_window_keeps_the_features_in_it():
    feature = gms.Feature("gene", "start", (Span(0, 3),))
    record = gms.Record("ACGTACGTAC", "dna", circular=True, features=(feature,))
    assert [len(one.features) for one in contents(Selection(window=4), record)] == [1, 0, 1]


def test_faults_keep_their_place_and_cost_no_other_file():
    damaged = io.BytesIO(gzip.compress(b">lost\n" + b"ACGT" * 50)[:-12])
    found = contents(Selection(), damaged, io.StringIO(">a\nACGT\n>empty\n>b\nGGCC\n"))
    assert [(one.id, isinstance(one, Unusable)) for one in found] == [
        ("", True),
        ("a", False),
        ("empty", True),
        ("b", False),
    ]


@pytest.mark.parametrize(
    "options", [{"window": 1}, {"window": 5, "step": 0}, {"step": 5}, {"window": 5, "cds": True}]
)
def test_contradictions_are_refused(options):
    with pytest.raises(gms.InputError):
        Selection(**options)
