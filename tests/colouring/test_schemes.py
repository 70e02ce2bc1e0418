import dataclasses
import json
from dataclasses import replace

import numpy as np
import pytest
from Bio.SeqUtils import gc_fraction
from Bio.SeqUtils.ProtParam import ProteinAnalysis

import gms_core as gms
from benchmarks.loci import clades
from gms_core.colouring.annotation import by_codon_position, by_features
from gms_core.colouring.colouring import by_amount
from gms_core.colouring.composition import by_gc_content, by_hydrophobicity, by_symbol
from gms_core.colouring.legend import Legend
from gms_core.colouring.order import by_position
from gms_core.colouring.points import colour_labels
from gms_core.colouring.schemes import SCHEMES, colour, schemes_for
from gms_core.export.hidden import shown_legend
from gms_core.reading.tracks import parse_track
from gms_core.sequence.categories import categorise
from gms_core.sequence.record import Feature, Record, Span
from gms_core.sequence.regions import region


def labels(colouring):
    """Each symbol's label, read off the legend by its colour."""
    by_colour = {entry.colour: entry.label for entry in colouring.legend.swatches}
    if ramp := colouring.legend.ramp:
        by_colour |= {ramp.colours[0]: ramp.low, ramp.colours[-1]: ramp.high}
    return [by_colour[f"#{bytes(rgb).hex()}"] for rgb in colouring.rgb]


@pytest.fixture(scope="module")
def pair(cd8a):
    gene = Feature("CDS", "gene", (Span(9, 90),))
    records = [Record(cd8a[:120], "dna", "a", features=(gene,)), Record(cd8a[20:110], "dna", "b")]
    return gms.model(records, samples=500)


# The pair is DNA of one structure. tests/variants colours several groups, and
# tests/alignment/test_units.py an array, and tests/composition a stretch.
@pytest.mark.parametrize(
    "scheme", sorted(set(SCHEMES) - {"hydrophobicity", "group", "unit", "stretch"})
)
def test_each_scheme_colours_every_symbol_and_has_a_legend(pair, scheme):
    colouring = colour(pair, scheme)
    assert (colouring.scheme, colouring.indices.dtype) == (scheme, np.uint8)
    assert colouring.rgb.shape == (210, 3)
    assert len(np.unique(colouring.indices[pair.shape.geometry.items])) > 1
    legend = json.loads(json.dumps(colouring.legend.to_json()))
    assert legend["ramp"] or len(legend["swatches"]) >= 2
    assert Legend.from_json(legend) == colouring.legend


def test_a_scheme_that_does_not_suit_is_refused_with_those_that_do(pair):
    assert "hydrophobicity" not in schemes_for(pair.shape)
    for scheme, cause in [
        ("hydrophobicity", "needs protein.* gc"),
        ("x", "No colouring"),
        ("track", "BED"),
    ]:
        with pytest.raises(gms.InputError, match=cause):
            colour(pair, scheme)


def test_each_record_runs_through_the_whole_ramp():
    lengths = [1, 2, 8, 255, 1001]
    colouring = by_position([Record("A" * length, "dna") for length in lengths])
    shares = np.concatenate([np.linspace(0, 1, length) for length in lengths])
    assert abs(colouring.indices - 254 * shares).max() <= 0.5 + 1e-9


def test_records_go_by_the_names_in_the_view(pair):
    colouring = colour(replace(pair, view={"names": {"1": "rat"}}), "record")
    assert labels(colouring) == ["a"] * 120 + ["rat"] * 90
    np.testing.assert_array_equal(colouring.indices[pair.shape.geometry.items], pair.record_index)


def test_many_records_are_coloured_by_kinship_and_not_by_their_order():
    records, clade = clades(40, 1000, seed=1)
    model = gms.model(records)
    groups = colour(model, "record").indices[::1000]
    assert len(set(groups)) == len(set(zip(groups, clade, strict=True))) == 4
    turned = colour(gms.model(records[::-1]), "record")
    assert (turned.indices[::1000][::-1] == groups).all()
    few = dataclasses.replace(model, view={"hidden": list(range(1, 40)), "names": {0: "Mine"}})
    assert [each.label for each in shown_legend(few, colour(few, "record")).swatches] == ["Mine"]


def test_tracks_colour_by_value_or_by_feature(pair):
    graph = colour(pair, "track", track=parse_track("a 0 1 2\nb 0 1 8\n", pair.records))
    assert labels(graph) == ["2", *["no value"] * 119, "8", *["no value"] * 89]
    bed = colour(pair, "track", track=parse_track("b 1 3 site\n", pair.records))
    assert labels(bed)[120:124] == ["none", "site", "site", "none"]


def test_symbols():
    assert labels(by_symbol([Record("AUN", "rna")])) == ["A", "U", "other"]
    assert labels(by_symbol([Record("KD", "protein")])) == ["KRH basic", "DE acidic"]
    words = [*map(str, range(30)), "the", "the"]
    found = labels(by_symbol([Record("\n".join(words), "text", unit="word")]))
    assert found[-3:] == ["7 others", "the", "the"]


def test_gc_content_follows_biopython_around_a_circle(cd8a):
    ring = cd8a[-10:] + cd8a + cd8a[:10]
    expected = np.array([100 * gc_fraction(ring[i : i + 21]) for i in range(len(cd8a))])
    found = by_gc_content([Record(cd8a, "dna", circular=True)]).indices
    np.testing.assert_allclose(found, by_amount("", "", expected).indices, atol=1)


def test_a_run_of_n_has_no_gc_content():
    assert labels(by_gc_content([Record("N" * 40, "dna")])) == ["no value"] * 40


def test_hydrophobicity_follows_biopython():
    protein = "MELNSSFWTLIKTKMKSRNDNNKLLDTWLDPIEYVSTTGSADRPQHAC"
    means = [ProteinAnalysis(protein[max(0, i - 4) : i + 5]).gravy() for i in range(len(protein))]
    found = by_hydrophobicity([Record(protein, "protein")]).indices
    np.testing.assert_allclose(found, (np.clip(means, -2.5, 2.5) + 2.5) / 5 * 254, atol=0.51)


def test_codon_positions_follow_strand_introns_and_cuts():
    gene = Feature("CDS", "g", (Span(7, 11, -1), Span(1, 4, -1)), {"codon_start": "2"})
    record = Record("A" * 12, "dna", features=(gene,))
    places = [label[0] for label in labels(by_codon_position([record]))]
    assert "".join(places) == "n321nnn3213n"
    for end in range(2, 13):
        assert [x[0] for x in labels(by_codon_position([region(record, 0, end)]))] == places[:end]
    assert labels(by_codon_position([Record("ACGT", "dna")])) == ["1st", "2nd", "3rd", "1st"]


def test_short_features_lie_on_top_and_many_go_by_kind():
    few = (Feature("site", "s", (Span(1, 2),)), Feature("gene", "g", (Span(0, 3),)))
    source = Feature("source", "all", (Span(0, 4),))
    record = Record("ACGT", "dna", features=(*few, source))
    assert labels(by_features([record], "", "")) == ["g", "s", "g", "none"]
    many = tuple(
        Feature(kind, f"g{i}", (Span(i, i + 1),)) for i in range(30) for kind in ("CDS", "gene")
    )
    assert set(labels(by_features([Record("A" * 30, "dna", features=many)], "", ""))) == {"CDS"}


def test_an_outlier_does_not_flatten_the_ramp():
    colouring = by_amount("", "", np.append(np.linspace(0, 1, 999), 1e9))
    assert len(np.unique(colouring.indices)) == 255
    assert colouring.legend.ramp.high.startswith("≥ 0.99")


def test_a_logarithmic_ramp_gives_equal_steps_to_equal_ratios():
    colouring = by_amount("", "", np.array([0, 0.1, 1, 10, 100]), logarithmic=True)
    assert colouring.indices.tolist() == [0, 0, 85, 169, 254]
    assert by_amount("", "", np.zeros(2), logarithmic=True).indices.tolist() == [0, 0]


def test_labels_of_points():
    colouring = colour_labels("cluster", categorise(["10", "9", "", "10"]))
    assert labels(colouring) == ["10", "9", "no label", "10"]
    assert [entry.label for entry in colouring.legend.swatches] == ["9", "10", "no label"]
    assert colour_labels("age", categorise(map(str, range(99)))).legend.ramp
