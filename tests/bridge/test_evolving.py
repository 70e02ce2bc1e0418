import numpy as np
import pytest
from Bio.Seq import Seq
from scipy.spatial import procrustes

import gms_core as gms

PLAN = {
    "name": "heart",
    "outline": None,
    "alphabet": None,
    "length": 240,
    "scanSize": None,
    "decay": None,
    "start": None,
    "locked": "",
    "synonymous": False,
    "seed": 0,
}


def evolved(page, generations=2, bred=None, **plan):
    """What the page holds once that many generations are complete."""
    held = page.call("evolving.begin", plan=PLAN | plan, bred=bred)
    while len(held["bred"]["scores"]) < generations + 2 and not held["done"]:
        held |= page.call("evolving.advance")
    return held


def test_the_curve_lies_on_its_ghost_and_the_pasted_result_folds_into_it(page):
    held = evolved(page)
    curve, ghost = held["likeness"]["shape"]["coords"], held["setup"]["ghost"]
    places = np.linspace(0, len(curve) - 1, len(ghost)).round().astype(int)
    apart = np.square(curve[places] - ghost).sum(axis=1).mean()
    assert apart == pytest.approx(held["bred"]["scores"][-1], rel=0.1)

    page.read(held["likeness"]["fasta"])
    choices = held["bred"]["choices"] | {"samples": len(curve)}
    assert procrustes(page.run(choices)["shape"]["coords"], curve)[2] < 1e-9
    taken = page.run(choices, origin="saved", knots=held["likeness"]["knots"])["shape"]["coords"]
    assert np.corrcoef(taken.ravel(), curve.ravel())[0, 1] > 0.9999


def test_a_run_does_not_end_the_evolution_and_it_ends_as_in_python(page, dna):
    page.call("evolving.begin", plan=PLAN | {"length": 60}, bred=None)
    page.read(dna(100))
    page.run()
    while not (step := page.call("evolving.advance"))["done"]:
        pass
    assert step["bred"]["letters"] == gms.evolve("heart", length=60, jobs=1).sequence
    with pytest.raises(gms.InputError, match="has ended"):
        page.call("evolving.advance")


@pytest.mark.parametrize("generations", [0, 2])
def test_saved_work_comes_back_with_its_letters_and_scores(page, other_page, generations):
    kept = evolved(page, generations)["bred"]
    assert other_page.call("evolving.begin", plan=PLAN, bred=kept)["bred"] == kept


def test_the_pace_of_a_stroke_does_not_count(page):
    def drawn(times):
        stroke = np.c_[300 * np.cos(5 * times), 100 * np.sin(5 * times)].astype(np.float32)
        return page.call("evolving.drawn", points=stroke.ravel())["points"]

    even = np.linspace(0, 1, 400)
    assert np.allclose(drawn(even), drawn(even**3), atol=0.01)


def test_the_model_in_the_page_lends_its_shape_length_and_alphabet(page):
    page.read("MKVLEPQWHHDERTYSAGCNFI" * 5)
    page.run({"scanSize": 9})
    outline = page.call("evolving.modelled")
    bred = evolved(page, 1, outline=outline, length=None)["bred"]
    assert (len(bred["letters"]), bred["alphabet"]) == (110, "protein")
    assert bred["scores"][-1] < bred["scores"][0] / 3


def test_a_start_keeps_its_protein_and_its_locks(page, dna):
    page.read(gene := dna(300))
    page.run()
    start = page.call("evolving.first_letters")
    held = evolved(page, start=start, locked="1-30", synonymous=True)
    letters = held["bred"]["letters"]
    assert letters != gene
    assert (letters[:30], Seq(letters).translate()) == (gene[:30], Seq(gene).translate())
    assert not held["setup"]["free"][:30].any()


def test_a_gene_in_another_frame_may_start_but_not_exchange_codons(page, dna):
    page.read(f"##gff-version 3\ng\t.\tCDS\t5\t40\t.\t+\t0\tName=off\n##FASTA\n>g\n{dna(90)}\n")
    page.run()
    start = page.call("evolving.first_letters")
    assert len(evolved(page, 0, start=start)["bred"]["letters"]) == 90
    with pytest.raises(gms.InputError, match="the CDS 'off'"):
        evolved(page, start=start, synonymous=True)


def test_a_link_cannot_name_a_file_and_a_bad_file_is_named(page):
    with pytest.raises(gms.InputError, match="does not know the target"):
        evolved(page, name=__file__)
    with pytest.raises(gms.InputError, match=r"wide\.csv.*2 or 3 columns"):
        page.call("evolving.opened", file={"name": "wide.csv", "data": b"a,b,c,d\n1.5,2,3,4\n"})
