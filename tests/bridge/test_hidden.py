"""What the page saves by other ways than `exports.write` leaves out hidden records too."""

import pytest

VIEW = {"hidden": [0], "names": {}}


@pytest.fixture
def legend(page, dna):
    page.read(f">secret\n{dna(600)}\n>open\n{dna(600)[50:]}\n>other\n{dna(600)[:500]}\n")
    return page.run({"samples": 100}, scheme="record")["colouring"]["legend"]


def test_the_files_name_and_the_pictures_footer(page, legend):
    assert page.call("exports.file_name", view=VIEW) == "open_and_other"
    footer = str(page.call("exports.footer", legend=legend, view=VIEW, swept=None))
    assert ("secret" in footer, "other" in footer) == (False, True)


@pytest.mark.parametrize("plot", ["matches", "identity"])
def test_a_dot_plot_is_that_of_the_other_records(page, legend, plot):
    page.steps("finding.matches")
    whole = {"start": 0, "end": 1650}
    arguments = {"plot": plot, "extension": "svg", "x": whole, "y": whole, "names": {}}
    svg = page.call("plots.write", hidden=[0], **arguments).decode()
    assert "secret" not in svg
    assert "record=open" in svg
    assert "record=other" in svg
