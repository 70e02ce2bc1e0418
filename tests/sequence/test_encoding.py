import pytest
from hypothesis import given
from hypothesis import strategies as st

from gms_core import InputError, Record
from gms_core.sequence.encoding import AMBIGUOUS, encode


def test_u_matches_t_and_ambiguity_codes_match_nothing():
    encoding = encode([Record("TNR", "dna"), Record("Ua", "rna")])
    assert encoding.codes.tolist() == [3, AMBIGUOUS, AMBIGUOUS, 3, 0]
    assert encoding.starts.tolist() == [0, 3, 5]


def test_selenocysteine_is_a_residue_of_its_own():
    u, t, x, stop = encode([Record("UTX*", "protein")]).codes
    assert AMBIGUOUS == x == stop != u != t


@given(
    st.lists(st.text(st.characters(), min_size=1) | st.text("ab\n", min_size=1), min_size=1),
    st.sampled_from(["character", "word"]),
)
def test_text_codes_spell_the_symbols(texts, unit):
    records = [Record(text, "text", unit=unit) for text in texts]
    encoding = encode(records)
    spelled = [encoding.vocabulary[code] for code in encoding.codes]
    assert spelled == [symbol for record in records for symbol in record.symbols]
    assert len(set(encoding.vocabulary)) == len(encoding.vocabulary)


def test_mixed_alphabets_are_refused_by_name():
    with pytest.raises(InputError, match="'p' is protein"):
        encode([Record("ACGT", "dna"), Record("MK", "protein", "p")])


@pytest.mark.parametrize("arguments", [(b"ACGT", "dna"), ("ACGT", "DNA"), ("ACGT", None)])
def test_a_record_made_by_hand_is_checked(arguments):
    with pytest.raises(InputError):
        Record(*arguments)
