"""Each column's role, the header, and the questions that a table leaves open."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import gms_core as gms
from gms_core import InputError
from gms_core.export.formats import to_bytes
from gms_core.reading.table import parse_table

RNG = np.random.default_rng(0)
VALUES = RNG.normal(size=(30, 4)).round(3)
COUNTS = RNG.integers(0, 25, size=(30, 4))
NAMES = [f"s{row}" for row in range(30)]
IDS = RNG.choice(90_000, 30, replace=False) + 10_000


def text_of(header, *columns, separator=","):
    rows = np.column_stack([np.array(column, object) for column in columns]).tolist()
    lines = [header.replace(",", separator)] * bool(header)
    return "\n".join(lines + [separator.join(map(str, row)) for row in rows]) + "\n"


def cells(table, title):
    indices, names = table.labels[title]
    return [names[index] for index in indices]


@pytest.mark.parametrize(
    "title", ["gene_id", "GeneID", "Entrez", "#IID", "Sample No.", "Unnamed: 0", "", "#", "taxid"]
)
def test_numbers_under_a_title_of_ids_name_the_rows(title):
    table = parse_table(text_of(f"{title},a,b,c,d", IDS, VALUES))
    np.testing.assert_array_equal(table.values, VALUES)
    assert cells(table, table.name_column) == [*map(str, IDS)]


@pytest.mark.parametrize("title", ["lipid", "NO", "gene", "length", "start"])
def test_measurements_under_a_like_title_stay_values(title):
    table = parse_table(text_of(f"{title},b,c,d", COUNTS if title != "gene" else VALUES))
    assert table.values.shape == (30, 4)


@pytest.mark.parametrize("header", ["", "n,a,b,c,d"])
@pytest.mark.parametrize("numbers", [np.arange(30), RNG.permutation(30) + 1])
def test_row_numbers_in_any_order_are_not_mapped(header, numbers):
    table = parse_table(text_of(header, numbers, VALUES))
    np.testing.assert_array_equal(table.values, VALUES)
    assert "names in" in table.note


@pytest.mark.parametrize("numbers", [IDS, np.arange(30), np.arange(30) + 1001])
def test_a_column_that_may_be_ids_is_asked_about(numbers):
    text = text_of("a,b,c,d,code", VALUES, numbers)
    with pytest.raises(InputError, match=r"Column 5 \('code'\) .* may hold ids.*roles="):
        parse_table(text)
    assert parse_table(text, roles={"code": "value"}).values.shape == (30, 5)
    assert parse_table(text, roles={5: "name"}).name_column == "code"


@pytest.mark.parametrize("first", [[IDS[:15].repeat(2)], [NAMES, IDS * 99, IDS * 99 + 70]])
def test_repeated_ids_and_untitled_positions_are_asked_about(first):
    with pytest.raises(InputError, match="ids or positions"):
        parse_table(text_of("", *first, COUNTS * 50 + RNG.integers(50, size=(30, 4))))


def test_codes_with_leading_zeros_are_labels():
    codes = [f"{row % 12:02}" for row in range(30)]
    assert cells(parse_table(text_of("plot,a,b,c,d", codes, VALUES)), "plot") == codes


def test_coordinates_beside_a_chromosome_are_ignored_and_it_is_a_label():
    chromosomes = [*range(1, 29), "X", "Y"]
    text = text_of(
        "Geneid,Chr,Start,End,Length,a,b,c,d", NAMES, chromosomes, IDS, IDS + 9, IDS, COUNTS
    )
    table = parse_table(f'# Program:counter v2; Command:"counter" "-a\n{text}')
    np.testing.assert_array_equal(table.values, COUNTS)
    assert [*table.roles.values()] == ["name", "label", *["ignored"] * 3, *["value"] * 4]
    assert "ignored 'Start', 'End' and 'Length'" in table.note


def test_roles_take_titles_numbers_ranges_and_lists_and_the_later_counts():
    text = text_of("id,a,b,c,d", IDS, VALUES)
    table = parse_table(text, roles={"2-": "ignored", "B,5": "value", "id": "value", "a": "label"})
    assert (table.columns, table.label, table.roles["c"]) == (("id", "b", "d"), "a", "ignored")
    assert gms.load(to_bytes(gms.model(table), "gms")).table.roles == table.roles


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"roles": {"a": "colour"}}, "no role 'colour'"),
        ({"roles": {"3-9": "label"}}, "no column '3-9'"),
        ({"roles": {"a,b": "name"}}, "Make one a label"),
        ({"roles": {"1-": "ignored"}}, "no column of values"),
        ({"header_row": 99}, "cannot be the header"),
        ({"sheet": "one"}, "Only an Excel workbook"),
    ],
)
def test_an_impossible_choice_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(text_of("a,b,c,d", VALUES), **options)


@pytest.mark.parametrize("separator", ",\t ")
@pytest.mark.parametrize("body", [VALUES, COUNTS], ids=["decimals", "counts"])
@pytest.mark.parametrize(
    "header",
    [
        "#OTU,a,b,c,d",
        "gene,0,2,4,8",
        "#id,907,15,380,22",
        "time,2019,2020,2021,2022",
        "id,25%,50%,75%,100%",
    ],
)
def test_a_header_may_start_with_a_hash_or_hold_numbers(header, body, separator):
    table = parse_table("# from a program\n" + text_of(header, NAMES, body, separator=separator))
    np.testing.assert_array_equal(table.values, body)
    assert ",".join(table.roles) == header.lstrip("#")


def test_numpys_header_is_read():
    file = io.StringIO()
    np.savetxt(file, VALUES, header="a b c d")
    assert parse_table(file.getvalue()).columns == tuple("abcd")


@pytest.mark.parametrize(
    "text",
    [
        text_of("probeset,907,15,380,22", NAMES, COUNTS),
        text_of("0,2,4,8", COUNTS),
        text_of("land,1990,2000,2005", ["x" * n for n in range(1, 31)], COUNTS[:, :3]),
    ],
    ids=["codes", "times", "years"],
)
def test_a_first_row_that_may_be_titles_is_asked_about(text):
    with pytest.raises(InputError, match=r"Row 1 .* may be a header.*header_row="):
        parse_table(text)
    assert [len(parse_table(text, header_row=row).values) for row in (0, 1)] == [31, 30]


@pytest.mark.parametrize("marker", ["ND", "n.d.", "<0.05", "failed", "#DIV/0!"])
@pytest.mark.parametrize("header", ["name,a,b\n", "a,b\n", "#name,a,b\n", "name,a,b\n#", ""])
def test_rows_of_words_below_the_header_do_not_vanish(header, marker):
    text = f"{header}s1,{marker},{marker}\ns2,{marker},{marker}\n" + "s,3,9\n" * 6
    with pytest.raises(InputError, match=f"Row {1 + bool(header)}, column 2 .*'{marker}'"):
        parse_table(text)


def test_a_column_whose_numbers_start_late_is_no_label():
    text = "a,b\n" + "1.5,NA\n" * 250 + "".join(f"2.5,{n}.5\n" for n in range(9))
    with pytest.raises(InputError, match=r"Row 2, column 2 \('b'\) holds 'NA'"):
        parse_table(text)
    assert parse_table(text, roles={"b": "ignored"}).values.shape == (259, 1)


@pytest.mark.parametrize("name", ["SUM-159", "SUM 159", "Total RNA", "SUM", "Total"])
def test_a_last_row_that_is_no_total_stays(name):
    assert (
        cells(parse_table(text_of("line,a,b,c,d", [*NAMES[1:], name], COUNTS)), "line")[-1] == name
    )


@pytest.mark.parametrize("separator", ",\t;")
@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(['"odd', '12"', "5'", "p", 'a"b', "#1"]), min_size=3), st.booleans()
)
def test_stray_quotes_swallow_no_row(separator, names, last):
    numbers = np.arange(2 * len(names)).reshape(-1, 2) + 0.5
    parts = ("a,b,kind", numbers, names) if last else ("kind,a,b", names, numbers)
    table = parse_table(text_of(*parts, separator=separator))
    np.testing.assert_array_equal(table.values, numbers)
    assert cells(table, "kind") == names


@settings(max_examples=150)
@given(
    st.integers(0, 2**31),
    st.sampled_from([",", "\t", ";"]),
    st.booleans(),
    st.booleans(),
    st.sampled_from(["", "# note\n", "My results\n\n"]),
)
def test_a_frame_of_any_size_reads_back_whole(seed, separator, index, header, title):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(rng.integers(2, 40), rng.integers(2, 8))).round(4) + 1e-5
    frame = pd.DataFrame(values).add_prefix("v")
    frame.insert(rng.integers(values.shape[1] + 1), "kind", rng.choice(["a", "b c"], len(frame)))
    table = parse_table(title + frame.to_csv(sep=separator, index=index and header, header=header))
    np.testing.assert_array_equal(table.values, values)


def test_a_batchs_profiles_are_a_table(tmp_path, example):
    from gms_core.batch.run import run_batch

    gene = example("cd8a")[0].sequence
    for lengths in (60, 60, 60), (60, 70, 80):
        records = [
            gms.Record(gene[n * 99 :][:size], "dna", str(n)) for n, size in enumerate(lengths)
        ]
        batch = run_batch(records, tmp_path / str(lengths[1]), jobs=1)
        table = gms.read_table(batch.folder / "profiles.tsv")
        np.testing.assert_allclose(table.values, batch.profiles, rtol=1e-4)


def test_a_workbook_reads_as_its_csv():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    for row in [[None, "Results"], [], [None, "gene", 0, 2, 4, 8]]:
        sheet.append(row)
    for name, row in zip(NAMES, VALUES.tolist(), strict=True):
        sheet.append([None, name, *row])
    book.save(file)
    table = parse_table(file.getvalue(), sheet="Data")
    np.testing.assert_array_equal(table.values, VALUES)
    assert (table.columns, cells(table, "gene")) == (("0", "2", "4", "8"), NAMES)
    with pytest.raises(InputError, match=r"Sheet 'Sheet', of 2: .* no numbers"):
        parse_table(file.getvalue())
