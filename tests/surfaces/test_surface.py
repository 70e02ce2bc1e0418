"""`gms.surface`: its grids, its limits, and what its shape shows."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist

import gms_core as gms
from benchmarks.generated import random_sequence
from benchmarks.grids import (
    alignment_with_blocks,
    grid_with_patch,
    heights,
    patch_distance,
    rows_of,
)
from gms_core.analysis.surfaces import repetition, stretch
from gms_core.problems.surface import affinities
from gms_core.problems.surface.layouts import MAX_SORTED_ROWS
from gms_core.sequence.grid import MAX_CELLS

ROWS = rows_of(np.random.default_rng(0).integers(0, 4, (18, 40)))


def spelled(model):
    grid = model.shape.grid
    letters = np.array(grid.symbols.names)[grid.symbols.indices].reshape(grid.size)
    return ["".join(row) for row in letters]


def test_coordinates_lie_at_rows_and_columns_that_span_the_grid():
    model = gms.surface(ROWS, scan_size=(5, 8), samples=2000)
    assert model.coords.shape == (len(model.rows), len(model.columns), 3)
    assert [*model.rows[[0, -1]], *model.columns[[0, -1]]] == [0, 17, 0, 39]
    assert (model.settings.scan_rows, model.settings.scan_size) == (5, 8)
    assert spelled(model) == ROWS


@pytest.mark.parametrize("options", [{}, {"scan_size": 7, "decay": 0.1}])
@pytest.mark.parametrize("closed", [False, True])
def test_one_row_gives_the_published_curve(options, closed):
    letters = random_sequence("dna", 200)
    curve = gms.model(letters, match="phase", circular=closed, **options)
    sheet = gms.surface([letters], close_columns=closed, **options)
    np.testing.assert_allclose(sheet.coords[0], curve.coords, atol=1e-4)


def test_a_closed_axis_meets_itself():
    tube = gms.surface(ROWS, close_columns=True).coords
    torus = gms.surface(ROWS, close_columns=True, close_rows=True).coords
    np.testing.assert_allclose(tube[:, 0], tube[:, -1], atol=1e-4)
    np.testing.assert_allclose(torus[0], torus[-1], atol=1e-4)
    assert np.linalg.norm(tube[0] - tube[-1], axis=1).min() > 1


@pytest.mark.parametrize("seed", range(3))
def test_a_conserved_block_is_narrow_and_a_variable_one_wide(seed):
    rows, conserved, variable = alignment_with_blocks(seed)
    model = gms.surface(rows)
    narrow, wide = heights(model, conserved, variable)
    assert narrow < 0.85 < 1.15 < wide
    sizes = stretch(model).reshape(len(rows), -1)
    assert sizes[:, conserved].mean() < 0.8 * sizes[:, variable].mean()


@pytest.mark.parametrize("seed", range(3))
def test_the_copies_of_a_patch_draw_together_and_are_coloured(seed):
    (rows, copies), (plain, _) = grid_with_patch(seed), grid_with_patch(seed, is_copied=False)
    model, control = (gms.surface(each, scan_size=12) for each in (rows, plain))
    assert patch_distance(model, copies) < 0.7 * patch_distance(control, copies)
    shares = repetition(model).reshape(len(rows), -1)
    assert all(shares[copy].max() == 1 for copy in copies)
    assert repetition(control).max() < 0.3


@pytest.mark.parametrize("case", ["alignment", "tube", "plain patch"])
def test_sampled_pairs_come_close_to_the_stress_of_all(monkeypatch, case):
    rows, options = alignment_with_blocks(0)[0], {"scan_size": 8, "close_columns": case == "tube"}
    if case == "plain patch":  # whose affinities follow the slots far across the grid
        codes = np.random.default_rng(0).integers(0, 4, (60, 90))
        codes[10:45, 20:70] = 0
        rows = rows_of(codes)
    sampled = gms.surface(rows, **options)
    knots = np.arange(len(sampled.shape.points))[None]
    assert knots.size > affinities.MOST_FOR_ALL_PAIRS
    a = sampled.embedder().comparison.snapshots.affinity(knots, knots)[0]
    monkeypatch.setattr(affinities, "MOST_FOR_ALL_PAIRS", 10**6)

    def stress(model):
        q = 1 / (1 + cdist(model.shape.points, model.shape.points, "sqeuclidean"))
        return (a * np.log(a.clip(1e-12) / q) - a + q).sum()

    assert stress(sampled) < 1.05 * stress(gms.surface(rows, **options))


def test_an_alignment_keeps_its_gaps_and_is_sorted_whatever_its_order():
    rng = np.random.default_rng(3)
    clades = rng.integers(0, 4, (3, 60))[np.arange(12) % 3]
    rows = rows_of((clades + (rng.random(clades.shape) < 0.05)) % 4)
    rows[4] = f"{rows[4][:9]}---{rows[4][12:]}"
    records = gms.parse("".join(f">{i % 3}_{i}\n{row}\n" for i, row in enumerate(rows)))
    model, turned = gms.surface(records), gms.surface(records[::-1])
    assert sorted(spelled(model)) == sorted(rows)
    assert (np.diff(model.shape.grid.row_records % 3) != 0).sum() == 2
    np.testing.assert_array_equal(model.coords, turned.coords)
    assert spelled(gms.surface(records, sort_rows=False)) == rows


def test_rows_past_the_limit_of_sorting_keep_their_order():
    rows = rows_of(np.random.default_rng(0).integers(0, 4, (MAX_SORTED_ROWS + 1, 6)))
    records = [gms.Record(row, "dna") for row in rows]
    assert spelled(gms.surface(records)) == rows
    with pytest.raises(gms.InputError, match="can be sorted"):
        gms.surface(records, sort_rows=True)


def test_an_array_is_stacked_by_unit_in_spite_of_an_indel():
    unit = random_sequence("dna", 31, 5)
    letters = random_sequence("dna", 40) + unit * 6 + unit[:12] + unit[14:] + unit * 6
    model = gms.surface(letters)
    assert model.shape.grid.size[1] == 31
    assert np.median(model.shape.grid.conservation) > 0.9
    assert spelled(gms.surface(letters, width=50))[1] == letters[50:100]


def test_a_sequence_in_lines_is_wrapped_and_so_is_ragged_text_with_a_width():
    assert gms.surface("ACGTACGGTC\nACGTTTGACA\nACG").shape.grid.layout == "wrapped"
    assert gms.surface("one fish\ntwo fishes", width=6).shape.grid.size[1] == 6


def test_text_keeps_its_spaces_and_arrays_their_values():
    assert spelled(gms.surface("a cat\nb dog\n c ox")) == ["A␣CAT", "B␣DOG", "␣C␣OX"]
    assert spelled(gms.surface(np.arange(12).reshape(3, 4) % 5)) == ["0123", "4012", "3401"]


def test_a_picture_is_scaled_down_and_keeps_a_few_true_colours(tmp_path):
    pixels = np.full((200, 320, 3), [200.0, 30, 30])
    pixels[:, 160:] = 20, 40, 220
    pixels += np.random.default_rng(0).uniform(-9, 9, pixels.shape)
    Image.fromarray(pixels.round().astype(np.uint8)).save(tmp_path / "flag.png")
    model = gms.surface(tmp_path / "flag.png")
    assert (model.shape.grid.size, model.names) == ((100, 160), ["flag"])
    colours = gms.colour(model).rgb.reshape(100, 160, 3)
    np.testing.assert_allclose(colours[50, [0, -1]], [[200, 30, 30], [20, 40, 220]], atol=2)
    assert len(np.unique(colours.reshape(-1, 3), axis=0)) == 2


def test_fit_falls_when_the_knots_are_scrambled():
    model = gms.surface(alignment_with_blocks(1)[0])
    scrambled = model.shape.moved(np.random.default_rng(0).permutation(model.shape.points))
    assert gms.fit(replace(model, shape=scrambled)).mean() < 0.5 * gms.fit(model).mean()


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (["ACGT", "ACG"], {}, "row 1 has 4 symbols and row 2 has 3"),
        ("one fish\ntwo fishes\nred fish", {}, "line 1 has 8 characters and line 2 has 10"),
        ("ACGTAC\nACGT\nACGTAC\nAC", {}, "equally long"),
        ([[1, 2], [3]], {}, "equally long"),
        (["ACGT", ""], {}, "Row 2 is empty"),
        (["A", "C"], {}, "one column"),
        (np.zeros((2, 2, 2)), {}, r"shape \(2, 2, 2\)"),
        (np.full((3, 3), np.nan), {}, "NaN"),
        (ROWS, {"scan_size": (30, 5)}, "at most the grid's 18 rows"),
        (ROWS, {"scan_size": (1, 2, 3)}, r"\(rows, columns\)"),
        (ROWS, {"width": 10}, "Only one sequence"),
        (ROWS, {"method": "cca"}, "CCA needs"),
        (random_sequence("dna", 300), {"stack_units": True}, "no tandem array"),
        (["ACGT" * 500] * 1001, {}, f"at most {MAX_CELLS:,}"),
        (["ACGT" * 250] * 1000, {"scan_size": 4}, "too small"),
    ],
    ids=range(15),
)
def test_what_makes_no_surface_is_refused(rows, options, message):
    with pytest.raises(gms.InputError, match=message):
        gms.surface(rows, **options)


@pytest.mark.parametrize("seed", range(12))
def test_any_small_grid_folds(seed):
    rng = np.random.default_rng(seed)
    grid = rng.integers(0, rng.integers(1, 5), rng.integers(2, 12, 2))
    model = gms.surface(grid, close_rows=seed % 2 == 1, close_columns=seed % 4 > 1, samples=200)
    assert np.ptp(model.coords) > 0.1
    assert gms.fit(model).shape == stretch(model).shape == repetition(model).shape == (grid.size,)


def test_a_damaged_picture_is_refused(tmp_path):
    file = io.BytesIO()
    Image.new("RGB", (50, 50)).save(file, "PNG")
    (tmp_path / "cut.png").write_bytes(file.getvalue()[:45])
    with pytest.raises(gms.InputError, match="picture cannot be read"):
        gms.surface(tmp_path / "cut.png")
