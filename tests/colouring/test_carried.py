from dataclasses import replace

import numpy as np
import pytest

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.colouring.schemes import colour
from gms_core.reading.tracks import parse_track
from gms_core.sequence.record import Record

BED = b"r0\t2500\t3500\tA\nr0\t4500\t5500\tB\nr0\t6500\t7500\tC\n"


@pytest.fixture
def bundle():
    """The first record has two copies of a unit, and the others have one."""
    letters = random_sequence("dna", 6000, 0)
    longer = letters[:4000] + letters[2000:]

    def model(count):
        sequences = [longer] + [letters] * (count - 1)
        return gms.model([Record(each, "dna", f"r{n}") for n, each in enumerate(sequences)])

    return model


def names_in(model, record):
    colouring = colour(model, parse_track(BED, model.records, name="genes.bed"))
    names = np.array([swatch.label for swatch in colouring.legend.swatches])[colouring.indices]
    return np.split(names, np.cumsum(model.shape.lengths))[record]


def test_a_wide_bundle_takes_the_colours_of_its_annotated_record(bundle):
    model = bundle(10)
    assert np.flatnonzero(names_in(model, 0) == "C")[[0, -1]].tolist() == [6500, 7499]
    for name, ends in ("A or B", [2500, 3500]), ("C", [4500, 5500]):
        found = np.flatnonzero(names_in(model, 7) == name)
        assert found[[0, -1]] == pytest.approx(ends, abs=model.settings.scan_size)


def test_nothing_is_carried_in_a_narrow_bundle_or_from_a_hidden_record(bundle):
    assert set(names_in(bundle(9), 7)) == {"none"}
    assert set(names_in(replace(bundle(10), view={"hidden": [0]}), 7)) == {"none"}
