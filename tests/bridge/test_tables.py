import numpy as np

from gms_core.export.formats import to_bytes

ROWS = np.random.default_rng(0).normal(size=(30, 3)).round(2).tolist()
CSV = "a,b,c,code\n" + "".join(f"{a},{b},{c},{9000 + 71 * n}\n" for n, (a, b, c) in enumerate(ROWS))


def roles(summary):
    return {column["title"]: column["role"] for column in summary["layout"]["columns"]}


def test_a_question_comes_with_the_columns_and_a_role_answers_it(page, other_page):
    asked = page.read(CSV, readAs="table")
    assert asked["fault"].endswith("a name, a label, a value or ignored.")
    assert [bool(column["answers"]) for column in asked["layout"]["columns"]] == [0, 0, 0, 1]
    answered = page.read(CSV, readAs="table", roles={"code": "name", "edited away": "label"})
    assert (answered["fault"], roles(answered)["code"]) == (None, "name")
    assert page.run()["subject"]["rows"]["named"]
    saved = to_bytes(page.workspace.model, "gms")
    assert roles(other_page.read(files={"map.gms": saved})) == roles(answered)


def test_a_wide_table_lists_the_column_that_is_asked_about(page):
    cells = np.ones((5, 300)).astype(str)
    cells[3, 250] = "NA"
    layout = page.read("\n".join(map(",".join, cells)), readAs="table")["layout"]
    assert (layout["width"], len(layout["columns"])) == (300, 101)
    assert layout["columns"][-1]["answers"] == ["name", "label", "ignored"]


def test_phylip_distances_are_told_by_their_content(page):
    text = "  4\nash\nelm  0.5\noak  0.7 0.4\nyew  0.9 0.8 0.6\n"
    for summary in page.read(text), page.read(files={"outfile": text.encode()}):
        assert summary["note"].startswith("Distances between 4 rows")
        assert summary["layout"]["hasFixedRoles"]
    assert page.read("12\nA poem\nin two lines\n")["kind"] == "sequences"
