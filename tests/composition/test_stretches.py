from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gms_core as gms
from benchmarks.generated import random_sequence
from benchmarks.islands import species, tally, with_islands
from gms_core.cli.main import main
from gms_core.composition.formats import to_bed, to_table
from gms_core.composition.scales import MOST_WINDOWS, Scales, choose_scales
from gms_core.composition.spectra import count_spectra
from gms_core.stepping import complete


def turned(bases):
    return bases.translate(str.maketrans("ACGT", "TGCA"))[::-1]


@pytest.mark.parametrize("length", [30_000, 300_000])
def test_islands_of_two_windows_are_listed_and_little_else(length):
    window = choose_scales([gms.Record("A" * length, "dna")]).scan_size
    tallies = []
    for seed in range(20):
        bases, ranges = with_islands(length, [2 * window] * 3, seed)
        tallies.append(tally(gms.stretches(bases), ranges))
    found, false = np.sum(tallies, axis=0)
    assert found >= 0.9 * 60
    assert false <= 2


@pytest.mark.parametrize(("alphabet", "length"), [("dna", 9000), ("protein", 600), ("text", 9000)])
def test_shuffled_letters_seldom_have_a_stretch(alphabet, length):
    record = gms.Record(random_sequence(alphabet, length), alphabet)
    assert sum(bool(gms.stretches(gms.shuffled(record, rng=seed))) for seed in range(30)) <= 3


def test_a_stretch_has_its_ends_gc_words_and_features():
    rng = np.random.default_rng(1)
    island = "".join(rng.choice(["GCC", "GGC", "CCG", "GAC"], 1000))
    bases = random_sequence("dna", 20_317) + island + random_sequence("dna", 20_000, 2)
    spans = {"inside": (21_000, 22_000), "grazing": (18_000, 20_500), "around": (9_000, 39_000)}
    features = tuple(gms.Feature("CDS", n, (gms.Span(*s),)) for n, s in spans.items())
    (found,) = gms.stretches(gms.Record(bases, "dna", features=features))
    assert (found.start, found.end) == pytest.approx((20_317, 23_317), abs=20)
    assert found.gc == pytest.approx(11 / 12, abs=0.02)
    assert found.features == ("inside", "around")
    assert found.words[0].word in ("GCC", "CCG")
    assert found.words[0].found == bases[found.start : found.end + 2].count(found.words[0].word)


def test_a_membrane_span_is_found_by_its_hydropathy():
    rng = np.random.default_rng(0)
    span = "".join(rng.choice(list("LLIVVAF"), 23))
    protein = random_sequence("protein", 300) + span + random_sequence("protein", 200, 1)
    model = gms.model(protein, match="composition")
    (found,) = gms.stretches(protein)
    assert (found.start, found.end) == pytest.approx((300, 323), abs=6)
    assert gms.colour(model, "stretch").legend.swatches[0].label.endswith("hydrophobic")


def test_a_gap_is_part_of_no_stretch():
    rng = np.random.default_rng(0)
    left, right = species(rng, 12_000), species(rng, 30_000)
    (found,) = gms.stretches(left + "N" * 50_000 + right)
    assert found.start < 500 < 11_500 < found.end < 12_500


def test_records_give_the_same_stretches_in_any_order_and_on_either_strand():
    host, _ = with_islands(90_000, [3000, 3000], 4)
    contigs = [host[:40_000], host[40_000:]]
    places = sorted((each.record, each.start, each.end) for each in gms.stretches(contigs))
    other = gms.stretches([turned(contigs[1]), contigs[0]])
    back = [
        (0, s.start, s.end) if s.record else (1, 50_000 - s.end, 50_000 - s.start) for s in other
    ]
    assert places
    np.testing.assert_allclose(sorted(back), places, atol=150)


def test_the_words_kept_of_a_large_vocabulary_do_not_depend_on_order():
    rng = np.random.default_rng(0)
    texts = ["\n".join(f"w{n}" for n in rng.zipf(1.1, 4000) % 3000) for _ in range(2)]
    records = [gms.Record(text, "text", unit="word") for text in texts]
    one, other = (
        complete(count_spectra(r, Scales(200, 1, False))) for r in (records, records[::-1])
    )
    assert 100 < len(one.words) <= 400
    assert one.words.letters == other.words.letters
    np.testing.assert_array_equal(one.counts.sum(axis=0), other.counts.sum(axis=0))


@given(
    st.lists(st.text("ACGTN", min_size=1, max_size=60), min_size=1, max_size=3),
    st.integers(1, 4),
    st.booleans(),
)
def test_the_spectra_count_each_whole_word_once(texts, length, both_strands):
    records = [gms.Record(text, "dna") for text in texts]
    spectra = complete(count_spectra(records, Scales(16, length, both_strands)))
    words = [text[i : i + length] for text in texts for i in range(len(text) - length + 1)]
    for column, total in enumerate(spectra.counts.sum(axis=0)):
        word = spectra.words.name(column)
        assert 2 * total == words.count(word) + words.count(turned(word) if both_strands else word)


@given(st.text("ACGTN", min_size=1, max_size=400), st.none() | st.integers(2, 50))
def test_stretches_lie_apart_within_the_record(bases, scan_size):
    found = gms.stretches(gms.Record(bases, "dna"), scan_size=scan_size)
    ends = [end for each in sorted(found, key=lambda s: s.start) for end in (each.start, each.end)]
    assert [0, *ends, len(bases)] == sorted([0, *ends, len(bases)])
    assert all(each.start < each.end and np.isfinite(each.contrast) for each in found)


def test_what_cannot_be_counted_is_refused_with_the_fix():
    bases = random_sequence("dna", 10 * MOST_WINDOWS + 1)
    with pytest.raises(gms.InputError, match="Raise the scan size to 11"):
        gms.stretches(bases, scan_size=10)
    with pytest.raises(gms.InputError, match="two strands"):
        gms.stretches(random_sequence("protein", 99), both_strands=True)
    with pytest.raises(gms.InputError, match="at most 3"):
        gms.stretches(random_sequence("protein", 99), word_length=4)


def test_the_files_count_from_0_and_from_1_and_keep_names_as_text(tmp_path):
    bases = random_sequence("dna", 9000) + "AAT" * 500 + random_sequence("dna", 9000, 1)
    record = gms.Record(bases, "dna", "=phage")
    (found,) = gms.stretches(record)
    bed, table = to_bed([found], [record]), to_table([found], [record])
    assert bed.split("\t")[:4] == ["=phage", str(found.start), str(found.end), "stretch_1"]
    assert table.splitlines()[1].split("\t")[:3] == [
        "'=phage",
        str(found.start + 1),
        str(found.end),
    ]
    hostile = replace(found, features=("a\tb\nc",))
    assert to_bed([hostile], [record]).count("\t") == bed.count("\t")

    (source := tmp_path / "in.fasta").write_text(gms.to_fasta([record]))
    outputs = [tmp_path / "out.bed", tmp_path / "out.tsv"]
    assert main(["stretches", str(source), *(f"-o{path}" for path in outputs)]) == 0
    assert [path.read_text() for path in outputs] == [bed, table]
