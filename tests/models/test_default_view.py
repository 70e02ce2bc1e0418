import numpy as np
import pytest

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.cli.main import main
from gms_core.examples.catalogue import FISH, SHORT_DNA, SHORT_PROTEIN
from gms_core.kernels.optimiser import descend
from gms_core.models.default_view import LONGEST_PUBLISHED
from gms_core.problems.repeats.quick import QUICK_RESIDUES, QUICK_SYMBOLS


def view_of(sequences, **options):
    return gms.fold(sequences, **options).settings.match


def mutated(letters, rate, seed=0):
    rng, row = np.random.default_rng(seed), np.array(list(letters))
    return "".join(np.where(rng.random(len(row)) < rate, rng.permutation(row), row))


def test_the_published_examples_keep_their_shape(cd8a):
    for text in cd8a, SHORT_DNA, SHORT_DNA * 5, SHORT_PROTEIN, FISH:
        assert view_of(text) == "phase"


@pytest.mark.parametrize("key", ["ubiquitin", "calmodulin", "huntingtin"])
def test_a_record_that_is_largely_repeats_opens_on_them(example, key):
    assert view_of(example(key)) == "any"


def test_without_repeats_the_length_decides():
    bases = random_sequence("dna", LONGEST_PUBLISHED + 1)
    assert (view_of(bases[1:]), view_of(bases)) == ("phase", "composition")


@pytest.mark.parametrize(
    "options",
    [{"scan_size": 12}, {"decay": 0}, {"stretch": 1}, {"amplifier": "hann"}, {"method": "ae"},
     {"clones": 1}, {"rounds": 1}],
)  # fmt: skip
def test_a_setting_of_the_published_model_asks_for_it(options):
    for bases in random_sequence("dna", 9000), "CAG" * 99:
        settings = gms.fold(bases, **options).settings
        assert (settings.match, settings.reason) == ("phase", "")


@pytest.mark.parametrize("length", [QUICK_SYMBOLS, QUICK_SYMBOLS + 1, 2_000_000])
@pytest.mark.parametrize("kind", ["direct", "inverted", "satellite", "short", "gap"])
def test_the_choice_is_the_same_on_both_sides_of_the_limit_of_a_full_search(length, kind):
    bases, fifth = random_sequence("dna", length), length // 5
    part = {
        "direct": mutated(bases[:fifth], 0.03),
        "inverted": mutated(bases[:fifth], 0.03).translate(str.maketrans("ACGT", "TGCA"))[::-1],
        "satellite": mutated((bases[:171] * fifth)[:fifth], 0.03),
        "short": bases[: fifth // 10] + random_sequence("dna", fifth - fifth // 10, 1),
        "gap": "N" * fifth,
    }[kind]
    expected = "composition" if kind in ("short", "gap") else "any"
    assert view_of(gms.Record(bases[: 3 * fifth] + part + bases[4 * fifth :], "dna")) == expected


def test_a_long_protein_of_diverged_domains_opens_on_them():
    domain, count = random_sequence("protein", 90), QUICK_RESIDUES // 90 + 1
    assert view_of("".join(mutated(domain, 0.5, seed) for seed in range(count))) == "any"
    assert view_of(random_sequence("protein", 5000)) == "composition"


def test_the_command_says_which_view_it_chose(tmp_path, capsys):
    (path := tmp_path / "in.txt").write_text(random_sequence("dna", 9000))
    main(["model", str(path), "-o", str(tmp_path / "a.gms")])
    assert "Shown as Composition, since it is long" in capsys.readouterr().err
    assert gms.load(tmp_path / "a.gms").settings.match == "composition"


@pytest.mark.parametrize("place", [3000, 3100, 3217])
def test_the_published_shape_is_folded_across_a_long_gap(place):
    bases = random_sequence("dna", 6000)
    whole, parted = (
        gms.fit(gms.model(bases[:place] + "N" * gap + bases[place:], match="phase"))[:2500].mean()
        for gap in (0, 900_000)
    )
    assert parted > whole - 0.03


def test_a_fold_whose_gradient_fails_does_not_finish():
    start = np.zeros((4, 3), np.float32)
    steps = descend(lambda y: y + np.nan, start, np.ones(4, np.float32), max_steps=5, tolerance=0)
    with pytest.raises(FloatingPointError):
        list(steps)


def test_a_text_by_word_is_as_long_as_its_letters():
    rng = np.random.default_rng(0)
    verses = [" ".join(f"word{n}" for n in rng.integers(500, size=14)) for _ in range(70)]
    song = gms.parse(" ".join(f"{verse} {verses[0]}" for verse in verses[1:5]), unit="word")
    assert gms.model(song).settings.match == "any"
    assert gms.model(gms.parse(" ".join(verses), unit="word")).settings.match == "composition"
    assert gms.model(gms.parse("\n".join(verses), unit="line")).settings.match == "any"
