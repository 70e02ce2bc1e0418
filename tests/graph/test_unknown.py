"""Runs of N must not look like differences in structure."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.export.labels.structures import structure_labels
from gms_core.sequence.strands import reverse_complement

LENGTH = 6000


def unread(letters, start, end):
    return letters[:start] + "N" * len(letters[start:end]) + letters[end:]


def drawn_length(model):
    """The symbols of the graph, where those that are glued count once."""
    starts, ends = model.problem.graph.gluing.root_ranges()
    return int((ends - starts).sum())


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 10_000), st.sampled_from([2, 3, 8]))
def test_dropouts_open_no_bubble_on_either_strand(seed, count):
    rng, genome = np.random.default_rng(seed), random_sequence("dna", LENGTH, seed)
    records = []
    for _ in range(count):
        start = int(rng.choice([0, rng.integers(LENGTH - 900)], p=[0.2, 0.8]))
        letters = unread(genome, start, start + int(rng.integers(100, 900)))
        records.append(reverse_complement(letters) if rng.random() < 0.5 else letters)
    model = gms.model(records, alphabet="dna")
    assert drawn_length(model) < LENGTH + 100
    assert "Unread stretches follow" in model.problem.remark(model.names)


def test_a_real_replacement_beside_a_dropout_keeps_its_bubble():
    genome = random_sequence("dna", LENGTH, 1)
    other = genome[:1000] + random_sequence("dna", 800, 2) + genome[1800:]
    model = gms.model([genome, unread(other, 3000, 4000)])
    assert drawn_length(model) == pytest.approx(LENGTH + 800, abs=50)


def test_a_run_of_another_length_is_called_out_as_unread():
    genome = random_sequence("dna", LENGTH, 1)
    model = gms.model([genome, genome[:2000] + "N" * 100 + genome[3600:]])
    assert [label.text for label in structure_labels(model)] == ["Unread, 1.5 kb shorter"]
