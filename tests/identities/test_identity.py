import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gms_core as gms
from gms_core.identities.mapped import map_identity
from gms_core.identities.overlaps import best_overlaps, grid_of
from gms_core.identities.windows import Windows
from gms_core.sequence.strands import reverse_complement
from gms_core.stepping import complete

LETTERS = {"dna": "ACGT", "protein": "ARNDCQEGHILKMFPSTWYV", "text": "abcdefghijklmnopqrstuvwxyz"}


def draw(length, seed=0, alphabet="dna", shares=None):
    return "".join(np.random.default_rng(seed).choice([*LETTERS[alphabet]], length, p=shares))


def changed(letters, share, seed=1, alphabet="dna"):
    rng, known, copy = np.random.default_rng(seed), LETTERS[alphabet], [*letters]
    for place in rng.choice(len(copy), round(share * len(copy)), replace=False):
        copy[place] = known[(known.index(copy[place]) + rng.integers(1, len(known))) % len(known)]
    return "".join(copy)


def between(one, other, window, **options):
    found = gms.identity([one, other], window=window, **options)
    first = found.windows[:, 0] == 0
    return found.matrix[np.ix_(first, ~first)]


@pytest.mark.parametrize("alphabet", LETTERS)
@pytest.mark.parametrize("window", [48, 128, 129, 2000])
@pytest.mark.parametrize("offset", [0, 0.25, 0.5])
def test_a_copy_reads_its_identity_wherever_the_borders_fall(alphabet, window, offset):
    original = draw(40 * window, alphabet=alphabet)
    copy, shift = changed(original, 0.05, alphabet=alphabet), int(offset * window)
    matrix = between(original, draw(shift, 2, alphabet) + copy, window, alphabet=alphabet)
    best = np.nanmax(matrix, axis=1)
    same = (np.array([*original]) == np.array([*copy])).reshape(40, window)
    truth = same[:, : window - shift].mean(axis=1)
    if offset == 0.5:  # each half has a cell of its own
        truth = np.maximum(truth, same[:, window - shift :].mean(axis=1))
    errors = (best - truth)[best > 0]
    assert len(errors) >= 38
    assert abs(errors.mean()) < 0.012
    assert abs(errors).mean() < (0.025 if window == 129 else 0.01)


@given(st.integers(30, 300), st.integers(0, 300), st.booleans())
def test_an_exact_copy_is_identical_at_any_window_and_offset(window, offset, inverted):
    original = draw(4 * window, window)
    copy = draw(offset, 1) + (reverse_complement(original) if inverted else original)
    assert (np.nanmax(between(original, copy + draw(window, 2), window), axis=1) >= 0.97).all()


@pytest.mark.parametrize("window", [24, 100, 129, 1000])
@pytest.mark.parametrize("shares", [None, [0.4, 0.1, 0.1, 0.4]])
def test_unrelated_windows_are_unlike(window, shares):
    matrix = gms.identity(draw(200 * window, shares=shares), window=window).matrix
    assert (matrix.diagonal() == 1).all()
    assert (matrix != 0).sum() <= 200 + 4


@pytest.mark.parametrize("window", [100, 1000])
def test_ambiguous_symbols_are_not_measured_and_do_not_lower_identity(window):
    unit, third = draw(window), window // 3
    gapped = unit[:third] + "N" * third + unit[2 * third :]
    matrix = gms.identity(unit + "N" * window + gapped + draw(window, 1), window=window).matrix
    np.testing.assert_array_equal(matrix[0], [1, np.nan, 1, 0])
    assert np.isnan(matrix[1]).all()
    assert np.isnan(gms.identity("N" * 500, alphabet="dna").matrix).all()


@pytest.mark.parametrize("window", [100, 1000])
def test_a_short_last_window_is_compared_for_what_it_holds(window):
    unit = draw(window)
    found = gms.identity([unit + unit[30:70], unit + "ACG"], window=window)
    last = [[0, window, window + 40], [1, 0, window], [1, window, window + 3]]
    assert found.windows[1:].tolist() == last
    np.testing.assert_array_equal(found.matrix[0], [1, 1, 1, np.nan])


def test_an_array_shows_its_domains_and_one_stray_unit_is_no_array():
    matrices = []
    for seed in range(0, 50, 5):  # where so short a unit's few changes fall sways each estimate
        domains = [changed(draw(170, seed), 0.03, seed + number) for number in (1, 2)]
        array = changed("".join(domain * 60 for domain in domains), 0.005, seed + 3)
        matrices.append(gms.identity(array + draw(3230, seed + 4) + domains[0], window=3400).matrix)
    matrix = np.mean(matrices, axis=0)
    assert matrix[0, 2] == pytest.approx(0.99, abs=0.01)
    assert matrix[0, 4] == pytest.approx(0.93, abs=0.02)
    assert matrix[0, 6] < 0.9


@pytest.mark.parametrize("unit", ["A", "TTAGGG"])
def test_an_array_of_few_words_is_measured(unit):
    array = (unit * 40_000)[:40_000]
    assert (between(array, reverse_complement(array), 10_000) > 0.995).all()
    assert (gms.identity(array[:300], window=30).matrix == 1).all()


@pytest.mark.parametrize("window", [60, 128, 900])
def test_the_order_of_records_and_the_view_change_no_cell(window):
    unit = draw(700)
    records = [gms.Record(changed(unit * 4, 0.03, seed), "dna") for seed in range(3)]
    found, backwards = (gms.identity(each, window=window) for each in (records, records[::-1]))
    order = np.argsort(-backwards.windows[:, 0], kind="stable")
    np.testing.assert_array_equal(found.matrix, backwards.matrix[np.ix_(order, order)])
    np.testing.assert_array_equal(found.matrix, found.matrix.T)
    part = complete(map_identity(records, window=window, view=((100, 3000), (5000, 8000))))
    rows, columns = (found.rows.edges.searchsorted(w.edges[:-1]) for w in (part.rows, part.columns))
    np.testing.assert_array_equal(part.matrix, found.matrix[np.ix_(rows, columns)])


def test_sampled_words_of_many_windows_still_give_the_identity():
    original = draw(300_000)
    matrix = between(original, changed(original, 0.08), 1000)
    assert matrix.diagonal().mean() == pytest.approx(0.92, abs=0.005)


@given(*[st.lists(st.integers(0, 3), min_size=1, max_size=128)] * 2, st.integers(0, 128))
def test_the_bit_parallel_alignment_equals_the_table(pattern, text, padding):
    pattern = (pattern * 128)[: max(len(pattern), padding)]
    text = (text + pattern)[-128:]
    merits = np.random.default_rng(0).permutation(129**2).astype(np.int16).reshape(129, 129)
    column, expected = [0] * (len(pattern) + 1), 0
    for done, symbol in enumerate(text, 1):
        before, column = column, [0]
        for row, own in enumerate(pattern):
            column.append(min(before[row] + (own != symbol), before[row + 1] + 1, column[row] + 1))
        if 2 * done >= min(len(pattern), len(text)):
            expected = max(expected, merits[min(done, len(pattern)), column[-1]])
    one, other = (
        grid_of(np.array(codes), Windows(np.zeros(1, int), np.array([0, len(codes)])))
        for codes in (pattern, text)
    )
    found = complete(best_overlaps(one, other, np.ones((1, 1), bool), merits))
    assert found.item() == expected


@pytest.mark.parametrize(
    ("sequences", "window", "message"),
    [
        ("ACGT" * 50, 10, "at least 24"),
        ("ACGT" * 50, 50.5, "whole number"),
        ("ACGT" * 50_000, 30, "6,667 windows.*window of 40 or more"),
        (["ACGTACGTAA"] * 5001, None, "up to 5,000 records"),
    ],
    ids=["short", "fraction", "windows", "records"],
)
def test_what_cannot_be_mapped_is_refused(sequences, window, message):
    with pytest.raises(gms.InputError, match=message):
        gms.identity(sequences, window=window)


def test_the_default_window_fits_as_many_records_as_can_be_mapped():
    letters = draw(4900 * 60)
    records = [letters[start : start + 60] for start in range(0, len(letters), 60)]
    assert gms.identity([*records, draw(100_000, 1)]).matrix.shape == (5000, 5000)


@pytest.mark.parametrize("window", [128, 129, 200])
def test_diverged_copies_are_seen_on_either_side_of_the_longest_aligned_window(window):
    letters = draw(200 * window)
    matrix = between(letters, changed(letters, 0.15), window)
    assert (matrix.diagonal() > 0).mean() > 0.92
    assert np.count_nonzero(matrix) - np.count_nonzero(matrix.diagonal()) <= 2
