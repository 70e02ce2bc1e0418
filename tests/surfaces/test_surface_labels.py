"""What is found in a grid, and what a figure says of it."""

import re

import numpy as np
import pytest

import gms_core as gms
from benchmarks.grids import alignment_with_blocks, grid_with_patch, rows_of
from gms_core.analysis.blocks import blocks_of
from gms_core.analysis.patches import patches_of
from gms_core.examples.grids import CONSERVED, INSERTED, simulated_family
from gms_core.export.figure_options import styled
from gms_core.export.formats import to_bytes
from gms_core.export.labels.own import own_labels
from gms_core.models.folding import fold


def grid_of(rows):
    return fold(
        [gms.Record(row, "protein") for row in rows], match="surface", sort_rows=False
    ).problem.shape.grid


def texts(model, **options):
    return re.findall(r">([^<>]+)</text>", to_bytes(model, "svg", **options).decode())


@pytest.fixture(scope="module")
def family():
    return gms.surface(gms.parse(simulated_family()))


@pytest.mark.parametrize("seed", range(5))
def test_planted_blocks_are_found_and_no_others(seed):
    rows, *planted = alignment_with_blocks(seed)
    blocks = blocks_of(grid_of(rows))
    assert [block.kind for block in blocks] == ["conserved", "variable"]
    for block, truth in zip(blocks, planted, strict=True):
        assert abs(block.start - truth.start) + abs(block.end - truth.stop) <= 3


@pytest.mark.parametrize("seed", range(5))
def test_a_copy_is_found_only_where_there_is_one(seed):
    rows, copies = grid_with_patch(seed)
    grid = grid_of(rows)
    assert not grid.is_aligned
    found = patches_of(grid, 6, 6)
    for (row, column), (down, across) in zip(found.copies, copies, strict=True):
        assert down.start <= row < down.stop
        assert across.start <= column < across.stop
    assert found.plain is None
    assert patches_of(grid, 6, 7).copies is None  # 36 columns are no whole number of windows
    bits = rows_of(np.random.default_rng(seed).integers(0, 2, (40, 60)))
    assert patches_of(grid_of(bits), 3, 3).copies is None


def test_a_plain_patch_is_no_repeat():
    codes = np.random.default_rng(0).integers(0, 4, (40, 70))
    codes[8:30, 20:50] = 0
    said = texts(gms.surface(rows_of(codes)))
    assert "Plain patch" in said
    assert "Repeated patch" not in said


def test_a_figure_names_the_blocks_and_the_axes(family):
    rows = simulated_family().split()[1::2]
    motif = "".join(
        max(column, key=column.count) for column in [*zip(*rows, strict=True)][CONSERVED[1]]
    )
    said = texts(family)
    assert any(text.startswith("Conserved") and motif in text for text in said)
    assert f"Mostly gaps {INSERTED.start + 1}\N{EN DASH}{INSERTED.stop}" in said
    assert any(text.startswith("row ") for text in said)
    assert not any(
        text.startswith(("Conserved ", "row ")) for text in texts(family, unlabelled="all")
    )


def test_a_label_stays_with_its_symbol_when_rows_are_sorted_anew(family):
    labelled = styled(family, {"labels": {"3:120": "Cell", "50-60": "Columns"}})
    cell, columns = own_labels(labelled)
    assert (divmod(cell.start, 150), columns.start) == ((2, 119), 54)
    unsorted = gms.surface(family.subject, sort_rows=False)
    unsorted.view.update(labelled.view)
    assert divmod(own_labels(unsorted)[0].start, 150) == (family.shape.grid.row_records[2], 119)
    assert "Cell" in texts(labelled)
    for where in "41:1", "0:3", "151", "kinase":
        with pytest.raises(gms.InputError, match="ROW:COLUMN"):
            styled(family, {"labels": where})


def test_close_rows_are_coloured_by_their_single_differences():
    codes = np.tile(np.random.default_rng(0).integers(0, 4, 40), (20, 1))
    codes[7, 9] = (codes[7, 9] + 1) % 4
    colouring = gms.colour(gms.surface(rows_of(codes)))
    assert (colouring.scheme, colouring.indices.argmin()) == ("agreement", 7 * 40 + 9)
