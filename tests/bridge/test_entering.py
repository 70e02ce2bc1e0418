"""What users type and paste: settings, cells of a spreadsheet, and terms that choose records."""

import pickle

import pytest

import gms_core as gms
from gms_core.bridge.names import camel
from gms_core.bridge.wording import describe_refusal

ROWS = [(f"s{row}", f"{row * 0.37:.2f}", f"{row * 7 % 11}", "UNTREATED") for row in range(12)]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"scan_size": 1}, "Scan size must be a whole number of at least 2, not 1."),
        ({"min_identity": 1.5}, "Least match identity must be a number from 0 to 100%, not 150%."),
        ({"min_share": -0.07}, "Weakest drawn match must be a number from 0 to 100%, not -7%."),
        ({"samples": 3, "clones": 2}, "Samples must be at least 2 a curve, so 4, not 3."),
        ({"dim": 1}, "Dimensions must be 3D or 2D, not 1."),
    ],
)
def test_a_refused_setting_is_told_in_the_words_and_units_of_the_page(dna, choices, message):
    name = next(iter(choices))
    with pytest.raises(gms.InputError) as refusal:
        gms.model(dna(50), **choices)
    assert describe_refusal(refusal.value) == {"message": message, "setting": camel(name)}
    assert str(pickle.loads(pickle.dumps(refusal.value))).startswith(name)


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("header", [[], [("name", "x", "y", "group")]])
def test_pasted_cells_are_mapped_as_a_table(page, separator, header):
    text = "".join(separator.join(row) + "\r\n" for row in [*header, *ROWS])
    assert page.read(text)["kind"] == "table"
    assert page.read(files={"Pasted text": text.encode()})["kind"] == "table"
    assert page.read(text, readAs="text")["kind"] == "sequences"


def test_pasted_sequences_and_tracks_are_not_mapped_for_their_numbers(page, dna):
    lines = [f"r{row}\t{dna(40, row)}\t{row}.5\t{row % 3}" for row in range(9)]
    assert page.read("\n".join(lines))["records"] == 9
    with pytest.raises(gms.InputError, match="BED"):
        page.read("".join(f"chr1\t{row}00\t{row}90\tpeak\n" for row in range(1, 9)))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (" MUS", list(range(1, 30, 2))),
        ("s2", [2, *range(20, 30)]),
        ("s2, S13;s7", [2, 7, 13]),
        ("s1 s2", [1, 2]),
        ("homo sapiens, s1", [0, 1, *range(2, 30, 2)]),
        ("rattus", []),
    ],
)
def test_records_are_chosen_by_several_terms(page, query, expected):
    species = ["Homo sapiens", "Mus musculus"]
    page.read("".join(f">s{index} {species[index % 2]}\nACGTACGTACGTAC\n" for index in range(30)))
    listing = page.call("choosing.in_input", query=query)
    assert [record["index"] for record in listing["records"]] == expected
    page.run()
    assert page.call("choosing.in_model", query=query, names={}) == expected


def test_a_listing_stops_at_what_one_model_holds(page):
    page.read("".join(f">r{index}\nACGT\n" for index in range(1001)))
    listing = page.call("choosing.in_input", query="")
    assert (listing["total"], len(listing["records"])) == (1001, 1000)


def test_too_many_curves_are_refused_with_what_the_page_offers(page):
    page.read("".join(f">r{index}\nACGT\n" for index in range(1001)))
    with pytest.raises(gms.InputError, match=r"there are 1,001\. Tick some"):
        page.run({"match": "any"})
    refused = page.call("runs.refused", choices={"match": "any"}, part=None, optional=["match"])
    assert refused["names"] == ["match"]
