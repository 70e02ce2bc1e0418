"""Distances as programs write them: square, one triangle, and PHYLIP."""

import contextlib
import io

import numpy as np
import pytest
from Bio.Phylo.TreeConstruction import DistanceMatrix
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import gms_core as gms
from gms_core import InputError
from gms_core.kinship.formats import to_phylip, to_tsv
from gms_core.reading.table import parse_table

PARTS = {
    "square": lambda row, column: True,
    "lower": lambda row, column: column < row,
    "lower with diagonal": lambda row, column: column <= row,
    "upper": lambda row, column: column > row,
    "upper with diagonal": lambda row, column: column >= row,
}


def distances(count):
    points = np.random.default_rng(count).normal(size=(count, 3))
    return cdist(points, points).round(4)


def rows_of(matrix, part, filler=None):
    cells = [
        [f"{value:.4f}" if PARTS[part](r, c) else filler for c, value in enumerate(row)]
        for r, row in enumerate(matrix)
    ]
    return [[cell for cell in row if cell is not None] for row in cells]


def check(text, matrix, names):
    table = parse_table(text)
    np.testing.assert_allclose(table.values, matrix)
    assert table.holds_distances
    assert names == (table.name_column and [*table.labels[table.name_column].names])


@settings(max_examples=300)
@given(
    st.integers(4, 12),
    st.sampled_from([*PARTS]),
    st.sampled_from([None, "", "0", "NA"]),
    st.sampled_from(",\t;"),
    st.sampled_from([None, "", "id"]),
    st.sampled_from(["s{}", "10{}", "my {}"]),
)
def test_any_triangle_gives_the_whole_matrix(count, part, filler, separator, corner, pattern):
    matrix, names = distances(count), [pattern.format(n) for n in range(count)]
    rows = [[name, *row] for name, row in zip(names, rows_of(matrix, part, filler), strict=True)]
    header = [] if corner is None else [[corner, *names]]
    check("\n".join(map(separator.join, header + rows)), matrix, names)


@pytest.mark.parametrize("part", PARTS)
def test_a_triangle_needs_no_names(part):
    check("\n".join(map(" ".join, rows_of(distances(6), part))), distances(6), None)


@pytest.mark.parametrize("dash", ["-", ""])
def test_a_diagonal_of_dashes_and_a_caption_below_are_passed_over(dash):
    matrix, names = distances(5), [*"abcde"]
    for part, caption in ("square", ""), ("lower", "\n\nTable. Distances between all, by site\n"):
        rows = zip(names, rows_of(matrix, part), strict=True)
        text = "\n".join(",".join([name, *row]) for name, row in rows).replace("0.0000", dash)
        check(text + caption, matrix, names)


def test_r_leaves_out_the_first_row_and_the_last_column():
    rows = [
        f"{name} {' '.join(r)}"
        for name, r in zip("abcde", rows_of(distances(5), "lower"), strict=True)
    ]
    check("\n".join(["  a b c d", *rows[1:]]), distances(5), [*"abcde"])


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize(
    ("pattern", "width"),
    [("s{}", 4), ("{}", 99), ("E. coli {}", 4), ("a long name of {}", 99), ("tenletter{}", 99)],
)
def test_phylip_in_any_layout_and_over_several_lines(part, pattern, width):
    matrix, names = distances(9), [pattern.format(n) for n in range(9)]
    gap = "" if pattern.startswith("ten") else " "
    lines = [
        name.ljust(10)
        + gap
        + "\n ".join(" ".join(row[at : at + width]) for at in range(0, len(row), width))
        for name, row in zip(names, rows_of(matrix, part), strict=True)
    ]
    check("\n".join(["    9", *lines]), matrix, names)


def test_our_own_and_biopythons_files_read_back():
    matrix, names, file = distances(7), [*"abcdefg"], io.StringIO()
    DistanceMatrix(
        names, [[*row[: at + 1]] for at, row in enumerate(matrix.tolist())]
    ).format_phylip(file)
    for text in file.getvalue(), "".join(to_phylip(matrix, names)), "".join(to_tsv(matrix, names)):
        check(text, matrix, names)
    with pytest.raises(InputError, match="do not fit their count of 7"):
        parse_table("".join([*to_phylip(matrix, names)][:-1]))


def test_distances_are_mapped_as_such_also_from_one_triangle_of_an_array():
    matrix = distances(40)
    expected = gms.AffinityEmbedding(metric="precomputed").fit_transform(matrix)
    halved = gms.AffinityEmbedding(metric="precomputed").fit_transform(np.tril(matrix))
    np.testing.assert_array_equal(halved, expected)
    table = parse_table("".join(to_phylip(matrix, [f"s{n}" for n in range(40)])))
    np.testing.assert_array_equal(gms.model(table).coords, expected)
    assert gms.model(table, metric="cosine").settings.metric == "cosine"


def test_triangles_of_different_things_are_refused():
    with pytest.raises(InputError, match="two triangles"):
        gms.TSNE(metric="precomputed").fit(np.tril(distances(20)) + np.triu(distances(20)) / 10)


def test_a_network_and_a_table_with_gaps_are_no_distances():
    assert not parse_table("0,1,1,0\n1,0,1,1\n1,1,0,1\n0,1,1,0\n").holds_distances
    with pytest.raises(InputError, match="is empty"):
        parse_table("n,a,b,c\n" + "s,1,2,3\n" * 9 + "t,1,2,\nu,1,,\nv,,,\n")


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'\n\n\t ,;"#a-', "0", "0", "1", "2", "3", "1.5", "NA", "Total"])))
def test_any_text_after_a_count_gives_a_sound_table_or_an_input_error(pieces):
    for count in "", "2\n", "3\n", "a\nb 1\nc 1 2\n":
        with contextlib.suppress(InputError):
            table = parse_table(count + "".join(pieces))
            assert np.isfinite(table.values).all()
            assert table.values.shape[1] == len(table.columns) > 0
            assert all(len(own.indices) == len(table.values) for own in table.labels.values())


@pytest.mark.parametrize(
    "text",
    [
        "a\nb\t98.2\nc\t81.5\t80.9\nd\t77.1\t0\t79.4\n",
        "\ta\tb\tc\td\na\t-\t.98\t.81\t.77\nb\t.98\t-\t.8\t.78\nc\t.81\t.8\t-\t.79\nd\t.77\t.78\t.79\t-\n",
    ],
)
def test_identities_without_a_diagonal_are_not_taken_for_distances(text, tmp_path):
    (tmp_path / "ani.tsv").write_text(text)
    with pytest.raises(gms.InputError, match="may be similarities"):
        gms.read_table(tmp_path / "ani.tsv")
