import pytest
from Bio.Seq import Seq

from gms_core import InputError

EXONS = "complement(join(21..50,101..160))"


def other_strand(letters):
    return str(Seq(letters).reverse_complement())


def genbank(letters, *locations, topology="linear"):
    features = "".join(
        f'     CDS             {location}\n                     /gene="g{number}"\n'
        for number, location in enumerate(locations)
    )
    head = f"LOCUS       chr {len(letters)} bp DNA {topology}\nFEATURES\n"
    return f"{head}{features}ORIGIN\n        1 {letters}\n//\n"


def hits(page, query, names=None):
    return page.call("tracing.search", query=query, names=names or {})[0]["hits"]


def split(fasta):
    header, *lines = fasta.splitlines()
    return header, "".join(lines)


def test_a_spliced_gene_on_the_minus_strand_is_copied_as_it_reads(page, dna):
    page.read(genbank(letters := dna(300), "5..10", EXONS))
    features = page.run()["subject"]["sequences"]["features"]
    (hit,) = hits(page, "g1")
    assert features[hit["feature"]]["name"] == "g1"
    assert split(page.call("tracing.feature_fasta", feature=hit["feature"], names={})) == (
        f">g1 CDS chr:{EXONS}",
        other_strand(letters[20:50] + letters[100:160]),
    )


def test_a_gene_in_a_region_is_placed_in_its_source(page, dna):
    page.read(genbank(dna(300), "join(complement(121..130),141..150)"))
    page.run(part=[{"record": 0, "start": 100, "end": 200}])
    header, _ = split(page.call("tracing.feature_fasta", feature=0, names={}))
    assert header == ">g0 CDS chr:join(complement(121..130),141..150)"


def test_a_hit_on_the_minus_strand_is_copied_as_sought_and_its_header_finds_it(page, dna):
    page.read(genbank(letters := dna(300), topology="circular"))
    page.run()
    motif = other_strand(letters[-8:] + letters[:8])
    (hit,) = hits(page, motif)
    fasta = page.call("tracing.fasta", places=[hit], strand=hit["strand"], names={})
    assert split(fasta) == (">chr:293-8/rc", motif)
    (again,) = hits(page, split(fasta)[0])
    assert (again["start"], again["end"], again["strand"]) == (292, 308, -1)


def test_a_header_keeps_positions_with_their_id_and_shown_names_are_searched(page, dna):
    page.read(f">chr6:1001-1200\n{dna(200)}\n>b\n{dna(200, 1)}")
    page.run()
    names = {"0": "My sample"}
    for query in ("My sample:11-20", "my sample 11\u201320", "chr6:1,011-1,020"):
        (hit,) = hits(page, query, names)
        fasta = page.call("tracing.fasta", places=[hit], strand=1, names=names)
        assert split(fasta) == (">chr6:1011-1020 My sample", dna(200)[10:20])
    assert [(h["record"], h["end"]) for h in hits(page, "My sample", names)] == [(0, 200)]


@pytest.mark.parametrize("scheme", ["track", "position"])
def test_the_names_of_a_bed_file_are_listed_searched_and_copied(page, dna, scheme):
    page.read(genbank(dna(300), "5..10"))
    track = {"name": "peaks.bed", "data": b"chr\t30\t60\tenhancer\t0\t-\n"}
    (listed,) = page.run(scheme=scheme, track=track)["colouring"]["track"]["features"]
    assert (listed["name"], listed["ranges"]) == ("enhancer", [{"start": 30, "end": 60}])
    (hit,) = hits(page, "enhancer")
    fasta = page.call("tracing.feature_fasta", feature=hit["feature"], names={})
    assert split(fasta)[1] == other_strand(dna(300)[30:60])
    page.call("colours.recolour", scheme="position", names={}, track=None)
    assert page.call("tracing.search", query="enhancer", names={}) == []


def test_a_narrow_peak_keeps_its_colour_and_the_range_can_be_set(page, dna):
    page.read(f">chr\n{dna(1000)}")
    rows = [f"chr\t{at}\t{at + 5}\t{500 if at == 400 else 1 + at % 3}" for at in range(0, 990, 5)]
    track = {"name": "depth.bedgraph", "data": "\n".join(rows).encode()}
    shown = page.run(scheme="track", track=track)["colouring"]
    assert shown["track"]["extremes"] == (1, 500)
    assert shown["track"]["peak"] == {"start": 400, "end": 405}
    assert (shown["indices"][:990] > 10).nonzero()[0].tolist() == list(range(400, 405))
    values = [page.call("colours.value_at", position=at) for at in (399, 400, 995)]
    assert values == [3, 500, None]

    def ends(*limits):
        asked = {"scheme": "track", "names": {}, "track": track, "limits": limits}
        ramp = page.call("colours.recolour", **asked)["legend"]["ramp"]
        return ramp["low"], ramp["high"]

    assert ends(None, 3) == ("1", "≥ 3")
    assert ends(2, None) == ("≤ 2", "500")
    with pytest.raises(InputError, match="must rise"):
        ends(5, 2)


def test_a_track_that_misses_the_records_stops_no_run(page, dna):
    page.read(f">a\n{dna(300)}\n>b\n{dna(300, 1)}")
    asked = {"scheme": "track", "track": {"name": "own.bed", "data": b"a\t10\t40\texon\n"}}
    for place in ({"record": 0, "start": 100, "end": 200}, {"record": 1, "start": 0, "end": 300}):
        assert page.run(part=[place], **asked)["colouring"]["note"]
    page.read(f">c\n{dna(300)}\n>d\n{dna(300, 1)}")
    shown = page.run(**asked)["colouring"]
    assert (shown["scheme"], shown["note"][:24]) == ("record", "Your track is not shown.")


def aligned_at(page, records, record, position, **choices):
    page.read("".join(f">r{index}\n{letters}\n" for index, letters in enumerate(records)))
    page.run({"match": "any", **choices})
    found = page.call("branches.align", record=record, position=position)
    joined = "".join(records)
    for side, turned in (("query", False), ("target", found["strand"] == "-")):
        for symbol, at in zip(found[side]["symbols"], found[side]["positions"], strict=True):
            assert symbol == ("-" if at < 0 else other_strand(joined[at]) if turned else joined[at])
    clicked = sum(map(len, records[:record])) + position
    return found, found["query"]["positions"].tolist().index(clicked)


@pytest.mark.parametrize("turn", [str, other_strand])
@pytest.mark.parametrize("circular", [False, True])
def test_a_bubble_is_aligned_with_a_record_that_lacks_it(page, dna, turn, circular):
    left, extra, right = dna(1500), dna(600, 1), dna(1500, 2)
    plain = right[700:] + left + right[:700] if circular else left + right
    records = [left + extra + right, left + extra + right, turn(plain)]
    found, column = aligned_at(page, records, 1, 1800, circular=circular)
    assert found["target"]["symbols"][column] == "-"
    assert found["target"]["symbols"].count("-") == len(extra)
    assert found["target"]["positions"].max() >= 7200
    assert found["marks"].count("|") > 400


def test_an_inversion_is_aligned_on_the_other_strand(page, dna):
    left, middle, right = dna(1500), dna(900, 1), dna(1500, 2)
    records = [left + middle + right, left + other_strand(middle) + right]
    found, column = aligned_at(page, records, 0, 1900)
    assert (found["strand"], found["marks"][column]) == ("-", "|")


def test_a_repeat_within_one_record_is_aligned_with_its_copy(page, dna):
    found, column = aligned_at(page, [dna(400) + dna(900, 1) + dna(400)], 0, 200)
    assert found["target"]["positions"][column] == 1500
    assert page.call("branches.align", record=0, position=850) is None


@pytest.mark.parametrize(("start", "end"), [(280, 330), (310, 360)])
def test_a_place_past_the_origin_is_modelled_as_one_record(page, dna, start, end):
    page.read(dna(300))
    page.run(part=[{"record": 0, "start": start, "end": end}])
    assert [record.sequence for record in page.workspace.records] == [(2 * dna(300))[start:end]]
