import pytest

import gms_core as gms

TEXT = "TTGACCATGA" + "CAG" * 20 + "TTCGATACGT"
(RECORD,) = gms.parse(TEXT)
(MATCH,) = gms.find_matches(TEXT)
TOOLS = {
    "region": lambda given: gms.region(given, 1, 10),
    "shuffled": gms.shuffled,
    "search": lambda given: gms.search(given, "ATG"),
    "to_fasta": gms.to_fasta,
    "aligned": MATCH.aligned,
}


@pytest.mark.parametrize("tool", TOOLS.values(), ids=TOOLS)
def test_a_tool_takes_what_model_takes(tool):
    expected = tool([RECORD])
    for given in (TEXT, TEXT.lower(), [TEXT], RECORD, gms.parse(TEXT), iter([RECORD])):
        assert tool(given) == expected
    with pytest.raises(gms.InputError, match="Cannot use 'int'"):
        tool(7)


@pytest.mark.parametrize("name", ["region", "shuffled"])
def test_a_tool_for_one_sequence_does_not_choose_among_several(name):
    with pytest.raises(gms.InputError, match="one sequence, not 2"):
        TOOLS[name]([RECORD, RECORD])


def test_a_match_between_two_sequences_needs_both():
    match = next(m for m in gms.find_matches([TEXT, TEXT]) if m.target.record == 1)
    with pytest.raises(gms.InputError, match="not in these sequences"):
        match.aligned(TEXT)
