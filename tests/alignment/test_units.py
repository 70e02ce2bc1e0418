from pathlib import Path

import numpy as np
import pytest

import gms_core as gms
from gms_core.alignment.tandem.features import to_bed
from gms_core.alignment.tandem.units import tandem_match
from gms_core.cli.main import main
from gms_core.colouring.schemes import colour
from gms_core.graph.sequence_graph import SequenceGraph

RELEASED = Path(__file__).parents[1] / "export/fixtures/e2036d3"


def unstacked(stack):
    """Each unit's letters, put together again from its row."""
    return [
        "".join(extra.get(at, "") + letter for at, letter in enumerate(row + "-")).replace("-", "")
        for row, extra in zip(stack.rows, stack.insertions, strict=True)
    ]


def test_an_array_has_copies_units_and_a_consensus():
    (match,) = gms.find_matches("TTGACCATGA" + "CAG" * 20 + "CATTCGATACGT")
    assert (match.consensus, match.copies) == ("CAG", pytest.approx(20 + 2 / 3))
    assert match.units.tolist() == [[at, min(at + 3, 72)] for at in range(10, 72, 3)]


def test_the_stack_shows_substitutions_gaps_and_insertions():
    units = ["GATTACAGGC", "GATTCCAGGC", "GATTAAGGC", "GATTACATTGGC", "GATTACAGGC", "GATT"]
    records = gms.parse("".join(units), alphabet="dna")
    ends = np.cumsum([0, *map(len, units)])
    match = tandem_match(records, 0, np.stack([ends[:-1], ends[1:]], 1), score=50, evalue=0)
    consensus, rows, insertions = match.stacked(records)
    assert (consensus, match.period, match.copies) == ("GATTACAGGC", 10, 5.4)
    assert rows[1:4] + rows[5:] == ["GATTCCAGGC", "GATTA-AGGC", "GATTACAGGC", "GATT------"]
    assert insertions == [{}, {}, {}, {7: "TT"}, {}, {}]
    assert match.stacked(records, slice(2, 4)).rows == rows[2:4]


@pytest.mark.parametrize("seed", range(20))
def test_any_units_give_a_consistent_match(maker, assert_consistent, seed):
    make = maker(seed)
    unit, text, units = make.random(make.rng.integers(5, 300)), "", []
    for _ in range(make.rng.integers(2, 12)):
        text += make.random(make.rng.integers(20) * (seed % 2))
        copy = make.mutate(unit, 0.1, 0.05)
        units.append((len(text), len(text := text + copy)))
    records = gms.parse(text, alphabet="dna")
    match = tandem_match(records, 0, units, score=50, evalue=0)
    assert_consistent([match], records)
    assert (match.query.start, match.target.end) == (units[0][0], units[-1][1])
    assert unstacked(match.stacked(records)) == [text[start:end] for start, end in units]


def test_words_are_stacked_as_words():
    verse = "water water everywhere nor any drop to drink "
    records = gms.parse(verse * 6, alphabet="text", unit="word")
    (match,) = gms.find_matches(records)
    assert match.consensus == tuple(verse.upper().split())
    assert match.stacked(records).rows == [match.consensus] * 6


def test_other_matches_have_no_units(make):
    records = [make.random(200)] * 2
    (match,) = gms.find_matches(records)
    assert (match.units, match.consensus, match.copies) == (None, None, None)
    with pytest.raises(gms.InputError, match="no units"):
        match.stacked(records)


def test_a_file_keeps_the_units(example, tmp_path):
    model = gms.model(example("ubiquitin"), match="any")
    model.save(tmp_path / "ubc.gms")
    (before,), (after,) = model.matches, gms.load(tmp_path / "ubc.gms").matches
    assert after.consensus == before.consensus
    assert after.consensus.startswith("MQIFVKTLTG")
    assert after.units.tolist() == before.units.tolist()


@pytest.fixture
def listed(tmp_path, capsys):
    """What `gms matches` writes for 12 units, of which the second has one letter changed."""

    def run(*flags, before="CCTGATCGTT", after="CTAGCTTGCA"):
        (tmp_path / "a.fa").write_text(f">a\n{before}GATTACAGATCACA{'GATTACA' * 10}{after}\n")
        assert main(["matches", str(tmp_path / "a.fa"), *flags]) == 0
        return capsys.readouterr().out.splitlines()

    return run


def test_bed_has_the_units_as_blocks(listed):
    (line,) = listed("--format", "bed")
    fields = line.split("\t")
    assert fields[:4] + fields[13:] == ["a", "10", "94", "tandem_1", "7", "12.0", "GATTACA"]
    assert fields[9:12] == ["12", ",".join("7" * 12), ",".join(map(str, range(0, 84, 7)))]


def test_gff3_has_a_child_for_each_unit(listed):
    _, array, *units = (line.split("\t") for line in listed("--format", "gff3"))
    assert array[2:5] == ["tandem_repeat", "11", "94"]
    assert array[8].endswith("period=7;copies=12.0;consensus=GATTACA")
    assert [(u[3], u[8]) for u in units] == [(str(n), "Parent=tandem_1") for n in range(11, 94, 7)]


def test_the_table_and_the_report_show_the_units(listed):
    row = dict(zip(*(line.split("\t") for line in listed("--format", "tsv")), strict=True))
    assert (row["consensus"], row["units"].split()[:2]) == ("GATTACA", ["11..17", "18..24"])
    report = [line.split() for line in listed("--letters")]
    assert report[3:6] == [["consensus", "GATTACA"], ["11..17", "......."], ["18..24", "...C..."]]


def test_bed_cuts_an_array_at_the_origin(make):
    array = make.random(20) * 10
    records = [gms.Record(array[70:] + make.random(500) + array[:70], "dna", circular=True)]
    lines = [line.split("\t") for line in to_bed(gms.find_matches(records), records).splitlines()]
    ends = [int(field) for line in lines for field in line[1:3]]
    assert ends == pytest.approx([630, 700, 0, 130], abs=5)


def test_a_turn_is_a_copy_and_has_its_colour(make):
    model = gms.model(make.random(2000) + make.random(50) * 40 + make.random(2000), match="any")
    assert "A turn" not in model.problem.remark(model.names)
    indices = colour(model, "unit").indices
    assert indices[2025:4000:50].tolist() == [n % 6 for n in range(40)]
    assert indices[:1990].tolist() == [6] * 1990


def test_two_periods_are_drawn_as_one_coil(make):
    monomer = make.random(171)
    unit = "".join(make.mutate(monomer, 0.12) for _ in range(6))
    model = gms.model(make.mutate(unit * 12, 0.005), match="any")
    assert sorted(match.period for match in model.matches) == [171, 1026]
    assert [form.period for form in model.problem.graph.forms] == [1026]
    assert not model.problem.graph.left_out


@pytest.mark.parametrize("flanks", [(25, 0), (0, 25), (22, 26)])
def test_monomers_beside_their_higher_order_are_wound_too(make, flanks):
    monomer = make.random(171)
    unit = "".join(make.mutate(monomer, 0.12) for _ in range(6))
    left, right = ("".join(make.mutate(monomer, 0.12) for _ in range(n)) for n in flanks)
    bases = left + make.mutate(unit * 12, 0.005) + right
    graph = gms.model(bases, match="any").problem.graph
    assert sorted(match.period for match, _ in graph.drawn_forms) == [171, 1026]
    # Every stretch runs beside another, so few places are glued onto nothing.
    starts, ends = graph.gluing.root_ranges()
    assert (ends - starts).sum() < 1026 + (len(left) + len(right)) / 2


def test_a_repeat_that_a_coil_keeps_apart_is_a_link_and_not_said_to_be_drawn(make):
    unit = make.random(1000)
    lone = make.mutate(unit[100:900], 0.08)
    bases = make.random(1500) + lone + make.random(3000) + unit * 5 + make.random(1500)
    records = [gms.Record(bases, "dna")]
    found = gms.find_matches(records)
    (array,) = [match for match in found if match.period]
    first, *_, last = sorted((m for m in found if not m.period), key=lambda m: m.target.start)
    # A place follows its strongest match, and only the first unit has none in the array.
    assert SequenceGraph(records, [array, first], 50, 0.1).drawn.tolist() == [True, True]
    graph = SequenceGraph(records, [array, last], 50, 0.1)
    assert (graph.drawn.tolist(), len(graph.links(10))) == ([True, False], 1)


def test_a_released_file_gains_units():
    (match,) = [m for m in gms.load(RELEASED / "repeats.gms").matches if m.period][:1]
    assert (match.units[0, 0], match.units[-1, 1]) == (match.query.start, match.target.end)
    assert len(match.consensus) == pytest.approx(match.period, rel=0.1)
